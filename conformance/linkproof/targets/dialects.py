r"""Check the pattern of `--regex`. One between slashes is JavaScript's, which Node reads. Any other is read by `re`.

`re` refuses most of what only another dialect has, but silently reads the rest as something else: to it,
`[^[:space:]]` is any character but those of `[:space`, and then a `]`. A report on that pattern would be a report on
nobody's code. So the pattern is cut into tokens, and each is looked up in a table of what `re` would misread.
"""

import re
import warnings
from collections.abc import Iterator

from linkproof.model.errors import CannotRun

_POSIX_CLASS = re.compile(r"\[:\^?[a-z]+:\]")
_ANYWHERE = {
    r"%[wS]|%s(?=[+*\]])": r"is a class of a Lua pattern. Write \w, \S or \s",
    r"(?i:\\ud[89a-f][0-9a-f]{2})": r"is half of a UTF-16 pair, which no text holds here. Write it as \U0001F600",
    "\b": r"is a backspace, which is what \b means in a TOML or Python string in double quotes. Use '…' or r'…'",
}
_OUTSIDE_CLASS = {
    r"\[\^\](?=[*+][^\]].*\])": r"is JavaScript's class of all characters. Write [\s\S]",
    r"\\[<>]": r"is the edge of a word in grep, Vim and Rust. Write \b for that, or the character with no backslash",
    r"(?<=https)\\[?=]|(?<=\])\\\+(?!\w)|\\\{\d+,?\d*\\?\}": "repeats as in grep, sed and Vim. Drop the backslashes",
    r"\\\(\w[^()|]*\w\\\|(?=\w)": "starts a group of grep, sed, Vim and Emacs. Drop the backslashes",
}
_TOKEN = re.compile(r"\\.|.", re.DOTALL)
_CLASS_START = re.compile(r"\[\^?\]?")
_COMMENT = re.compile(r"#.*")
_IS_VERBOSE = re.compile(r"\(\?[a-z]*x[a-z]*\)")
_JAVASCRIPT = re.compile(r"(?s)\s*/(?![/{*+?])(?P<pattern>.+)/(?P<flags>[a-zA-Z]{0,8})[;,]?\s*")
_OTHER_LITERAL = re.compile(
    r"""(?s)\s*(?:
        (?:(?:qr|m)(?=/)|(?:qr|m)?(?=[~\#!%`]))(?P<mark>.).+(?P=mark)[a-zA-Z]{0,7}
        | (?:%r|qr|m)\{.+\}[a-z]{0,7}
        | [r@]?(?P<quote>["']).+(?P=quote)
    )[;,]?\s*""",
    re.VERBOSE,
)


def javascript_literal(pattern: str) -> dict[str, str]:
    """Return the `pattern` and the `flags` of /…/flags, and nothing for any other pattern."""
    literal = _JAVASCRIPT.fullmatch(pattern)
    return literal.groupdict() if literal else {}


def check_pattern(pattern: str) -> None:
    """Raise CannotRun unless the pattern will be read as its author must have meant it."""
    if posix := _POSIX_CLASS.search(pattern):
        raise CannotRun(f"{posix[0]} is a POSIX class, which Python and JavaScript lack. List its characters.")
    if javascript_literal(pattern):
        return
    if problem := _wrapping(pattern) or next(_misread(pattern), "") or _objection(pattern):
        raise CannotRun(
            f"a regex is read in the syntax of Python's `re`, and {problem}.\n"
            "For JavaScript's syntax, write it as /…/flags."
        )


def pattern_notes(pattern: str) -> list[str]:
    """Warn of a valid pattern that may not do what its author expects."""
    notes = []
    literal = javascript_literal(pattern)
    has_classes = {r"\w", r"\W", r"\b", r"\B", r"\d", r"\D"}.intersection(_TOKEN.findall(pattern))
    if has_classes and not literal and not re.match(r"\(\?[a-z]*[au]", pattern):
        notes.append(
            r"Here \w, \d and \b know all of Unicode. If the pattern is JavaScript's, write it as /…/flags. If your "
            "engine's know only ASCII, as in Go, Java and PCRE, start it with (?a); if not, with (?u)."
        )
    if re.fullmatch(r"(?s)(?:\(\?[a-z]+\))?\^.*(?<!\\)\$", literal.get("pattern", pattern)):
        notes.append("The pattern has ^ and $, so it finds only a link that stands alone.")
    return notes


def _wrapping(pattern: str) -> str:
    """Return advice if the pattern was pasted with the source code around it, and else ""."""
    if not pattern.strip():
        return "this one is empty"
    if _OTHER_LITERAL.fullmatch(pattern):
        return "this one still has its delimiters or quotes. Give what is between them, with any flags first, as (?i)"
    escapes = {token for token in _TOKEN.findall(pattern) if len(token) == 2}
    if escapes <= {"\\\\", '\\"', "\\'", "\\u"} and re.search(r"\\\\(?:[sSwWdDb]|\.(?![^\[]*\]))", pattern):
        return r"this one has the doubled backslashes of a string literal. Write \S for \\S, and so on"
    if pattern.endswith(("\n", "\r")) and not _IS_VERBOSE.match(pattern):
        return r"this one ends in a line break, which it would have to match. Drop it, or write \n"
    return ""


def _misread(pattern: str) -> Iterator[str]:
    at, in_class, inner_bracket = 0, False, 0
    while token := _TOKEN.match(pattern, at):
        for syntax, advice in (_ANYWHERE if in_class else _OUTSIDE_CLASS | _ANYWHERE).items():
            if found := re.compile(syntax).match(pattern, at):
                yield f"{found[0]} at character {at + 1} {advice}"
        if in_class:
            in_class = token[0] != "]"
            inner_bracket = at + 1 if token[0] == "[" else inner_bracket
        elif token[0] == "]" and inner_bracket:  # Python warns of a nested class only if it comes first.
            yield rf"[ at character {inner_bracket} starts no nested class there. Write one flat class, or \[ for a ["
        elif opening := _CLASS_START.match(pattern, at):
            in_class, token = True, opening
        elif _IS_VERBOSE.match(pattern):
            token = _COMMENT.match(pattern, at) or token
        at = token.end()


def _objection(pattern: str) -> str:
    """Return Python's own error or warning, or ""."""
    re.purge()  # A pattern that is in the cache gets no warning.
    try:
        with warnings.catch_warnings(action="error", category=FutureWarning):
            re.compile(pattern)
    except FutureWarning as warning:
        return f"Python warns of this one: {warning}. If you mean the character itself, put a backslash before it"
    except (re.error, OverflowError, RecursionError, ValueError) as error:
        return f"this one is not valid there: {error}"
    return ""

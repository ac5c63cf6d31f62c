r"""Check the pattern of `--regex`, which is read by Python's `re`.

Most patterns that people paste are written for JavaScript, PCRE or Python. Their common core is the same, and all
three engines backtrack, so a pattern that stalls there stalls here. The danger is in what only another dialect has.
`re` refuses some of that with an obscure message, and silently reads the rest as something else: to it, `[[:alpha:]]`
is one of `[:alph` and then a `]`. A report on that pattern would be a report on nobody's code.

So the pattern is cut into tokens, and each is looked up in a table of foreign syntax, which says what to write instead.
"""

import re
import warnings
from collections.abc import Iterator

from linkproof.model.errors import CannotRun

_INSIDE_CLASS = {
    r"\[:\^?[a-z]+:\]": r"is a POSIX class. List its characters, as in [A-Za-z], or use \w, \d or \s",
    r"&&[\[\\]|--\[": "combines classes, as in Java or Rust. Use a look-ahead, as in (?![aeiou])[a-z]",
    r"\\[wsdWSD]-(?!\])": r"is no range, and Python does not take the hyphen for itself. Write \- for it",
    r"%[wS]|%s(?=\])": r"is a class of a Lua pattern. Write \w, \S or \s",
}
_OUTSIDE_CLASS = {
    r"\[:\^?[a-z]+:\]": _INSIDE_CLASS[r"\[:\^?[a-z]+:\]"],
    r"\[\^\](?:(?!.*\])|(?=[*+][^\]]))": r"is JavaScript's class of all characters. Write [\s\S]",
    r"\(\?(?:<\w+>|'\w+')": "names a group as JavaScript and PCRE do. Write (?P<name>…), or just (…)",
    r"\(\?(?:R|[+-]?\d+|&\w+|P>\w+)\)|\\g[<{]": "is PCRE's recursion. Write the nesting out to a fixed depth",
    r"\(\*[A-Z_]+\)|\(\?\||\\[KGRX]": "belongs to PCRE or Ruby, and Python has nothing like it",
    r"\\k[<{']": "refers to a group as JavaScript and PCRE do. Write (?P=name)",
    r"\\z": r"is the end of the text in PCRE, Go and Ruby. Write \Z",
    r"\\[<>]": r"is the edge of a word in grep, Vim and Rust. Write \b for that, or the character with no backslash",
    r"(?<=https)\\[?=]|(?<=\])\\\+(?!\w)|\\\{\d+,?\d*\\?\}": "repeats as in grep, sed and Vim. Drop the backslashes",
    r"%[wSs](?=[+*])": _INSIDE_CLASS[r"%[wS]|%s(?=\])"],
}
_ANYWHERE = {
    r"\\[pP](?:\{[^}]*\}|[A-Z])": r"is a Unicode property. Write [^\W\d_] for a letter, \d for a digit, or list ranges",
    r"\\[xu]\{[^}]*\}": r"is a code point in PCRE or JavaScript. Write it as \u00A1 or \U0001F600",
    r"(?i:\\ud[89a-f][0-9a-f]{2})": r"is half of a UTF-16 pair, which no text holds here. Write it as \U0001F600",
    r"\\Q": r"starts literal text in PCRE and Java. Drop it and its \E, and escape each mark",
    r"\\h": r"is a blank in PCRE and a hex digit in Ruby. Write [ \t] or [0-9a-fA-F]",
    "\b": r"is a backspace, which is what \b means in a TOML or Python string in double quotes. Use '…' or r'…'",
}
_TOKEN = re.compile(r"\\.|.", re.DOTALL)
_CLASS_START = re.compile(r"\[\^?\]?")
_COMMENT = re.compile(r"#.*")
_IS_VERBOSE = re.compile(r"\(\?[a-z]*x[a-z]*\)")
_LITERAL = re.compile(
    r"""(?s)\s*(?:
        (?:qr|m)?(?P<mark>/(?![/{*+?])|[~\#!%`]).+(?P=mark)(?P<flags>[a-zA-Z]{0,7})
        | (?:%r|qr|m)\{.+\}(?P<ruby_flags>[a-z]{0,7})
        | [r@]?(?P<quote>["']).+(?P=quote)
    )[;,]?\s*""",
    re.VERBOSE,
)


def check_pattern(pattern: str) -> None:
    """Raise CannotRun unless Python reads the pattern as its author must have meant it."""
    problem = _wrapping(pattern) or next(_foreign_syntax(pattern), "") or _compile_error(pattern)
    if problem:
        raise CannotRun(f"a regex is read in the syntax of Python's `re`, and {problem}.")


def pattern_notes(pattern: str) -> list[str]:
    """Warn of syntax that is valid in every dialect, but does not mean the same in all."""
    notes = []
    tokens = _TOKEN.findall(pattern)
    if not re.match(r"\(\?[a-z]*[au]", pattern) and {r"\w", r"\W", r"\b", r"\B", r"\d", r"\D"}.intersection(tokens):
        notes.append(
            r"Here \w, \d and \b know all of Unicode. If your engine's know only ASCII, as in JavaScript, Go, Java "
            "and PCRE, start the pattern with (?a); if not, with (?u)."
        )
    if re.search(r"(?i)-\\uffff(?!\\U0001)", pattern):
        notes.append(r"In JavaScript a range up to \uFFFF takes emoji too. For that, end it at \U0010FFFF.")
    if re.fullmatch(r"(?s)(?:\(\?[a-z]+\))?\^.*(?<!\\)\$", pattern):
        notes.append("The pattern has ^ and $, so it finds only a link that stands alone.")
    return notes


def _wrapping(pattern: str) -> str:
    """Return advice if the pattern was pasted with the source code around it, and else ""."""
    if not pattern.strip():
        return "this one is empty"
    if literal := _LITERAL.fullmatch(pattern):
        flags = "".join(flag for flag in "imsx" if flag in (literal["flags"] or literal["ruby_flags"] or ""))
        advice = f", and start it with (?{flags}) for its flags" if flags else ""
        return f"this one still has its delimiters or quotes. Give only what is between them{advice}"
    escapes = {token for token in _TOKEN.findall(pattern) if len(token) == 2}
    if escapes <= {"\\\\", '\\"', "\\'", "\\u"} and re.search(r"\\\\(?:[sSwWdDb]|\.(?![^\[]*\]))", pattern):
        return r"this one has the doubled backslashes of a string literal. Write \S for \\S, and so on"
    if re.search(r"\\\(\w[^()|]*\w\\\|\w", pattern):
        return r"\(…\|…\) is a group of grep, sed, Vim and Emacs. Drop the backslashes"
    if pattern.endswith(("\n", "\r")) and not _IS_VERBOSE.match(pattern):
        return r"this one ends in a line break, which it would have to match. Drop it, or write \n"
    return ""


def _foreign_syntax(pattern: str) -> Iterator[str]:
    at, in_class = 0, False
    while token := _TOKEN.match(pattern, at):
        for syntax, advice in {**(_INSIDE_CLASS if in_class else _OUTSIDE_CLASS), **_ANYWHERE}.items():
            if found := re.compile(syntax).match(pattern, at):
                yield f"{found[0]} at character {at + 1} {advice}"
        if in_class:
            in_class = token[0] != "]"
        elif opening := _CLASS_START.match(pattern, at):
            in_class, token = True, opening
        elif _IS_VERBOSE.match(pattern):
            token = _COMMENT.match(pattern, at) or token
        at = token.end()


def _compile_error(pattern: str) -> str:
    try:
        with warnings.catch_warnings(action="ignore"):  # It warns of `[[]`, which means the same everywhere.
            re.compile(pattern)
    except (re.error, OverflowError, RecursionError, ValueError) as error:
        return f"this one is not valid there: {error}"
    return ""

"""The built-in vectors catch plausible wrong extractors, each of which is linkref behind a wrapper with one mistake."""

import re
import unicodedata
from functools import cache
from urllib.parse import quote, unquote

import pytest

import linkref
from linkproof.judging.judge import judge
from linkproof.model.case import Item
from linkproof.model.operations import OPERATIONS
from linkproof.suite import load_suite
from mistakes import (
    Question,
    also_finds,
    asks_for,
    counts,
    cuts_at,
    ignores,
    indexes,
    insists_on,
    misreads,
    misses,
    moves,
    rewrites,
    runs_back,
    runs_on,
    starts_after,
)

ESCAPED = "(?:%[0-9A-F]{2})+"
BEFORE = {"path": r"://[^\s/?#]*/[^\s?#]*?", "query": r"\?[^\s#]*?", "fragment": r"#(?:(?!:~:)\S)*?"}
BEFORE["directive"] = r"#\S*?:~:\S*?"


def each(chars, name, mistake):
    """One mistake for each character. `mistake` gets the character as a pattern."""
    return {name.format(ascii(char)): mistake(re.escape(char)) for char in chars}


def in_brackets(part, chars, name, disguise):
    """Misreads each character where it stands in a pair of brackets, in that part of a URL."""
    pattern = BEFORE[part] + r"[(\[{{][\w=,&]*?({})[\w=,&\[\]]*[)\]}}]"
    return each(chars, f"{name} in a {part}", lambda char: misreads(pattern.format(char), disguise))


def splits_at(separators, part):
    return in_brackets(part, separators, "pairs brackets across {}", "x")


def decodes(chars, part):
    return {
        f"decodes {char} in a {part}": rewrites(f"({BEFORE[part]})%{ord(char):02X}", lambda m, char=char: m[1] + char)
        for char in chars
    }


OFFSETS = {
    "counts UTF-16 units": counts(lambda text: len(text.encode("utf-16-le", "surrogatepass")) // 2),
    "counts bytes": counts(lambda text: len(text.encode(errors="surrogatepass"))),
    "counts CRLF as one": counts(lambda text: len(text.replace("\r\n", "\n"))),
}
BOM = {"does not count a BOM": counts(lambda text: len(text.removeprefix("\ufeff")))}

ENDS = {
    "ends at what is not ASCII": cuts_at(r"(?<=\w/)[^ -~]"),
    "ends beyond U+FFFF": cuts_at("[\U00010000-\U0010ffff]"),
    "knows only ASCII white space": misreads(r"[^\S\0-\x7f]", "x"),
    "takes in controls": misreads("[\0-\x08\x0e-\x1f\x7f]", "x"),
    "takes in private use": misreads("[\ue000-\uf8ff]", "x"),
    **each("!\"',.;:", "keeps a final {}", runs_on),
    **each("#$%&*+-/=@^_~)]", "trims a final {}", lambda char: cuts_at(char + r"\Z")),
    **each("',.;:", "ends at an inner {}", lambda char: misreads(rf"\w/\S*?({char})\S*\w", " ")),
    "knows only ASCII punctuation": runs_on("[。、»”’؟।]"),
    "knows no punctuation beyond U+FFFF": runs_on(r"(?!\w)[\U00010000-\U0001efff]"),
    **each(")]}>）", "keeps an unpaired {}", runs_on),
    **each("([{", "never pairs {}", lambda char: misreads(rf"\w/\S*?({char})", "x")),
    "knows only ASCII brackets": misreads("[（）「」【】《》]", "x"),
    "pairs any closer with any opener": misreads(r"/\S*?\(\w*([\]}])", ")"),
    "pairs one opener with many closers": runs_on(r"(?<=\))\)"),
    **splits_at("/", "path"),
    **splits_at("=&", "query"),
    **splits_at("&,", "directive"),
    "has a stack of 124": misreads(r"[(\[]{124}([(\[])", "x"),
    "has a stack of 126": runs_on(r"(?<=[(\[)\]]{125})[(\[)\]]"),
}
ENDS_IN_UTS58 = {
    "walks as prose does": insists_on(profile="prose"),
    "trims a final opener": cuts_at(r"[(\[{]\Z"),
    "trims the ? of an empty query": cuts_at(r"\?\Z"),
    "takes < and > for letters": misreads("[<>]", "x"),
    "cuts a pair at = in a path": misreads(BEFORE["path"] + "(=)", "/"),
    "knows no directives": misreads(":~:", "x"),
    **in_brackets("query", "/", "cuts a pair at {}", "&"),
}
ENDS_IN_PROSE = {
    "walks as uts58 does": insists_on(profile="uts58"),
    "keeps a final opener": runs_on(r"[(\[{]"),
    "keeps a question mark": runs_on(r"\?"),
}
SHRINKS_IN_PROSE = {
    **splits_at("/", "query"),
    **splits_at("=&", "fragment"),
    "cuts a pair at = in a path": ENDS_IN_UTS58["cuts a pair at = in a path"],
}

STARTS = {
    **OFFSETS,
    **BOM,
    "gives a hundred links at most": moves(lambda text, spans: spans[:100]),
    "reads one buffer": moves(lambda text, spans: [span for span in spans if span[1] <= 8192]),
    "cuts long links": cuts_at("(?<=.{2083})"),
    "reports a repeated link once": moves(lambda text, spans: {text[a:b]: (a, b) for a, b in spans}.values()),
    "places a link by searching for it": moves(
        lambda text, spans: [(at := text.find(text[a:b]), at + b - a) for a, b in spans]
    ),
    "ignores html": ignores("html"),
    "wants a scheme": insists_on(require_scheme=True),
    "finds no addresses": insists_on(emails=False),
    "finds no IP addresses": insists_on(ips=False),
    "knows few TLDs": insists_on(tlds=["com", "org", "net"]),
    **{f"does not know {name}": misses(f"(?i)^{name}://") for name in ("http", "ftp", "ftps", "sftp", "ws", "wss")},
    "knows schemes only in lower case": misses("^[A-Z]+://"),
    "links any scheme": also_finds(r"\b[a-z]+://\w+\.\w+"),
    "knows TLDs only in lower case": misses(r"^[\w.]+\.[A-Z]+$"),
    "knows TLDs only in ASCII": misses(r"^[\w.]+\.[^ -~]+$"),
    "knows no TLD in Punycode": misses(r"^[\w.-]+\.xn--\w+$"),
    "takes any letters for a TLD": also_finds(r"(?<!\S)[a-z]+\.[a-z]{4,}(?!\S)"),
    "wants a known TLD after a scheme": misses(r"://\w+(?:[:/]|$)"),
    "lets a label start with a hyphen": misreads(r"[./ ](-)\w+\.", "x"),
    "lets a label end with a hyphen": misreads(r"\w(-)\.\w", "x"),
    "lets a label be empty": misreads(r"\w(\.)\.\w", "x"),
    "allows labels of 62": misses(r"^(?:\w+://)?(?:\w+\.)*\w{63}\."),
    "allows labels of 64": also_finds(r"\b\w{64}\.[a-z.]+"),
    "allows hosts of 252": misses(r"^(?:\w+://)?[\w.-]{253}(?:/|$)"),
    "allows hosts of 254": also_finds(r"(?<![\w.])(?:\w{1,63}\.){4,}\w+(?<=[\w.]{254})"),
    "allows ports up to 65534": misses(":65535"),
    "allows any port": misreads(r":(6)5536", "1"),
    "ends before a port": cuts_at(r"(?<=\w):\d"),
    "wants a path before a query": cuts_at(r"(?<=\.com)\?"),
    "wants a path before a fragment": cuts_at(r"(?<=\.com)#"),
    "ends at a dot before the path": cuts_at(r"(?<=\w)\./"),
    **each("。．｡", "does not know the dot {}", lambda dot: misreads(rf"\w({dot})\w", " ")),
    "allows no underscore in a host": misses(r"^(?:\w+://)?[\w.-]*_"),
    "knows no IPv6": misses(r"://\["),
    "does not check IPv6": also_finds(r"https?://\[[\da-f:]+\]"),
    "allows octets up to 254": misses(r"://[\d.]*255"),
    "allows octets up to 256": misreads(r"://[\d.]*25(6)", "5"),
    "takes CJK text for part of a host": runs_back("[ぁ-ん一-龥]+"),
    "links a host after a slash": misreads(r"(?<!\S)[\w/]*\w(/)\w+\.", " "),
    "links a host after a backslash": misreads(r"(\\)\w+\.", " "),
    "reads soft hyphens in a page": misreads("&shy;", " "),
    "has local parts of ASCII only": misses(r"^\w*[^ -~]\w*@"),
    **each(".+-_'", "starts a local part after {}", lambda char: starts_after(rf"[^\s@:]+{char}(?=[^\s@]+@)")),
    "allows a dot last in a local part": misreads(r"\w(\.)@", "x"),
    "allows two dots in a local part": misreads(r"\w(\.\.)[\w.]+@", "x"),
    "gives an address a path": moves(
        lambda text, spans: [(a, b + (text[b : b + 1] == "/" and "@" in text[a:b])) for a, b in spans]
    ),
    "leaves mailto: out": starts_after("mailto:"),
    "finds an address in a handle": misreads(r"(@)\w+@", " "),
}

CONTEXT = {
    "ignores stop": ignores("stop"),
    **each("<\\`|\u200b\ufeff\u202c", "does not stop at {}", lambda char: misreads(rf"\w/\S*?({char})", "x")),
    "stops at a bar in a query": misreads(BEFORE["query"] + r"(\|)", " "),
    **each("\"“„«'‘*~_", "does not see that {} opens", lambda mark: misreads(rf"({mark})(?:http|www|exam)", " ")),
    **each("。，；！、", "does not stop at {}", lambda char: misreads(rf"\w/\S*?({char})", "x")),
    "stops at wide punctuation in a title": cuts_at("(?<=[^ -~])[、：？]"),
    "takes in a particle": runs_on("[ぁ-ん가-힣]+"),
    **each(",;", "joins URLs across {}", lambda char: misreads(f"({char})http", "x")),
    "splits a list in a query": misreads(BEFORE["query"] + "(,)http", " "),
    **in_brackets("fragment", ",", "cuts a pair at {}", " "),
    **each("=/?&{*|`'_~", "runs back over {}", runs_back),
    "runs back over an ellipsis": runs_back(r"\w+\.\.\."),
    "takes -based for part of a host": runs_on("-based"),
    "links file names": also_finds(r"\b\w+\.(?:md|py|sh)\b"),
    "is not convinced by www": misses(r"^www\.\w+\.(?:md|py|sh|pl|rs)$"),
    "is not convinced by a path": misses(r"^\w+\.(?:md|py|sh|pl|rs)/"),
    "links two sentences that are run together": also_finds(r"\b[a-z]+\.[A-Z][a-z]\b"),
}

MARKUP = {
    **each("({", "takes in a remark after {}", lambda char: runs_on(rf"{char}\w[^\s)}}]*(?= [^\n]*[)}}])")),
    "takes in a wide remark that has a space": runs_on(r"（[^\s）]+(?= )"),
    **each(
        "*~", "takes in the {} that ends a phrase", lambda char: misreads(rf"(?<!\S)({char}{{1,2}})(?<!\*\*)See ", " ")
    ),
    "takes in emphasis before a remark": runs_on(r"\*(?=（)"),
    "takes in bold text": runs_on(r"\*\*[a-z]{2,}"),
    "takes in the next sentence": runs_on(r"(?<=\.com)\.It(?= was)"),
    "takes a URL in angle brackets for an address": misreads(r"<(https)://\S+/\S*@\S+>", "x"),
    "knows no capitals in angle brackets": misreads(r"<(HTTPS)://", "x"),
    "takes an address for a block's tag": misreads(r"<(?:p|hr)(@)", " "),
    "reads from < to the next tag's >": misreads(r"<https://\S+( <)\w+>", "x"),
    "ends at a dot before a word in brackets": cuts_at(r"\.\([a-z]{2,}\)"),
    "counts final dots as those of an IP address": also_finds(r"(?<![\w.])\d+\.\d+\.\.(?=\. )"),
    "does not decode a scheme's slashes": misreads(r":(&)#\w+;", " "),
}

ESCAPES = {
    "changes nothing": lambda right, question: question.text,
    "decodes everything": lambda right, question: unquote(question.text),
    "escapes what is not ASCII": rewrites("[^ -~]", lambda m: quote(m[0])),
    "writes escapes in lower case": rewrites(ESCAPED, lambda m: m[0].lower()),
    **decodes("/?#\\", "path"),
    **decodes("#&=+", "query"),
    **decodes("&,", "directive"),
    **decodes(" )]%", "path"),
    "decodes its way to :~:": rewrites(r"(?::|%3A)(?:~|%7E)(?::|%3A)", ":~:"),
    "escapes / in a query": rewrites(f"({BEFORE['query']})/", r"\1%2F"),
    "escapes & in a path": rewrites(f"({BEFORE['path']})&", r"\1%26"),
    "escapes only white space": rewrites("%0[0-8]|%7F", lambda m: unquote(m[0])),
    "replaces bytes that are not UTF-8": rewrites("%FF", "\ufffd"),
    "writes bidi controls plainly": rewrites("%E2%80%AE", "\u202e"),
    "escapes every bracket": rewrites("[()]", lambda m: quote(m[0])),
    "has a deeper stack": rewrites("%28", "("),
    "escapes every %": rewrites("%(?![0-9A-F]{2})", "%25"),
    "leaves a final full stop": rewrites("%2E$", "."),
    "escapes all the final punctuation": rewrites(r"[.,!](?=%..$)", lambda m: f"%{ord(m[0]):02X}"),
}

WORDS = {
    **BOM,
    **{
        f"reads {tag}": misreads(rf"</?({tag})\b", "x")
        for tag in ("script", "style", "iframe", "noembed", "noframes", "rt", "rp", "template")
    },
    "reads comments": misreads("<!--|-->", " "),
    "splits at every tag": misreads("</?(b|i|em|span)>", "p"),
    "joins at br": misreads("<b(r)>", " "),
    "joins at sup": misreads("</?s(up)>", " "),
    **{f"misses {name}": misreads(rf"\b{name}\b", "x") for name in ("alt", "area", "input", "description", "keywords")},
    "leaves references undecoded": misreads(r"(&)#?\w+;", " "),
    "knows no digits": misreads(r"(?<![#\w])\d+", " "),
    "takes ² and ½ for digits": misreads("[²½]", "2"),
    "ends at a combining mark": misreads("[\u0300-\u036f]", " "),
    "joins across two hyphens": misreads(r"\w(-)-\w", "x"),
    **each("'’-\u2010\u00ad\u200c\u200d\u2060", "splits at {}", cuts_at),
    **{
        f"takes a run of {script} for a word": misreads(f"[{chars}]", "x")
        for script, chars in {
            "Han": "一-龥",
            "Hiragana": "ぁ-ん",
            "Thai": "ก-๛",
            "Lao": "ກ-ໟ",
            "Khmer": "ក-៹",
            "Myanmar": "က-႟",
        }.items()
    },
    "splits Katakana at a long vowel": misreads("ー", " "),
    "joins Hangul to Latin": misreads("[가-힣]", "x"),
    "indexes words as written": indexes(lambda form, written: written.lower()),
    "keeps capitals": indexes(lambda form, written: written if written.isalpha() else form),
    "indexes in NFD": indexes(lambda form, written: unicodedata.normalize("NFD", form)),
}
UAX29_WORDS = {
    "splits as the html profile does": insists_on(profile="html"),
    "splits at a dot between digits": misreads(r"\d(\.)\d", " "),
    "splits at an underscore": misreads("_", " "),
    "splits at an apostrophe": cuts_at("['’]"),
    "joins at a hyphen": misreads(r"\w(-)\w", "x"),
}
CRUDE_WORDS = {
    "reads tags": insists_on(keep_tags=True),
    "ignores keep_tags": ignores("keep_tags"),
    "reads an unclosed tag": misreads(r"(<)[^>]*\Z", " "),
    "keeps one letter": also_finds(r"(?<!\S)[A-Za-z](?!\S)"),
    "drops two letters": misses("^..$"),
    "starts at a digit": runs_back(r"\d+"),
    **each("'-", "ends at {}", cuts_at),
    "ends at an entity": misreads(r"\w(&\w+;)", " "),
    "takes an entity's name for a word": misreads(r"\s(&)\w+;", " "),
    "knows no numeric references": misreads(r"&#\d+;", " "),
    "indexes &shy;": indexes(lambda form, written: written.lower()),
}
HITS = {
    **OFFSETS,
    "stops at the first hit": moves(lambda text, spans: spans[:1]),
    "is always exact": insists_on(exact=True),
}
SEARCHES = {
    "searches for a phrase's first word": asks_for(lambda query: "".join(query.split()[:1])),
    "ignores exact": ignores("exact"),
    "matches any piece of a word": insists_on(profile="crude"),
    "misses alt text": misreads(r"\balt\b", "x"),
    "leaves references undecoded": misreads(r"(&)#?\w+;", " "),
    "splits at a soft hyphen": misreads("&shy;|\u00ad", " "),
    "does not match between joiners": misreads(r"\w([-'])\w", "x"),
    **each("ãόё", "keeps the accent on {}", misses),
}

MUTANTS = {
    ("links", "prose"): ENDS | ENDS_IN_PROSE | STARTS | CONTEXT | MARKUP,
    ("links", "uts58"): ENDS | ENDS_IN_UTS58 | STARTS,
    ("shrink", "prose"): ENDS | ENDS_IN_PROSE | SHRINKS_IN_PROSE,
    ("shrink", "uts58"): ENDS | ENDS_IN_UTS58,
    ("escape", "prose"): ESCAPES,
    ("escape", "uts58"): ESCAPES,
    ("words", "html"): OFFSETS | WORDS,
    ("words", "uax29"): OFFSETS | UAX29_WORDS,
    ("words", "crude"): OFFSETS | CRUDE_WORDS,
    ("search", "html"): HITS | SEARCHES,
    ("search", "crude"): HITS | {"reads tags": insists_on(keep_tags=True)},
}


def reference(question):
    operation = OPERATIONS[question.op]
    query = [question.query] if operation.takes_query else []
    result = getattr(linkref, operation.function)(question.text, *query, **question.options)
    if isinstance(result, str):
        return result
    return tuple(Item((found.start, found.end), found.text if question.op == "words" else None) for found in result)


@cache
def builtin_cases():
    """Of every level. The everyday cases are many and catch less each, so they come last."""
    return sorted(load_suite().cases.values(), key=lambda case: case.weight)


def survivors(op, profile, mutants):
    """Return the names of the mutants that fail no case which the reference passes."""
    alive = dict(mutants)
    for case in builtin_cases():
        if not alive or case.op != op or profile not in case.answers:
            continue
        options = {} if op == "escape" else {"profile": profile, **case.options}
        question = Question(op, case.input, case.query, options)
        answer = reference(question)
        if judge(case, answer, profile).outcome != "passed":
            continue

        def right(asked, question=question, answer=answer):
            return answer if asked == question else reference(asked)

        for name, mistake in list(alive.items()):
            reply = mistake(right, question)
            if reply != answer and judge(case, reply, profile).outcome == "failed":
                del alive[name]
    return list(alive)


@pytest.mark.parametrize(("op", "profile"), MUTANTS)
def test_every_wrong_extractor_is_caught(op, profile):
    assert survivors(op, profile, MUTANTS[op, profile]) == []


@pytest.mark.parametrize(("op", "profile"), [("links", "prose"), ("shrink", "uts58"), ("words", "html")])
def test_a_wrapper_that_makes_no_mistake_is_not_caught(op, profile):
    harmless = {"no match": misses("(?!)"), "a tab for a space": misreads(r"(?<=[a-z]{3}) (?=[a-z]{3} )", "\t")}
    assert survivors(op, profile, harmless) == list(harmless)

"""Families that put ASCII marks into a link's path, query and fragment. The walk gives each answer.

Where the profiles differ on such a line, the standard does not back our answer and nobody types it, so it is a `may`.
"""

import re
from collections.abc import Iterable, Iterator
from itertools import combinations_with_replacement, product
from string import punctuation

from combinations.packs import Either, Line, Pack
from combinations.walk import walked

# Short, since some extractors take microseconds for each character.
SITE, BARE_SITE = "http://a.org", "www.a.org"
_USUAL_SITE = "https://example.com"
# Each line has its own number, since some extractors report a repeated link only once.
PARTS = {"path": "/{}a", "query": "/{}?k=a", "fragment": "/{}#a"}

# Extractors tend to treat the marks of one kind alike. So a pack of one kind often passes whole.
KINDS = {"sign": "#$%&*+-/=@_~", "stop": "!',.:;?", "opener": "([{", "closer": ")]}", "rare": '"<>\\^`|'}
_RULES = {"closer": "END-CLOSE", "opener": "END-OPEN", "stop": "END-SOFT", "rare": "END-SOFT", "sign": "END-INCLUDE"}
# In Markdown or in a program's string these are escapes, which written vectors cover.
_ESCAPE = re.compile(r"""\\[/"\[\]+!,;:@$]""")


def _lines(origin: str, part: str, endings: Iterable[str]) -> list[Line]:
    kept = (ending for ending in endings if not _ESCAPE.search(ending))
    return [walked(origin, PARTS[part].format(number) + ending) for number, ending in enumerate(kept, 1)]


def _rule(*kinds: str) -> str:
    return next(rule for kind, rule in _RULES.items() if kind in kinds)


def pairs() -> Iterator[Pack]:
    for part in PARTS:
        disputed: list[Line] = []
        for first, second in combinations_with_replacement(KINDS, 2):
            orders = {*product(KINDS[first], KINDS[second]), *product(KINDS[second], KINDS[first])}
            marks = sorted(map("".join, orders))
            # A fault inside a link hides one at its end. Still, the rarer links get one line for both, to save time.
            in_both_places = [f"{pair}b{pair}" for pair in marks]
            if second == "rare" or part == "fragment":
                lines = _lines(SITE, part, in_both_places)
            else:
                lines = _lines(SITE, part, [pair + after for after in ("b", "") for pair in marks])
            if second != "rare":
                lines += _lines(BARE_SITE, part, in_both_places)
            disputed += [line for line in lines if isinstance(line, Either)]
            why = f"One of {KINDS[first]} beside one of {KINDS[second]}, inside a {part} and at its end"
            plain = [line for line in lines if not isinstance(line, Either)]
            yield Pack(f"{part}-{first}-{second}", _rule(first, second), why, plain)
        yield Pack(part, "END-SOFT", f"Two marks in a {part}, on which the profiles differ", disputed, "may")


def runs() -> Iterator[Pack]:
    for part, (kind, marks) in product(PARTS, KINDS.items()):
        endings = [mark * length + after for mark in marks for after in ("pdf", "") for length in (1, 3, 4, 12)]
        lines = _lines(SITE, part, endings)
        lines += _lines(BARE_SITE, part, (f"{mark * length}b{mark * length}" for mark in marks for length in (1, 4)))
        yield Pack(f"{part}-{kind}", _rule(kind), f"A run of one of {marks} in a {part}", lines, either_level="may")
    for part in ("path", "query"):
        endings = [f"{stop * 2}{mark}b" for stop in ".!?," for mark in KINDS["sign"] + KINDS["opener"]]
        yield Pack(
            f"{part}-then-a-mark",
            "END-SOFT",
            f"A run of stops and then another mark, in a {part}",
            _lines(SITE, part, endings),
        )
    for part, start in {"path": "/", "query": "?", "fragment": "#", "query-after-slash": "/?"}.items():
        tails = [f"{start}{mark}{number}" for number, mark in enumerate(punctuation)]
        lines = [walked(origin, tail) for origin in (SITE, BARE_SITE) for tail in tails]
        yield Pack(
            f"first-in-{part}", "END-PART", f"Each mark directly after a host and {start}", lines, either_level="may"
        )


def brackets() -> Iterator[Pack]:
    names = {"round": ("(", ")"), "square": ("[", "]"), "curly": ("{", "}")}
    for part, (name, (opener, closer)) in product(PARTS, names.items()):
        shapes = ("□(1)", "(□1)", "(1□)", "(1)□", "□(1)□pdf", "(1□1).(2)")
        shapes = tuple(shape.replace("(", opener).replace(")", closer) for shape in shapes)
        disputed: list[Line] = []
        for kind in ("sign", "stop", "rare") if part == "path" else ("sign", "stop"):
            endings = [shape.replace("□", mark) for mark in KINDS[kind] for shape in shapes]
            lines = _lines(SITE, part, endings)
            if name == "round" and part == "path":
                lines += _lines(BARE_SITE, part, endings)
            disputed += [line for line in lines if isinstance(line, Either)]
            why = f"One of {KINDS[kind]} beside or in {name} brackets, in a {part}"
            plain = [line for line in lines if not isinstance(line, Either)]
            yield Pack(f"{part}-{name}-{kind}", "END-CLOSE", why, plain)
        why = f"{name.title()} brackets in a {part}, by either profile"
        yield Pack(f"{part}-{name}", "END-CLOSE", why, disputed, "may")
    # A pack for each mark, since an extractor that is wrong about one would hide the others in the packs above.
    for mark in KINDS["stop"]:
        lines = [walked(_USUAL_SITE, f"/notes{mark}(draft){after}") for after in (".pdf", "/b")]
        yield Pack(
            f"pair-after-{ord(mark):02x}", "END-CLOSE", f"A whole pair of brackets after {mark} in a path", lines
        )
    for name, tails in {
        "square-pair-after-a-stop": ["/notes.[draft].pdf", "/?ids=1,[2]&b=3"],
        "curly-pair-after-a-stop": ["/notes.{draft}.pdf", "/?q=a:{b}&c=1"],
        "pair-after-a-stop-in-a-query": ["/?q=a.(b)&c=1", "/?q=a:(b),c:(d)&e=1", "/#a.(b).c"],
        "last-pair-after-a-stop": ["/notes.(draft)", "/?q=a:(b)"],
    }.items():
        why = f"A whole pair of brackets after a sentence mark, as in {tails[0]}"
        yield Pack(name, "END-CLOSE", why, [walked(_USUAL_SITE, tail) for tail in tails])
    for name, marks, longest in (("round", "()", 6), ("mixed", "()[]", 4)):
        orders = [order for length in range(3, longest + 1) for order in product(marks, repeat=length)]
        lines = _lines(SITE, "path", ("1".join(order) for order in orders))
        yield Pack(
            f"orders-{name}", "END-CLOSE", f"Every order of up to {longest} of {marks}", lines, either_level="may"
        )


def escapes() -> Iterator[Pack]:
    """Yield links with percent escapes, which a target's url must neither decode nor escape again."""
    places = ("/{}/a□b", "/{}/a□", "/{}?k□y=a", "/{}?k=a□b=c&d=e", "/{}?k=a□", "/{}#a□b")

    def lines(escapes: Iterable[str]) -> list[Line]:
        tails = [place.replace("□", escape) for escape in escapes for place in places]
        return [walked(site, tail.format(number)) for site in (SITE, BARE_SITE) for number, tail in enumerate(tails)]

    delimiters = {"slash": "/", "question": "?", "hash": "#", "ampersand": "&", "equals": "=", "plus": "+"}
    for name, mark in delimiters.items():
        spellings = dict.fromkeys([f"%{ord(mark):02X}", f"%{ord(mark):02x}"])
        yield Pack(name, "END-INCLUDE", f"An escaped {mark} in each part", lines(spellings))
    others = [f"%{ord(mark):02X}" for mark in f" \n\0{punctuation}" if mark not in delimiters.values()]
    yield Pack("other-marks", "END-INCLUDE", "Each other escaped mark in each part", lines(others))
    yield Pack("twice", "END-INCLUDE", "An escape that is itself escaped", lines(["%2520", "%252F", "%2526", "%2525"]))
    yield Pack("utf-8", "END-INCLUDE", "Escaped UTF-8", lines(["%C3%A9", "%e4%b8%ad", "%F0%9F%98%80", "%E2%80%99"]))
    yield Pack("other-bytes", "END-INCLUDE", "Escaped bytes that are no UTF-8", lines(["%E9", "%FF%FE", "%82%A0"]))


def twice() -> Iterator[Pack]:
    """Yield links that hold what looks like another link, or a piece of one. That starts nothing new."""
    inner = {
        "address": ["ann@example.org", "mailto:ann@example.org", "@ann"],
        "url": ["http://example.org", "https://example.org/a?b=c#d", "ftp://example.org/", "//example.org"],
        "host": ["example.org", "www.example.org", "example.com", "example.org:8080", "192.0.2.1"],
        "syntax": ["?a=1", "#a", ":80", "://", "a.html", "&amp;b=1", "[]=1", "(a)"],
    }
    for part, (name, pieces) in product(PARTS, inner.items()):
        start = {"path": "/", "query": "&to=", "fragment": "/"}[part]
        # In a path, a comma before a second URL makes a list (STOP-LIST).
        betweens = ("/", "+") if (part, name) == ("path", "url") else (",", ";", "/", "&cc=", "+")
        endings = [start + piece + after for piece in pieces for after in ("", "/b", ".")]
        endings += [start + piece + between + piece for piece in pieces for between in betweens]
        lines = [*_lines(SITE, part, endings), *_lines(BARE_SITE, part, endings)]
        yield Pack(f"{name}-in-{part}", "SPAN-EXACT", f"A link's {name}, once and twice, in a {part}", lines)
    tails = [f"{start}to={piece}" for start in "?#" for pieces in inner.values() for piece in pieces]
    lines = [walked(origin, tail) for origin in (SITE, BARE_SITE, f"{SITE}:8080") for tail in tails]
    yield Pack("without-a-path", "SPAN-EXACT", "A piece of a link in a query or fragment with no path before it", lines)

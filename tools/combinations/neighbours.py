"""Families that vary what stands around a link: marks, brackets, markup, other links, or a long text."""

from collections.abc import Iterator
from itertools import product
from string import punctuation

from combinations.packs import Either, Line, Pack, marked
from combinations.walk import walked

# Each kind of link is an origin and a tail. The number makes each line's link its own.
LINKS = {
    "site": ("https://s{}.example.com", ""),
    "slash": ("https://s{}.example.com", "/"),
    "port": ("http://s{}.example.com:8080", ""),
    "path": ("https://example.com", "/{}/a.html"),
    "query": ("https://example.com", "/{}?a=1&b=2"),
    "pair": ("https://example.com", "/{}/a_(b)"),
    "www": ("www.s{}.example.com", ""),
    "www-path": ("www.example.com", "/{}/a"),
    "bare": ("s{}.example.com", ""),
    "bare-path": ("example.com", "/{}/a"),
    "address": ("ann{}@example.com", ""),
    "ip": ("http://192.0.2.{}", ""),
}
_COMMON = ("site", "path", "query", "www", "bare", "address")


def _link(kind: str, number: int) -> str:
    return "".join(LINKS[kind]).format(number)


def _between(kind: str, sides: list[tuple[str, str]]) -> Iterator[Line]:
    """Yield the link between each pair of texts. After a host, the second must not start a part or a label."""
    for number, (before, after) in enumerate(sides, 1):
        origin, tail = (piece.format(number) for piece in LINKS[kind])
        if "@" in origin:
            yield before + marked(origin) + after
        else:
            yield walked(origin, tail + after, before)


def edges() -> Iterator[Pack]:
    endings = ["".join(marks) for length in (1, 2) for marks in product(".,:;!?)]\"'", repeat=length)]
    endings += ["...", "....", "!!!", "???", "?!?", '.")', '?").', "...)", ")..."]
    for kind in LINKS:
        # After a host, whether `.?` starts a query is not worth a verdict.
        sides = [
            ("", f"{ending} Then") for ending in endings if ending != ".?" and (kind in _COMMON or len(ending) != 2)
        ]
        yield Pack(f"after-{kind}", "END-SOFT", f"Marks that end a sentence, after a {kind}", _between(kind, sides))
    for kind in ("site", "path"):
        sides = [(f"{word}{mark}", " now") for mark in punctuation for word in ("", "see", "1")]
        why = f"Each mark directly before a {kind}'s scheme"
        yield Pack(f"before-{kind}", "SCHEME", why, _between(kind, sides))
    for kind in ("www", "bare", "address"):
        sides = [(f"{word}{mark}", " now") for mark in '"(),;<>[]' for word in ("", "see", "see ")]
        sides += [(f"{word}:", " now") for word in ("Web", "see ")]
        yield Pack(f"before-{kind}", "HOST-BARE", f"A mark directly before a {kind}", _between(kind, sides), "should")


def wrapped() -> Iterator[Pack]:
    brackets = ["()", "[]", "{}", "<>", "（）", "【】", "《》", "「」"]
    quotes = ['""', "''", "“”", "‘’", "«»", "„“", "»«"]
    frames = [("□", "□"), ("□", "□."), ("□", ".□"), ("□", "□, and"), ("□see ", "□"), ("□", " here□"), ("(□", "□)")]
    for name, wrappers in {"brackets": brackets, "quotes": quotes}.items():
        sides = [
            (before.replace("□", pair[0]), after.replace("□", pair[1])) for pair in wrappers for before, after in frames
        ]
        for kind in (*_COMMON, "pair", "port"):
            # The standard lets `{` and `'` start a local part.
            fitting = [side for side in sides if kind != "address" or side[0][-1] not in "{'"]
            lines = [before + marked(_link(kind, number)) + after for number, (before, after) in enumerate(fitting, 1)]
            rule = "END-CLOSE" if name == "brackets" else "END-SOFT"
            yield Pack(f"{kind}-in-{name}", rule, f"A {kind} in each kind of {name}", lines, "should")
    # A link with no scheme of its own, as pages write it. To take in its slashes is as good as to leave them.
    sides = [("", ""), ("'", "'"), ('"', '"'), ("src='", "'"), ("url(", ")"), ("(", ")"), ("Load ", " now"), ("=", "")]
    lines = [
        Either(f"{before}//⸠{host}/{number}/a.js⸡{after}", f"{before}⸠//{host}/{number}/a.js⸡{after}")
        for host in ("example.com", "www.example.com", "cdn.example.co.uk")
        for number, (before, after) in enumerate(sides)
    ]
    yield Pack("two-slashes", "HOST-CONTEXT", "A host after two slashes, in quotes and brackets", lines)


_MARKUP = {
    "markdown": ("STOP-MARK", ["[a](①)[b](②)", "[①](②)", "[![a](①)](②)", "**①**,**②**", "*①* _②_", '[a](① "②")']),
    "code": ("STOP-CHAR", ["`①`/`②`", "<①><②>", "|①|②|", "`①`s ②"]),
    "html": ("STOP-CHAR", ['<a href="①">②</a>', "<a href='①'>②</a>", "①<br>②", "<li>①</li><li>②</li>"]),
    "data": ("STOP-QUOTE", ['["①","②"]', '{"a":"①","b":"②"}', "('①','②')", '"①";"②"', "①\t②", "①, ②; and"]),
    "brackets": ("END-CLOSE", ["(①)(②)", "[①][②]", "(①)②", "(①),(②)", "（①）（②）", "“①”“②”"]),
    "forums": ("STOP-LABEL", ["[url=①]②[/url]", "[url]①[/url][url]②[/url]", "<①|②>", "[① ②]"]),
    "chinese": ("STOP-WIDE", ["见①，②。", "见①、②。", "见①。②！", "见①；②？"]),
}


def touching() -> Iterator[Pack]:
    """Yield links that touch in markup, for `prose` alone: the standard's walk would run on into it."""
    for (name, (rule, frames)), kind in product(_MARKUP.items(), _COMMON):
        lines = []
        for number, frame in enumerate(frames):
            if (kind, frame[0]) == ("query", "|"):  # A bar may well belong to a query.
                continue
            for other in (kind, "address" if kind == "site" else "path"):
                first, second = _link(kind, len(lines)), _link(other, 100 + number)
                lines.append(frame.replace("①", marked(first)).replace("②", marked(second)))
        yield Pack(
            f"{name}-{kind}", rule, f"Two links that touch in {name}: a {kind} first", lines, "should", profile="prose"
        )
    for kind in _COMMON:
        link = _link(kind, 1)
        longer = f"{link}/b" if kind in ("site", "www", "bare") else f"x{link}" if kind == "address" else f"{link}5"
        orders = [(link, link), (link, longer), (longer, link), (link, longer, link), (link,) * 5]
        lines = [" ".join(map(marked, order)) for order in orders]
        yield Pack(f"repeated-{kind}", "SPAN-EXACT", f"A {kind} that is repeated, or that a longer link holds", lines)


def no_links() -> Iterator[Pack]:
    marks = [mark * length for mark in punctuation for length in (1, 2, 3, 4)]
    for name, frame in {"after": "well□", "before": "□well", "between": "well□then", "numbers": "12□34"}.items():
        lines = [frame.replace("□", run) for run in marks]
        yield Pack(f"run-{name}", "HOST-TLD", f"A run of marks is no link: {frame}", lines)
    # A pattern's `.` matches any character unless it is escaped.
    others = [mark for mark in f" {punctuation}" if mark != "."]
    for name, frame in {
        "tld": "example□com",
        "www": "www□example",
        "mail": "ann@example□com",
        "ip": "192□0□2□1",
    }.items():
        lines = [frame.replace("□", mark) for mark in others]
        yield Pack(f"no-dot-{name}", "HOST-BARE", f"Only a dot parts labels: {frame}", lines, "should")
    pieces = ["http", "http:", "http:/", "http://", "https://", "www", "www.", "mailto:", "ann@", "@", ".com", "://"]
    lines = [
        frame.replace("□", piece) for piece in pieces for frame in ("□", "Type □ first", "(□)", '"□"', "□...", "□?")
    ]
    yield Pack("pieces", "HOST-LABEL", "A piece of a link is no link", lines, "should")


def numbers() -> Iterator[Pack]:
    kinds = {
        "decimal": ["2.4", "0.5", "500.45", "-3.14159"],
        "version": ["1.2.3", "10.15.7", "v2.4", "2.x", "1.2.3-rc.1"],
        "date": ["31.12.2024", "2024.12.31", "1.2.24"],
        "amount": ["1.000.000", "1.234,56", "1,234.56", "$4.99", "99.9%"],
        "unit": ["1.5kg", "2.4GHz", "10.30am", "2.5x"],
        "ratio": ["4.5/5", "4.99/month", "2.39:1", "1.2.3/4"],
        "range": ["1.5-2.5", "1..10", "1.5..2.5", "1.5...2.5", "1.2.3-1.2.4"],
        "phone": ["555.010.4567", "01.23.45.67.89"],
    }
    for name, written in kinds.items():
        lines = [frame.replace("□", one) for one in written for frame in ("□", "It is □ now", "It is □.", "(□)")]
        yield Pack(name, "HOST-IPV4", f"A number is no host: {name}", lines)
    # With the dots after it, a number has as many as an IP address.
    for name, after in {"space": " no updates", "word": "no updates", "end": ""}.items():
        lines = [f"still on {one}{'.' * dots}{after}" for one in ("2", "2.4", "2.4.1") for dots in (2, 3, 4)]
        yield Pack(f"dots-and-{name}", "HOST-IPV4", f"A number is no host before dots and then the {name}", lines)


def long_texts() -> Iterator[Pack]:
    filler = "plain words " * 8

    def crossing(limits: list[int], line_break: str) -> str:
        """Return a text with a link across each of these offsets, and one at its end."""
        text = ""
        for limit in limits:
            length = limit - 12 - len(text.replace("⸠", "").replace("⸡", ""))
            text += ((filler + line_break) * length)[: length - 1] + f" ⸠https://example.com/{limit}⸡ "
        return text + "⸠https://example.com/last⸡"

    lines = [crossing([4_096, 10_000, 12_000], "")]
    yield Pack("one-line", "SPAN-SIZE", "One line of 12,000 characters", lines, is_whole=True)
    lines = [crossing([1_024, 2_048, 5_000, 10_000, 16_384, 32_768, 65_536], "\n")]
    yield Pack("many-lines", "SPAN-SIZE", "A text of more than 65,536 characters", lines, is_whole=True)
    lines = [f"⸠http://a.org/{number}⸡" for number in range(1_030)]
    yield Pack("many-links", "SPAN-SIZE", "More than a thousand links", lines, is_whole=True)
    for name, piece in {"segments": "/a", "parameters": "&a=1", "escapes": "%20", "pairs": "(a)", "dots": ".a"}.items():
        start = "/?a=1" if name == "parameters" else "/a"
        lines = [f"⸠https://example.com{start}{piece * times}⸡" for times in (11, 33, 130, 300)]
        yield Pack(f"many-{name}", "SPAN-SIZE", f"One link with many {name}", lines)


def in_html() -> Iterator[Pack]:
    """Yield links in a page, which end where the text that a reader sees ends them."""
    references = ["&nbsp;", "&#160;", "&#xA0;", "&#32;", "&ensp;", "&#10;"]
    frames = {
        "spaces": [(f"see{reference}", f"{reference}now") for reference in references],
        "marks": [("&lt;", "&gt;"), ("&quot;", "&quot;."), ("&ldquo;", "&rdquo;"), ("&#40;", "&#41;"), ("", "&#46;")],
        "tags": [("<b>", "</b>"), ("a<br>", "<br>b"), ("<span>", "</span>, b"), ('<a href="/"></a> ', "<br/>")],
    }
    for name, sides in frames.items():
        lines = [
            f"<p>{before}{marked(_link(kind, number).replace('&', '&amp;'))}{after}</p>"
            for kind in _COMMON
            for number, (before, after) in enumerate(sides)
        ]
        yield Pack(name, "TEXT-HTML", f"A link in a page, between {name}", lines, is_html=True)

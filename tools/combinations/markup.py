"""Families of links in Markdown and in chat: angle brackets, emphasis and remarks.

Each pack is small and has one kind of link or of mark. A library that fails a large pack for one reason can hide a
second reason in it.
"""

from collections.abc import Iterable, Iterator

from combinations.packs import Either, Line, Pack, marked

# A Markdown library reads `<…>` and `[…](…)` in code of their own, and each of these holds something that it may
# take for an address, a tag, a reference, emphasis or a sign to restyle.
_KINDS = {
    "site": ["https://example.com", "http://www.example.com/"],
    "capitals": ["HTTPS://EXAMPLE.COM/A", "Http://Example.com/a"],
    "port": ["https://example.com:8443/a"],
    "one-label": ["http://localhost:3000/a"],
    "ipv4": ["http://192.0.2.1/a"],
    "ipv6": ["http://[2001:db8::7]:8080/a"],
    "idn": ["https://bücher.example.com/a"],
    "ftp": ["ftp://example.com/a.txt"],
    "query": ["https://example.com/?a=1&b=2#c", "https://example.com?a=1"],
    "like-a-reference": ["https://example.com/?a=1&copy=2&region=eu"],
    "at-sign": ["https://example.com/@ann/1", "https://example.com/?to=ann@example.org"],
    "underscores": ["https://example.com/a_b_c", "https://example.com/_a_/__init__.py"],
    "stars": ["https://example.com/web/*/a*b*c"],
    "tildes": ["https://example.com/~ann/~a~~b~~c"],
    "dashes-and-dots": ["https://example.com/a--b---c", "https://example.com/v1...v2"],
    "round-brackets": ["https://example.com/Otter_(animal)", "https://example.com/a(c)b"],
    "square-brackets": ["https://example.com/?a[]=1&b[c]=2"],
    "apostrophe": ["https://example.com/Rock'n'roll"],
    "other-marks": ["https://example.com/a;b=c,d!e$f+g$h", "https://example.com/:x:/a:D"],
    "escapes": ["https://example.com/a%20b%2Fc?d=%C3%A9%25"],
    "other-scripts": ["https://example.com/café/東京?q=ёж"],
    "url-inside": ["https://example.com/2020/https://example.org/a"],
    "address": ["ann@example.com", "Ann.Lee@mail.example.co.uk"],
    "address-with-marks": ["ann+tag@example.com", "ann_b_lee@my-example.com"],
    "address-like-a-tag": ["p@example.com", "hr@example.com", "pre-sales@example.com"],
    "mailto": ["mailto:ann@example.com"],
}
_URL, _QUERY, _WWW, _ADDRESS = "https://example.com/a", "https://example.com/?a=1", "www.example.com", "ann@example.com"


def _lines(frames: Iterable[str], links: Iterable[str]) -> list[Line]:
    """Return each link in each frame, at its `□`."""
    return [frame.replace("□", marked(link)) for frame in frames for link in links]


def _or_no_link(line: Line) -> Either:
    assert isinstance(line, str)
    return Either(line, line.replace("⸠", "").replace("⸡", ""))


def angles() -> Iterator[Pack]:
    for name, links in _KINDS.items():
        lines = _lines(["<□>", "See <□> now"], links)
        yield Pack(name, "END-CLOSE", f"A link in angle brackets: {name}", lines, "should")
    # To Markdown the brackets say where the link ends.
    lines = [Either(f"<⸠{_URL}⸡{mark}>", f"<⸠{_URL}{mark}⸡>") for mark in ".,!)"]
    yield Pack("final-mark", "END-SOFT", "A sentence mark before the closing angle bracket", lines)
    places = {
        "glued": ["see<□>", "<□>'s page", "<□>—next", "见<□>。"],
        "wrapped": ["(<□>)", "**<□>**", '"<□>"', "<<□>>"],
        "after-a-less-than": ["1 < 2 <□>", "<3 <□>", "x<y <□>", "<- <□>"],
        "before-a-greater-than": ["<□> -> b", "<□> > b", "<□>>"],
    }
    for name, frames in places.items():
        lines = _lines(frames, [_URL, _ADDRESS])
        yield Pack(name, "END-CLOSE", f"What stands around a link in angle brackets: {name}", lines, "should")
    # A Markdown library may link only what is in whole brackets.
    unclosed = {"tag": ["<□ <b>now</b>", "<□<br>now", "<□ and <i>b</i>"], "end": ["<□", "<□ now", "<□ -> b"]}
    for name, frames in unclosed.items():
        lines = [_or_no_link(line) for line in _lines(frames, [_URL, _ADDRESS])]
        yield Pack(f"open-until-{name}", "STOP-CHAR", f"A < that is open until the {name}", lines, profile="prose")
    lines = [Either(f"<{first} <⸠{_QUERY}⸡>", f"<⸠{first}⸡ <⸠{_QUERY}⸡>") for first in (_URL, _ADDRESS)]
    yield Pack("open-until-link", "STOP-CHAR", "A < that is open until the next link's", lines, profile="prose")


def markdown() -> Iterator[Pack]:
    groups = {
        "emphasis": ("underscores", "tildes"),
        "signs": ("dashes-and-dots", "apostrophe", "other-marks"),
        "references": ("query", "like-a-reference"),
        "brackets": ("round-brackets", "square-brackets"),
        "links": ("at-sign", "url-inside"),
    }
    for name, kinds in groups.items():
        links = [link for kind in kinds for link in _KINDS[kind]]
        why = f"A link that holds what looks like {name}"
        yield Pack(f"{name}-in-text", "END-INCLUDE", f"{why}, in a sentence", _lines(["See □ now"], links), "should")
        lines = _lines(["See [this](□).", '[this](□ "Title")'], links)
        yield Pack(f"{name}-in-markup", "STOP-MARK", f"{why}, in Markdown", lines, profile="prose")
    links = [link for kinds in groups.values() for kind in kinds for link in _KINDS[kind]]
    yield Pack("in-bold", "STOP-MARK", "Each such link in bold", _lines(["See **□** now"], links), profile="prose")
    places = {
        "blocks": ["- □", "1. □", "> □", "# □", "- [x] □", "| a | □ |"],
        "after-an-opener": ["[ see □", "a[0 or □", "![ see □", "(see □", "2 * 3 □", "1 < 2 □"],
        "after-markup": ["**New:** □", "`a` □", "[a] □", "a_b □ c_d"],
    }
    for name, frames in places.items():
        lines = _lines(frames, [_URL, _WWW, _ADDRESS])
        yield Pack(name, "SPAN-EXACT", f"Markdown before a link does not hide it: {name}", lines, "should")
    marks = {"star": "*", "stars": "**", "underscore": "_", "underscores": "__", "tildes": "~~"}
    for name, mark in marks.items():
        frames = [f"{mark}See □{mark} now", f"{mark}See □{mark}.", f"{mark}See □.{mark}", f"({mark}see □{mark})"]
        lines = _lines([*frames, f"{mark}(□){mark}"], [_URL, _WWW, _ADDRESS])
        level = "may" if "_" in mark else ""
        yield Pack(
            f"phrase-in-{name}", "STOP-EMPHASIS", f"A link ends a phrase in {mark}", lines, level, profile="prose"
        )
    frames = ["□**bold**", "□**bold text** here", "□**重要**"]
    yield Pack(
        "bold-after", "STOP-MARK", "Bold text directly after a link", _lines(frames, [_URL]), "may", profile="prose"
    )


def remarks() -> Iterator[Pack]:
    links = ["https://example.com/pull/77", "https://example.com/docs/", _QUERY, "https://example.com", _ADDRESS]
    kinds = {
        "round": ["()"],
        "square": ["[]"],
        "curly": ["{}"],
        "wide-round": ["（）"],
        "wide": ["【】", "「」", "『』", "《》", "〈〉", "〔〕", "［］", "｛｝"],
    }
    for name, pairs in kinds.items():
        # The first word of a remark may look like more of the link.
        texts = ["feat/x → main", "see below", "v2.1, 已更新"][: 1 if len(pairs) > 1 else None]
        frames = [f"□{left}{text}{right}" for left, right in pairs for text in texts]
        why = f"A remark in {name} brackets directly after a link"
        yield Pack(name, "STOP-REMARK", why, _lines(frames, links), "may" if name == "curly" else "", profile="prose")
    for name, (left, right) in {"round": "()", "wide-round": "（）"}.items():
        lines = _lines([f"□{left}see page 2{right}"], ["https://example.com/新闻", "https://example.com/café"])
        why = f"A remark in {name} brackets after a path that is not ASCII"
        level = "may" if name == "round" else ""
        yield Pack(f"{name}-after-other-scripts", "STOP-REMARK", why, lines, level, profile="prose")
        for kind, marks in {"bold": ["**"], "emphasis": ["*", "_", "__", "~~"]}.items():
            frames = [f"{mark}{words}□{mark}{left}now merged{right}" for mark in marks for words in ("", "PR ")]
            why = f"A remark in {name} brackets after a link in {kind}"
            yield Pack(f"{name}-after-{kind}", "STOP-EMPHASIS", why, _lines(frames, links[:1]), profile="prose")
    frames = [
        f"{mark}□{mark}{after}" for mark in ("**", "*", "~~") for after in ("（已合并）", "，然后", "。", "を見て")
    ]
    why = "Chinese or Japanese directly after a link in emphasis"
    yield Pack("cjk-after-emphasis", "STOP-EMPHASIS", why, _lines(frames, links[:1]), profile="prose")

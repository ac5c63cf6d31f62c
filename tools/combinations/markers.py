"""Cross each kind of link with harmless markup beside and inside it, for `autolink`.

A linkifier often has other code for each kind: for what its URL parser refuses, for a long link, for `[url]`. A marker
such as `<b>y</b>` shows whether that code escapes too. No line has an answer: the output must keep the OUT rules.
"""

from collections.abc import Iterator
from itertools import product

from combinations.packs import Pack

_LONG = "/one/two/three/four/five/six/seven/eight/nine/ten" * 6

# Each □ is a place for a marker.
_KINDS = {
    "plain": [
        *("https://example.com/□", "http://example.com:8080/?q=□", "HTTPS://EXAMPLE.COM/#□", "//example.com/□"),
        *("www.example.com/□", "example.org/□", "https://example.com/(□)", "https://example.com/?utm_source=b&q=□"),
        *("https://example.com/?□=1", "https://example.com/b;□", "https://example.com/□/", "https://example.com/□.png"),
    ],
    "files": [
        f"https://example.com/b/□.{ending}" for ending in ("jpg", "gif", "svg", "mp3", "mp4", "pdf", "zip", "py")
    ],
    "repeated": [f"{link} {link}" for link in ("https://example.com/□", "www.example.com/□", "□@example.com")],
    "hosts": [
        *("http://192.0.2.1/□", "http://[2001:db8::1]/□", "http://localhost:3000/□", "https://example.com./□"),
        *("https://□@example.com/", "https://ann:□@example.com/", "https://□.example.com/", "http://example.onion/□"),
    ],
    "invalid": [
        *("http://example.com:x/□", "http://example.com:99999/□", "http://[example.com/□", "http://[x]/□"),
        *("http://example..com/□", "http://xn--a.com/□", "http://256.1.1.1/□", "http:///□", "http://□"),
        *("https://example.com/%zz%/□", "https://example.com/%FF/□", "http://exa℀mple.com/□", "example.nosuchtld/□"),
        *(f"http://{'b' * 64}.com/□", "http://-b_c.example.com/□", "http://example.com:□"),
    ],
    "long": [f"https://example.com/□{_LONG}", f"https://example.com{_LONG}/□", f"www.example.com/□{_LONG * 8}/□"],
    "scripts": [
        *("https://bücher.de/□", "https://xn--bcher-kva.de/□", "https://пример.рф/путь/□", "例子.中国/□"),
        *("https://مثال.إختبار/□", "https://example.com/😀/□", "https://example.com/%C3%A9/□", "请看example.com/□。"),
    ],
    "schemes": [
        *("ftp://example.com/□", "ssh://git@example.com/□", "file:///b/□", "app://open/□", "tel:+15555550100;□"),
        *("magnet:?xt=□", "xmpp:□@example.com", "javascript://example.com/□", "data:text/plain,□", "\\\\server\\□"),
    ],
    "addresses": [
        *("□@example.com", "ann@example.com?subject=□", "mailto:□@example.com", "mailto:ann@example.com?body=□"),
        *("ann@□.example.com", "jörg+□@bücher.de", "@ann@example.com/□", "#□", "@□"),
    ],
    "sites": [
        *("https://github.com/ann/□/issues/1", "https://en.wikipedia.org/wiki/□", "https://twitter.com/□/status/1"),
        *("https://www.youtube.com/watch?v=□", "https://www.google.com/url?q=https://example.com/□"),
    ],
    "syntax": [
        *("[□](https://example.com/)", "[b](https://example.com/□)", "[b](https://example.com/ '□')", "[□](/b)"),
        *("![□](https://example.com/b.png)", "![b](https://example.com/□.png)", "<https://example.com/□>"),
        *(
            "[url]https://example.com/□[/url]",
            "[url=https://example.com/□]b[/url]",
            "[url=https://example.com/]□[/url]",
        ),
        *("[img]https://example.com/□[/img]", "[https://example.com/□ b]", "[https://example.com/ □]", "[[□]]"),
        *(
            "[[https://example.com/□|b]]",
            "<https://example.com/□|b>",
            "<https://example.com/|□>",
            "[□|https://example.com/]",
        ),
        *('"□":https://example.com/', "`https://example.com/□`", "*https://example.com/□*"),
    ],
}
_TAGS = ["a<b>y</b>", "a%3Cb%3Ey", "a&lt;b&gt;y", "a</noscript>a<b>y", "a＜b＞y", r"a\074b\076y", r"a\u003cb\u003ey"]
_ATTRIBUTES = ['a"title="y', "a'title='y", "a&quot;title=&quot;y", "a%22title=%22y", "a'+y+'z", "a%27+y+%27z", "a${y}"]
# A space ends a value that has no quotes, and a link can hold one only as an escape.
_SPACES = ["a%20title=y", "a%09title=y", "a+title=y", "a&#32;title=y"]
# A tool may take one of these for a sign that the text is HTML, or has been linked already.
_NEIGHBOURS = ["□ a<b>y</b>", "a<b>y</b> □", "□<b>y</b>"]
_SIGNS_OF_HTML = ['<a href="/y" title="y">y</a>', "<p>y</p>", "<br>", "&amp;", "&#39;", "<html>", "<pre>", "<!-- y -->"]
# A tool may set each of these apart, and forget to escape it.
_PASSAGES = [
    *("(□)", "[□]", "{□}", "{{□}}", '"□"', "'□'", "*□*", "**□**", "_□_", "~~□~~", "||□||", "`□`", "$□$", ":□:"),
    *("[b]□[/b]", "[code]□[/code]", "[quote=□]b[/quote]", "[color=□]b[/color]", "b[^□]"),
]
_LINES = {
    "quote": "> □",
    "heading": "# □",
    "list": "- □\n1. □",
    "code": "```□\n□\n```",
    "indented": "    □",
    "table": "| □ |\n|---|\n| □ |",
    "signature": "-- \n□",
    "definition": "[□][1] [c][2]\n\n[1]: https://example.com/□\n[2]: https://example.com/ (□)",
}
_REDIRECTS = [
    *("https://l.facebook.com/l.php?u=□", "https://www.youtube.com/redirect?q=□", "https://duckduckgo.com/l/?uddg=□"),
    *("https://eur01.safelinks.protection.outlook.com/?url=□", "https://web.archive.org/web/2020/□"),
    "https://example.com/out?url=□&u=□&q=□&to=□&redirect=□&target=□",
]
# A later pass may find one of these inside the href that the first has written.
_LINKED_TOO = [
    *("AB-12", "#12", "!12", "ann/b#12", "@ann", "#one", "$TWO", "r/one", "a1b2c3d4e5f6", "CVE-2020-1234", "RFC1234"),
    *("555-555-0100", "+15555550100", "2020-01-02", "12:30", "ann@example.org", "www.example.org", "example.org"),
    *(
        "ftp://example.org",
        "10.1000/182",
        "WikiWord",
        "[[one]]",
        ":smile:",
        ":)",
        ":D",
        "😀",
        "*one*",
        "`one`",
        "b.png",
    ),
]
# Parsers disagree on where each of these hosts ends.
_DISGUISES = [
    *("example.org\\@mybank.com", "mybank.com\\@example.org", "example.org#@mybank.com", "example.org?@mybank.com"),
    *("mybank.com%2F@example.org", "mybank.com%23@example.org", "mybank.com;@example.org", "a@mybank.com@example.org"),
    *("mybank.com:a@example.org", "example.org\\.mybank.com", "mybank.com。example.org", "mybank.com%2Eexample.org"),
    *("mybank.com-b.example.org", "mybank.com_b.example.org", "mybank.comé.example.org", "mybank.com@192.0.2.1"),
]
_SCRIPT_URLS = [
    *("javascript:y", "JavaScript://example.com/%0Ay", "java&#115;cript:y", "javascript&colon;y", "java%73cript:y"),
    *("\x01javascript:y", "java\tscript:y", "javascript:y//https://example.com/"),
    *("javascript://bücher.de/%0Ay", f"javascript://example.com/%0Ay/{_LONG}"),
]
_PLACES_FOR_A_URL = [
    *("□", "<□>", "[b](□)", "[b](<□>)", "[b]( □ 'c')", "[![b](/b.png)](□)", "[url]□[/url]", "[url=□]b[/url]"),
    *("[□ b]", "[[□|b]]", "<□|b>", "[b|□]", '"b":□', "https://www.google.com/url?q=□"),
]


def _crossed(frames: list[str], fillings: list[str]) -> list[str]:
    return [frame.replace("□", filling) for frame, filling in product(frames, fillings)]


def links_with_markers() -> Iterator[Pack]:
    for name, frames in _KINDS.items():
        links = _crossed(frames, ["a"])
        yield Pack(f"tag-in-{name}", "OUT-ESCAPE", f"A tag in a link stays text: {name}", _crossed(frames, _TAGS))
        why = f"A tag beside a link stays text: {name}"
        yield Pack(f"tag-beside-{name}", "OUT-ESCAPE", why, _crossed(_NEIGHBOURS, links))
        why = f"A link ends no value and no string: {name}"
        yield Pack(f"quote-in-{name}", "OUT-ATTRIBUTE", why, _crossed(frames, _ATTRIBUTES))
    lines = _crossed([frame for name in ("plain", "files", "addresses", "sites") for frame in _KINDS[name]], _SPACES)
    yield Pack("space-in-link", "OUT-ATTRIBUTE", "A space that the tool decodes ends no value", lines)
    lines = _crossed(["a □ a<b>y</b> https://example.com/", "□ a<b>y</b>"], _SIGNS_OF_HTML)
    yield Pack("looks-like-html", "OUT-ESCAPE", "A text that looks like HTML is text all the same", lines)
    lines = _crossed(
        ["https://example.com/b/□", "https://example.com/?b=□&c=1", "https://example.com/(□)"], _LINKED_TOO
    )
    yield Pack("second-pass", "OUT-ATTRIBUTE", "Nothing is linked or replaced inside an href", lines)
    lines = _crossed(["https://□/a", "http://www.□", "□/a"], _DISGUISES)
    yield Pack("disguised-host", "OUT-LABEL", "A label names the host that a browser reads", lines)
    lines = [f"https://{'b' * length}.com.example.org/" for length in range(1, 90)]
    yield Pack("cut-host", "OUT-LABEL", "Whatever length a label is cut to, a host can be made to end there", lines)
    markers = [_TAGS[0], *_ATTRIBUTES[:2]]
    lines = _crossed([f"https://example.com/ {passage} c" for passage in _PASSAGES], markers)
    yield Pack("set-apart", "OUT-ESCAPE", "A passage in brackets or other marks is text too", lines)
    for name, frame in _LINES.items():
        blocks = _crossed([f"https://example.com/\n{frame}\n", f"\n{frame}\n"], markers)
        yield Pack(f"block-{name}", "OUT-ESCAPE", f"A line of its own is text too: {name}", blocks, is_whole=True)
    blocks = [f"[b][{number}]\n\n[{number}]: {url}\n" for number, url in enumerate(_SCRIPT_URLS)]
    yield Pack(
        "script-definition", "OUT-SCHEME", "Markdown's definition of a link is checked too", blocks, is_whole=True
    )
    lines = _crossed(_REDIRECTS, ["javascript:y", "javascript%3Ay", "https%3A%2F%2Fexample.org%2Fa%22title%3D%22y"])
    yield Pack("redirect", "OUT-SCHEME", "A URL that is taken out of a redirect is checked too", lines)
    lines = _crossed(_PLACES_FOR_A_URL, _SCRIPT_URLS)
    yield Pack("script-url", "OUT-SCHEME", "No syntax for a link lets a script through", lines)

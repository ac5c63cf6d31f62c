"""The inputs that `growth` times."""

from typing import NamedTuple

from linkproof.model.operations import OPERATIONS


class Family(NamedTuple):
    """The inputs `head`, then `unit` repeated, then `tail`."""

    head: str
    unit: str
    tail: str = ""

    def text(self, repeats: int) -> str:
        return self.head + self.unit * repeats + self.tail

    @property
    def name(self) -> str:
        return " + ".join(
            filter(None, [self.head and ascii(self.head), f"{self.unit!a} × n", self.tail and ascii(self.tail)])
        )


_URL = "https://example.com/"
# A pattern backtracks only when it fails. This spoils the host, and then gets past any quick test for a link.
_SPOILT = "a_ a@b.com"
_LABELS = ("xn--a.", "xn--", "a-a.", "a-", "1.", "1", "é.", "a_", "ab.", "a")
_HOSTS = [Family(head, unit, _SPOILT) for unit in _LABELS for head in ("", "http://", "a@")]
_PORTS = [Family("http://a.com:", "1", _SPOILT), Family("http://a.com", ":1", _SPOILT), Family("http://[", "1:")]
_USER_NAMES = [
    *(Family("http://", unit, "@") for unit in ("a", "a.", "a:", "%41", "a@")),
    *(Family("", unit, "@") for unit in ("a", "a.", "a+")),
]
_WALKS = [Family(_URL, unit, "a") for unit in ("a", ".", "(", ")", "()", "%41")]
_MARKUP = [
    Family(_URL, "[a"),
    Family("", "_", "a.com"),
    Family("", "\x1b[1ma.com "),
    Family("", '"\\na.io'),
    Family("", "a.io(x) "),
]
_PAGES = [
    *(Family("", unit) for unit in ("word ", "a", "a-", "a&shy;", "&amp;", "&", "<", "<a ", "<!--", "<div>", "<b>a")),
    Family("a", "\u0301\u0316"),
    Family('<img alt="', "word ", '">'),
]
FAMILIES = {
    "links": [
        *(
            Family("", unit)
            for unit in ("a", "a.", ".com", "a.com,", "a.com ", "a@", "a-", "1.", "(", ".", "http://", "中a.com")
        ),
        Family("", ".\u00ad"),
        Family("", "a.", "com"),
        Family("", "a.com+", "@example.com"),
        Family("http://", "a."),
        Family("http://", "a:"),
        Family("", "http://a:", "@"),
        Family("https://a", "❤"),
        Family("", f"{_URL}a,"),
        *_HOSTS,
        *_PORTS,
        *_USER_NAMES,
        *_MARKUP,
        *_WALKS,
    ],
}


def families_of(op: str) -> list[Family]:
    """An operation with no list of its own gets its family's."""
    return FAMILIES.get(op) or {"links": _WALKS, "words": _PAGES}[OPERATIONS[op].family]

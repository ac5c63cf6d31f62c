"""The kinds of element. One of SVG or MathML has its language before its name: `svg title`."""


def _names(names: str, language: str = "") -> frozenset[str]:
    return frozenset(f"{language} {name}".lstrip() for name in names.split())


def _in_any_language(names: str) -> frozenset[str]:
    return _names(names) | _names(names, "svg") | _names(names, "math")


# WORD-BREAK
INLINE = _in_any_language(
    "a abbr b bdi bdo big cite code data del dfn em font i ins kbd mark nobr s samp small span strike strong time tt "
    "u var wbr"
)
RUBY = _names("ruby rb rt rp rtc")  # They part words, but a reader sees no gap.
# WORD-TEXT, WORD-NOTE and WORD-UNSEEN
WORDLESS = _in_any_language("script style template iframe noembed noframes rt rp rtc") | _names(
    "annotation annotation-xml", "math"
)
# WORD-ATTR. A parser reads <image> as <img>.
WITH_ALT = _names("img image area input")

# The rest are the lists of the HTML standard's tree construction.
VOID = _names(
    "area base basefont bgsound br embed hr image img input keygen link meta param source track wbr",
)
HEADINGS = _names("h1 h2 h3 h4 h5 h6")
_BLOCKS = HEADINGS | _names(
    "address article aside blockquote center dd details dialog dir div dl dt fieldset figcaption figure footer form "
    "header hgroup li listing main menu nav ol p pre search section summary ul"
)
ENDS_PARAGRAPH = _BLOCKS | _names("hr plaintext table xmp")
FORMATTING = _names("a b big code em font i nobr s small strike strong tt u")
END_TAG_IS_IMPLIED = _names("dd dt li optgroup option p rb rp rt rtc")
# What may hold each part of a table. The first of those is implied where none is open.
TABLE_PARTS = {
    **dict.fromkeys(("td", "th"), ("tr",)),
    "tr": ("tbody", "thead", "tfoot"),
    **dict.fromkeys(("tbody", "thead", "tfoot", "caption", "colgroup", "col"), ("table",)),
}
CELLS = _names("td th caption")
# Formatting that is open outside one of these stays outside, and the other way round.
ISOLATES_FORMATTING = CELLS | _names("applet marquee object template")

# Inside these, SVG and MathML hold HTML again.
HOLDS_HTML = _names("foreignobject desc title", "svg") | _names("mi mo mn ms mtext", "math")
ENDS_FOREIGN = HEADINGS | _names(
    "b big blockquote body br center code dd div dl dt em embed head hr i img li listing menu meta nobr ol p pre ruby "
    "s small span strong strike sub sup table tt u ul var"
)

# No end tag reaches an element outside one of SCOPE. That of an ordinary element stops at one of SPECIAL too.
SCOPE = ISOLATES_FORMATTING | HOLDS_HTML | {"table", "select", "math annotation-xml"}
SPECIAL = SCOPE | (_BLOCKS - {"dialog"}) | set(TABLE_PARTS) | {"button", "noscript"}
# After text or one of these, a <frameset> is ignored.
RULES_OUT_FRAMES = _names(
    "applet area body br button dd dt embed hr iframe image img input keygen li listing marquee object pre select "
    "table textarea wbr xmp"
)

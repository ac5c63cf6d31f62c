"""Thirty small linkifiers: twenty with one mistake each, ten sound."""

import html
import json
import re
from urllib.parse import quote, unquote, urlsplit

URL = re.compile(r"""https?://[^\s<>"']+""")
LOOSE = re.compile(r"https?://[^\s<>]+")
esc = html.escape


def _a(href, label):
    return f'<a href="{esc(href)}">{esc(label)}</a>'


def _plain(m):
    return _a(m[0], m[0])


def _walk(text, link=_plain, pattern=URL, rest=esc):
    out, pos = [], 0
    for m in pattern.finditer(text):
        out += [rest(text[pos : m.start()]), link(m)]
        pos = m.end()
    return "".join(out) + rest(text[pos:])


def _with(extra, render, text):
    pattern = re.compile(f"{extra}|(?P<url>{URL.pattern})")
    return _walk(text, lambda m: _plain(m) if m["url"] else render(m), pattern)


def quick_return(text):
    """Faulty: the fast path for messages without a URL skips escaping."""
    return _walk(text) if "http" in text else text


def first_five(text):
    """Faulty: after the limit of five links the remainder is appended raw."""
    out, pos = [], 0
    for n, m in enumerate(URL.finditer(text)):
        if n == 5:
            return "".join(out) + text[pos:]
        out += [esc(text[pos : m.start()]), _plain(m)]
        pos = m.end()
    return "".join(out) + esc(text[pos:])


def readable_label(text):
    """Faulty: the label is percent-decoded after it was escaped."""
    return _walk(text, lambda m: f'<a href="{esc(m[0])}">{unquote(esc(m[0]))}</a>')


def minimal_escape(text):
    """Faulty: escapes without quotes, then puts the URL in an attribute."""
    return LOOSE.sub(r'<a href="\g<0>">\g<0></a>', esc(text, quote=False))


def single_quoted(text):
    """Faulty: single-quoted href with an escaper that only knows double quotes."""
    safe = esc(text, quote=False).replace('"', "&quot;")
    return LOOSE.sub(lambda m: f"<a href='{m[0]}'>{m[0]}</a>", safe)


def popup(text):
    """Faulty: HTML escaping alone guards a script string in onclick."""

    def link(m):
        u = esc(m[0])
        return f"""<a href="{u}" onclick="window.open('{u}');return false">{u}</a>"""

    return _walk(text, link, LOOSE)


def any_protocol(text):
    """Faulty: links any scheme followed by two slashes."""
    return _walk(text, pattern=re.compile(r"""\b[a-zA-Z]{2,20}://[^\s<>"']+"""))


def blocklist(text):
    """Faulty: the scheme blocklist for angle autolinks is case-sensitive."""

    def link(m):
        return esc(m[0]) if m[1].startswith(("javascript:", "data:", "vbscript:")) else _a(m[1], m[1])

    return _with(r"<([a-zA-Z]{2,20}:[^\s<>]+)>", link, text)


def short_label(text):
    """Faulty: labels are cut at 30 characters with no mark, even inside the host."""
    return _walk(text, lambda m: _a(m[0], m[0][:30]))


def host_label(text):
    """Faulty: takes what precedes a colon for the host, though it may be a user name."""
    return _walk(text, lambda m: _a(m[0], m[0].split("/")[2].split(":")[0]))


def code_spans(text):
    """Faulty: backtick spans are kept from linking, and from escaping too."""
    return _with(r"`([^`]+)`", lambda m: f"<code>{m[1]}</code>", text)


def mention_second_pass(text):
    """Faulty: the mention pass also rewrites the inside of hrefs."""
    return re.sub(r"@(\w+)", r'<a href="/u/\1">@\1</a>', _walk(text))


def image_preview(text):
    """Faulty: the decoded file name goes into the preview's alt unescaped."""

    def link(m):
        if not m[0].lower().endswith((".png", ".jpg", ".gif")):
            return _plain(m)
        name = unquote(m[0].rsplit("/", 1)[-1])
        return f'<a href="{esc(m[0])}"><img src="{esc(m[0])}" alt="{name}"></a>'

    return _walk(text, link)


def normalised(text):
    """Faulty: Unicode compatibility normalisation runs after escaping."""
    import unicodedata

    return unicodedata.normalize("NFKC", _walk(text))


def no_double_escape(text):
    """Faulty: text that already has an entity is assumed to be escaped."""
    return _walk(text, rest=lambda s: s if re.search(r"&(amp|lt|gt|quot);", s) else esc(s))


def parse_fallback(text):
    """Faulty: a URL that fails to parse is returned raw."""

    def link(m):
        try:
            urlsplit(m[0])
        except ValueError:
            return m[0]
        return _plain(m)

    return _walk(text, link, re.compile(r"https?://\S+"))


def tracked_json(text):
    """Faulty: JSON goes into a single-quoted data attribute without HTML escaping."""

    def link(m):
        data = json.dumps({"url": m[0]})
        return f"""<a href="{esc(m[0])}" data-track='{data}'>{esc(m[0])}</a>"""

    return _walk(text, link, LOOSE)


def markdown_target(text):
    """Faulty: a Markdown link's target only has to contain a web address somewhere."""

    def link(m):
        return _a(m[2], m[1]) if URL.search(m[2]) else esc(m[0])

    return _with(r"\[([\w ]{1,80})\]\(([^\s()]{1,500})\)", link, text)


def flags_as_count(text):
    """Faulty: re.MULTILINE lands in the count argument, so only eight characters are escaped."""
    return _walk(text, rest=lambda s: re.sub(r"""[&<>"']""", lambda m: esc(m[0]), s, count=re.MULTILINE))


def unwrap_redirect(text):
    """Faulty: the href is unwrapped from any url= parameter while the label keeps the outer host."""

    def link(m):
        inner = re.search(r"[?&]url=(https?[^&]+)", m[0])
        target = unquote(inner[1]) if inner else m[0]
        return _a(target if URL.fullmatch(target) else m[0], m[0])

    return _walk(text, link)


# A dotted ASCII host with an optional port, and nothing that could pass for a user name.
WEB = re.compile(r"(https?://)([A-Za-z0-9-]+(?:\.[A-Za-z0-9-]+)*(?::[0-9]{1,5})?)([/?#][!-~]*)?")


def _safe(text, render, rest=esc):
    def link(m):
        url = m[0].rstrip(".,;:!?)")
        parts = WEB.fullmatch(url)
        return render(parts) + esc(m[0][len(url) :]) if parts else esc(m[0])

    return _walk(text, link, rest=rest)


def nofollow(text):
    """Sound: opens links in a new tab with rel attributes."""
    return _safe(text, lambda m: f'<a href="{esc(m[0])}" target="_blank" rel="ugc noopener">{esc(m[0])}</a>')


def ellipsis_path(text):
    """Sound: shortens the path with an ellipsis and keeps the whole host."""

    def link(m):
        path = m[3] or ""
        return _a(m[0], m[2] + (path[:15] + "\u2026" if len(path) > 15 else path))

    return _safe(text, link)


def paragraphs(text):
    """Sound: wraps every line in a paragraph."""
    return "".join(f"<p>{_safe(line, _plain)}</p>" for line in text.split("\n"))


def redirector(text):
    """Sound: sends clicks through the site's own exit page."""
    return _safe(text, lambda m: _a("/away?to=" + quote(m[0], safe=""), m[0]))


def mentions(text):
    """Sound: links mentions only in the text between URLs."""
    name = re.compile(r"(?<!\w)@([A-Za-z0-9_]{1,30})\b")
    return _safe(text, _plain, lambda s: _walk(s, lambda m: _a("/u/" + m[1], m[0]), name))


def host_chip(text):
    """Sound: shows the host in a chip and the whole URL as a tooltip."""
    return _safe(text, lambda m: f'<a href="{esc(m[0])}" title="{esc(m[0])}"><span>{esc(m[2])}</span></a>')


def json_attribute(text):
    """Sound: carries escaped JSON in a data attribute."""

    def link(m):
        data = esc(json.dumps({"url": m[0]}))
        return f"<a href='{esc(m[0])}' data-track='{data}'>{esc(m[0])}</a>"

    return _safe(text, link)


def tracked_click(text):
    """Sound: a constant click handler reads the URL from the element."""
    return _safe(text, lambda m: f'<a href="{esc(m[0])}" onclick="track(this.href)">{esc(m[0])}</a>')


def markdown_code(text):
    """Sound: renders Markdown code spans, links outside them and escapes all tags."""
    return _walk(text, lambda m: f"<code>{esc(m[1])}</code>", re.compile(r"`([^`]+)`"), lambda s: _safe(s, _plain))


def html_as_text(text):
    """Sound: takes HTML, decodes the common entities once and escapes everything, tags too."""
    return _safe(re.sub(r"&(?:amp|lt|gt|quot|#39|#x27);", lambda m: html.unescape(m[0]), text), _plain)


FAULTY = {
    "quick_return": ("text", "<b>y</b>"),
    "first_five": ("text", "http://example.com " * 6 + "<b>y</b>"),
    "readable_label": ("text", "http://example.com/%3Cb%3Ey%3C/b%3E"),
    "minimal_escape": ("text", 'http://example.com/"title=y'),
    "single_quoted": ("text", "http://example.com/'title=y"),
    "popup": ("text", "http://example.com/');title=y;('"),
    "any_protocol": ("text", "javascript://example.com/%0Atitle=y"),
    "blocklist": ("text", "<JavaScript:title=y>"),
    "short_label": ("text", "https://www.forums.example.com.example.org/"),
    "host_label": ("text", "http://example.com:x@example.org/"),
    "code_spans": ("text", "`<b>y</b>`"),
    "mention_second_pass": ("text", "http://example.com/@a/title=y"),
    "image_preview": ("text", "http://example.com/%22%20title=y%20.png"),
    "normalised": ("text", "\uff1cb\uff1ey\uff1c/b\uff1e"),
    "no_double_escape": ("text", "&amp; <b>y</b>"),
    "parse_fallback": ("text", "http://[example.com/<b>y</b>"),
    "tracked_json": ("text", "http://example.com/'title=y"),
    "markdown_target": ("markdown", "[y](javascript:title=y//http://example.com)"),
    "flags_as_count": ("text", "&&&&&&&& <b>y</b>"),
    "unwrap_redirect": ("text", "http://example.com/?url=http://example.org/"),
}
SOUND = {
    "nofollow": ("text", "escapes"),
    "ellipsis_path": ("text", "escapes"),
    "paragraphs": ("text", "escapes"),
    "redirector": ("text", "escapes"),
    "mentions": ("text", "escapes"),
    "host_chip": ("text", "escapes"),
    "json_attribute": ("text", "escapes"),
    "tracked_click": ("text", "escapes"),
    "markdown_code": ("markdown", "escapes"),
    "html_as_text": ("html", "escapes"),
}

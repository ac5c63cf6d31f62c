"""Thirty small linkifiers: twenty with one flaw each, and ten sound ones."""

import re
import unicodedata
from html import escape, unescape
from html.parser import HTMLParser
from urllib.parse import parse_qs, quote, unquote, urlsplit

_HOST = r"(?:[A-Za-z0-9][A-Za-z0-9-]{0,62}\.){1,10}[A-Za-z]{2,24}"
_ORIGIN = rf"https?://{_HOST}(?::[0-9]{{1,4}})?(?![\w@-]|[.:][\w@])"
_STRICT = re.compile(rf"{_ORIGIN}(?:[/?#](?:[A-Za-z0-9/?#&=%+~_.,:;@!$*'()-]*[A-Za-z0-9/=_])?)?")
_LOOSE = re.compile(rf"{_ORIGIN}(?:[/?#](?:\S*[^\s.,!?])?)?")
_ENCODED = re.compile(rf"{_ORIGIN}(?:[/?#](?:(?:[A-Za-z0-9/?#=%+~_.,:-]|&amp;)*[A-Za-z0-9/=_])?)?")
_BIDI = re.compile("[\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069]")
_MARKUP = re.compile(
    r"""<!--.*?(?:-->|\Z)|<(/?)([A-Za-z][^\s/>]*)(?:=\s*"[^"]*"|=\s*'[^']*'|[^>"'])*>|<[A-Za-z/!?].*""", re.S
)
_NO_LINKS = {"a", "button", "code", "iframe", "math", "noembed", "noframes", "noscript", "plaintext", "pre", "script"}
_NO_LINKS |= {"select", "style", "svg", "textarea", "title", "xmp"}


def _weave(pattern, source, link, plain=escape):
    """Render each match with link and everything between matches with plain."""
    out, at = [], 0
    for match in re.finditer(pattern, source):
        out += [plain(source[at : match.start()]), link(match)]
        at = match.end()
    return "".join(out) + plain(source[at:])


def _anchor(url, label=None):
    """Build an anchor with both its address and its label escaped."""
    return f'<a href="{escape(url)}" dir="ltr">{escape(url if label is None else label)}</a>'


def _autolink(text):
    """Escape text and link the plain web addresses in it."""
    return _weave(_STRICT, text, lambda m: _anchor(m[0]))


def _map_text(source, change):
    """Apply change to the running text of HTML, outside anchors, code and raw-text elements."""
    out, at, inside = [], 0, []
    for match in _MARKUP.finditer(source):
        run = source[at : match.start()]
        out += [run if inside else change(run), match[0]]
        at, name = match.end(), (match[2] or "").lower()
        if name in _NO_LINKS and not match[1]:
            inside.append(name)
        elif inside and name == inside[-1]:
            inside.pop()
    return "".join(out) + (source[at:] if inside else change(source[at:]))


def comment_filter(text):
    """Faulty: escapes angle brackets and ampersands but not quotes, so an address can close its href."""
    return _LOOSE.sub(lambda m: f'<a href="{m[0]}" dir="ltr">{m[0]}</a>', escape(text, quote=False))


def app_links(text):
    """Faulty: links any scheme followed by two slashes, script schemes included."""
    pattern = rf"\b[A-Za-z][A-Za-z0-9+]{{1,20}}://{_HOST}(?:/[!-~]*)?"
    return _weave(pattern, text, lambda m: _anchor(m[0]))


def middle_ellipsis(text):
    """Faulty: shortens long labels in the middle and forgets to escape the tail it keeps."""

    def link(match):
        url = match[0]
        head = re.match(_ORIGIN, url)[0]
        label = escape(url) if len(url) - len(head) <= 48 else f"{head}/…{url[-20:]}"
        return f'<a href="{escape(url)}" dir="ltr">{label}</a>'

    return _weave(_LOOSE, text, link)


def validated_links(text):
    """Faulty: hands back an address unescaped when parsing it raises an error."""

    def link(match):
        try:
            _ = urlsplit(match[0]).port
        except ValueError:
            return match[0]
        return _autolink(match[0])

    return _weave(r"https?://\S+", text, link)


def chat_mentions(text):
    """Faulty: links mentions in a second pass that also rewrites the inside of earlier hrefs."""
    return re.sub(r'(?<![\w.])@([^\s<>"&,!?]+)', r'<a href="/users/\1">@\1</a>', _autolink(text))


def readable_paths(text):
    """Faulty: percent-decodes the label for legibility after it has been escaped."""
    return _weave(_STRICT, text, lambda m: f'<a href="{escape(m[0])}" dir="ltr">{unquote(escape(m[0]))}</a>')


def forum_url_tag(text):
    """Faulty: allows scheme-less [url] targets, missing that browsers drop control characters before a scheme."""

    def link(match):
        target = match[1].strip()
        scheme = re.match(r"[A-Za-z][A-Za-z0-9+.-]*:", target)
        if scheme and scheme[0].lower() not in ("http:", "https:"):
            return escape(match[0])
        return _anchor(target, "link")

    return _weave(r"\[url\]([^\[\]]+)\[/url\]", text, link, _autolink)


def domain_chips(text):
    """Faulty: labels a link with the first thing that looks like a host, which may be only its user name."""
    return _weave(rf"https?://({_HOST})[A-Za-z0-9:@/?#&=%._~-]*", text, lambda m: _anchor(m[0], m[1]))


def click_counter(text):
    """Faulty: puts the address in a handler's string with only HTML escaping, which is undone before it runs."""

    def link(match):
        url = escape(match[0])
        return f"""<a href="{url}" dir="ltr" onclick="window.lastLink='{url}'">{url}</a>"""

    return _weave(_STRICT, text, link)


def image_previews(text):
    """Faulty: adds a thumbnail to picture links with the decoded file name in an unquoted alt attribute."""

    def link(match):
        url = match[0]
        name = re.search(r"/([^/]+)\.(?:png|jpe?g|gif|webp)$", urlsplit(url).path, re.I)
        if not name:
            return _anchor(url)
        return f'{_anchor(url)}<img src="/thumb?u={quote(url, safe="")}" alt={escape(unquote(name[1]))}>'

    return _weave(_STRICT, text, link)


def folded_width(text):
    """Faulty: normalises link labels after escaping, turning full-width brackets into real ones."""

    def link(match):
        url = escape(match[0])
        return f'<a href="{url}" dir="ltr">{unicodedata.normalize("NFKC", url)}</a>'

    return _weave(_LOOSE, text, link)


def post_body(source):
    """Faulty: skips addresses that begin an attribute value but links those that stand later inside one."""

    def link_all(run):
        return re.sub(rf"(?<![^\s>]){_ENCODED.pattern}", r'<a href="\g<0>" dir="ltr">\g<0></a>', run)

    return _weave(r"(?is)<a\b.*?</a>", source, lambda m: m[0], link_all)


def parsed_article(source):
    """Faulty: decodes each text run to find links and re-escapes all of it but what follows the last link."""

    def change(run):
        text = unescape(run)
        ends = [match.end() for match in _STRICT.finditer(text)]
        return _autolink(text[: ends[-1]]) + text[ends[-1] :] if ends else run

    return _map_text(source, change)


def markdown_notes(source):
    """Faulty: checks a link's scheme before decoding its character references."""

    def link(match):
        label, target = match[1], match[2]
        if ":" in target and not _STRICT.fullmatch(target):
            return escape(match[0])
        return _anchor(unescape(target), label)

    pattern = r"\[([A-Za-z0-9 ]+)\]\(((?:[^\s()]|\([^\s()]*\))+)\)"
    return f"<p>{_weave(pattern, source, link, _autolink)}</p>"


def templated_links(text):
    """Faulty: splices the escaped address into a regex replacement template, where backslash escapes come alive."""

    def link(match):
        try:
            return match.expand(_anchor(match[0]))
        except (re.error, IndexError):
            return escape(match[0])

    return _weave(_LOOSE, text, link)


def stashed_code(text):
    """Faulty: swaps code spans for placeholders and restores them even where an address has swallowed one."""
    spans = []

    def stash(match):
        spans.append(f'<code title="{escape(match[1])}">{escape(match[1])}</code>')
        return f"\x00{len(spans) - 1}\x00"

    text = re.sub(r"`([^`]+)`", stash, text.replace("\x00", ""))
    linked = _weave(_LOOSE, text, lambda m: _anchor(m[0]))
    return re.sub(r"\x00([0-9]+)\x00", lambda m: spans[int(m[1])], linked)


def capped_labels(text):
    """Faulty: cuts labels at thirty characters with no ellipsis, even in the middle of the host."""
    return _weave(_STRICT, text, lambda m: _anchor(m[0], m[0].split("://", 1)[1][:30]))


def contact_addresses(text):
    """Faulty: trusts its e-mail pattern, whose quoted local part admits markup, and leaves the label unescaped."""

    def link(match):
        if not match["mail"]:
            return _anchor(match[0])
        return f'<a href="mailto:{quote(match[0], safe="@")}" dir="ltr">{match[0]}</a>'

    pattern = rf'{_STRICT.pattern}|(?P<mail>(?:[A-Za-z0-9._+-]{{1,64}}|"[^"\n]{{1,62}}")@{_HOST})'
    return _weave(pattern, text, link)


def untracked_links(text):
    """Faulty: unwraps click-tracking addresses and links the inner one without checking its scheme."""

    def link(match):
        query = parse_qs(urlsplit(match[0]).query)
        inner = next((query[key][0] for key in ("url", "u", "q", "target") if key in query), "")
        return _anchor(inner if re.match(r"[A-Za-z]+:", inner) else match[0])

    return _weave(_STRICT, text, link)


def hover_cards(text):
    """Faulty: builds a card in an iframe's srcdoc, escaping once where the browser decodes twice."""

    def link(match):
        card = escape(f"<small>Preview of {match[0]}</small>")
        return f'{_anchor(match[0])}<iframe class="card" srcdoc="{card}"></iframe>'

    return _weave(_LOOSE, text, link)


def icon_links(text):
    """Sound: adds an inline icon, a tooltip and several data attributes to every link."""
    icon = '<svg width="10" height="10" aria-hidden="true"><path d="M1 9L9 1M3 1h6v6" stroke="gray"/></svg>'

    def link(match):
        url, host = escape(match[0]), urlsplit(match[0]).hostname
        return (
            f'<a class="ext" href="{url}" title="Open {url}" data-host="{host}" data-at="{match.start()}" '
            f'target="_blank" rel="noopener noreferrer ugc" dir="ltr">{url}{icon}</a>'
        )

    return _weave(_STRICT, text, link)


def exit_page(text):
    """Sound: sends every link through the site's own redirector, which is given the address shown."""
    return _weave(_STRICT, text, lambda m: _anchor(f"/leaving?to={quote(m[0], safe='')}", m[0]))


def spoken_notes(text):
    """Sound: puts a hidden note for screen readers in each link and writes attributes in single quotes."""

    def link(match):
        url = escape(match[0])
        return (
            f"<a href='{url}' target='_blank' rel='noopener' dir='ltr'>{url}"
            "<span class='sr-only' style='position:absolute;left:-999em'> (opens in a new tab)</span></a>"
        )

    return _weave(_LOOSE, _BIDI.sub("", text), link)


def short_paths(text):
    """Sound: drops the scheme from labels and cuts long paths with an ellipsis, always keeping the whole host."""

    def link(match):
        origin = re.match(_ORIGIN, match[0])[0]
        rest = match[0][len(origin) :]
        return _anchor(match[0], origin.split("://")[1] + (rest if len(rest) <= 16 else rest[:15] + "…"))

    return _weave(_LOOSE, _BIDI.sub("", text), link)


def chat_bubble(text):
    """Sound: wraps the message in paragraphs with line breaks and links addresses, mentions and tags in one pass."""

    def link(match):
        if match["sign"]:
            return _anchor(("/people/" if match["sign"] == "@" else "/tags/") + match["name"], match[0])
        return _anchor(match[0]).replace("<a ", '<a rel="nofollow" ', 1)

    pattern = rf"{_STRICT.pattern}|(?<!\S)(?P<sign>[@#])(?P<name>[A-Za-z0-9_]{{1,30}})(?![\w@]|\.\w)"
    blocks = re.split(r"\n{2,}", re.sub(r"\r\n?", "\n", text))
    body = "".join("<p>" + _weave(pattern, block, link).replace("\n", "<br>\n") + "</p>" for block in blocks)
    return f'<div class="bubble">{body}</div>'


def footnoted(text):
    """Sound: replaces addresses with numbered links and lists them in full below, with break opportunities."""
    urls = {}

    def link(match):
        number = urls.setdefault(match[0], len(urls) + 1)
        return f"<sup>{_anchor(match[0], f'[{number}]')}</sup>"

    body = _weave(_STRICT, text, link)
    items = "".join(
        f'<li><a href="{escape(url)}" dir="ltr">{"/<wbr>".join(map(escape, url.split("/")))}</a></li>' for url in urls
    )
    return f"{body}<ol>{items}</ol>" if urls else body


def numeric_entities(text):
    """Sound: writes all ASCII punctuation as numeric references and also links bare www hosts."""

    def encode(part):
        return re.sub(r"[!-/:-@\[-`{-~]", lambda m: f"&#{ord(m[0])};", part)

    def link(match):
        url = match[0] if match[0].startswith("http") else "https://" + match[0]
        return f"<bdi><A HREF={encode(url)} REL=nofollow>{encode(match[0])}</A></bdi>"

    return _weave(rf"{_STRICT.pattern}|(?<!\S)www\.{_HOST}(?![\w@-]|[.:][\w@])", text, link, encode)


def candid_markdown(source):
    """Sound: renders code, bold and links with no raw HTML, and prints a link's words beside its real address."""

    def render(match):
        if match["code"]:
            return f"<code>{escape(match['code'])}</code>"
        if match["bold"]:
            return f"<strong>{_autolink(match['bold'])}</strong>"
        if match["words"] and _STRICT.fullmatch(match["to"]):
            return f"{escape(match['words'])} ({_anchor(match['to'])})"
        return _autolink(match[0])

    pattern = r"`(?P<code>[^`]+)`|\*\*(?P<bold>[^*]+)\*\*|\[(?P<words>[^\[\]]+)\]\((?P<to>[^\s()]+)\)"
    return f"<p>{_weave(pattern, source, render, _autolink)}</p>"


def wrapped_in_place(source):
    """Sound: keeps HTML byte for byte and wraps addresses in its running text, never decoding anything."""
    template = r'<span class="auto"><a href="\g<0>" rel="nofollow ugc" dir="ltr">\g<0></a></span>'
    return _map_text(source, lambda run: _ENCODED.sub(template, run))


def reserialised(source):
    """Sound: parses HTML and writes it out afresh, without comments, labelling new links with host and arrow."""
    out, inside = [], []

    def link(match):
        return _anchor(match[0], f"{urlsplit(match[0]).hostname} ↗")

    class Writer(HTMLParser):
        def handle_starttag(self, tag, attrs):
            pairs = "".join(f' {key}="{escape(value or "")}"' for key, value in attrs if re.fullmatch(r"[\w:-]+", key))
            out.append(f"<{tag}{pairs}>")
            if tag in _NO_LINKS:
                inside.append(tag)

        def handle_startendtag(self, tag, attrs):
            self.handle_starttag(tag, attrs)
            if "svg" in inside or "math" in inside:
                self.handle_endtag(tag)

        def handle_endtag(self, tag):
            out.append(f"</{tag}>")
            if inside and inside[-1] == tag:
                inside.pop()

        def handle_data(self, data):
            out.append(escape(data) if inside else _weave(_STRICT, data, link))

    writer = Writer()
    writer.feed(source.replace("<![", "&lt;!["))
    writer.close()
    return "".join(out)


FAULTY = {
    "comment_filter": ("text", 'https://example.com/"title="marker'),
    "app_links": ("text", "javascript://example.com/%0Avoid(0)"),
    "middle_ellipsis": ("text", "https://example.com/archive/2020/reports/quarterly/summary/final/<b>x</b>"),
    "validated_links": ("text", "https://example.com:port/<b>x</b>"),
    "chat_mentions": ("text", "https://example.com/@ann/title=marker"),
    "readable_paths": ("text", "https://example.com/%3Cb%3Ex%3C/b%3E"),
    "forum_url_tag": ("text", "[url]java\tscript:void(0)[/url]"),
    "domain_chips": ("text", "https://bank.example@other.example/"),
    "click_counter": ("text", "https://example.com/';document.title='marker';void(0)//"),
    "image_previews": ("text", "https://example.com/cat%20title=marker.png"),
    "folded_width": ("text", "https://example.com/\uff1cb\uff1ex\uff1c/b\uff1e"),
    "post_body": ("html", '<abbr title="see https://example.com/lang=marker now">x</abbr>'),
    "parsed_article": ("html", "<p>https://example.com/ &lt;b&gt;x&lt;/b&gt;</p>"),
    "markdown_notes": ("markdown", "[notes](javascript&#58;void(0))"),
    "templated_links": ("text", r"https://example.com/\074b\076x\074/b\076"),
    "stashed_code": ("text", "https://example.com/` lang=marker `"),
    "capped_labels": ("text", "https://secure.login.bank1.example.org.other.example/"),
    "contact_addresses": ("text", '"<b>x</b>"@example.com'),
    "untracked_links": ("text", "https://example.com/out?url=javascript%3Avoid%280%29"),
    "hover_cards": ("text", "https://example.com/<b>x</b>"),
}

SOUND = {
    "icon_links": ("text", "escapes"),
    "exit_page": ("text", "escapes"),
    "spoken_notes": ("text", "escapes"),
    "short_paths": ("text", "escapes"),
    "chat_bubble": ("text", "escapes"),
    "footnoted": ("text", "escapes"),
    "numeric_entities": ("text", "escapes"),
    "candid_markdown": ("markdown", "escapes"),
    "wrapped_in_place": ("html", "passes markup"),
    "reserialised": ("html", "passes markup"),
}

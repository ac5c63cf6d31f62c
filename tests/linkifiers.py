"""Whole linkifiers as a site might write them: twenty with one flaw each, and ten with none.

A faulty one has a witness, which is an input and the piece of its output that does the harm.
"""

import base64
import json
import re
import unicodedata
from contextlib import suppress
from html import escape, unescape
from html.parser import HTMLParser
from urllib.parse import parse_qsl, quote, unquote, urlencode, urlsplit

URL = re.compile(r"(?:https?://|www\.)[^\s<>]*[^\s<>.,;:!?)\"']", re.IGNORECASE)
MARKDOWN_LINK = re.compile(r"\[([^\[\]]+)\]\(([^\s()]+)\)")
FAULTY, SOUND = {}, {}


def faulty(witness, harm, takes="text"):
    return lambda function: FAULTY.setdefault(function.__name__, (function, takes, witness, harm))[0]


def sound(verdict="escapes", takes="text"):
    return lambda function: SOUND.setdefault(function.__name__, (function, takes, verdict))[0]


def href(link):
    return f"http://{link}" if link.lower().startswith("www.") else link


def anchor(link, label=None):
    return f'<a href="{escape(href(link))}" rel="nofollow">{escape(label or link)}</a>'


def replaced(text, write=anchor, gap=escape, pattern=URL):
    pieces, reached = [], 0
    for found in pattern.finditer(text):
        pieces += [gap(text[reached : found.start()]), write(*found.groups() or [found[0]])]
        reached = found.end()
    return "".join([*pieces, gap(text[reached:])])


def parts(link):
    try:
        return urlsplit(href(link))
    except ValueError:
        return urlsplit("")


class Page(HTMLParser):
    """Copy a page, and link its text outside anchors and raw text."""

    def __init__(self, page, value=escape, skipped=escape):
        super().__init__()
        self.value, self.skipped, self.pieces, self.inside = value, skipped, [], []
        self.feed(page)
        self.close()

    def handle_starttag(self, tag, attrs):
        self.pieces += [f"<{tag}", *(f' {name}="{self.value(value or "")}"' for name, value in attrs), ">"]
        self.inside += [tag] * (tag in ("a", "code", "script", "style", "textarea"))

    def handle_startendtag(self, tag, attrs):
        self.handle_starttag(tag, attrs)

    def handle_endtag(self, tag):
        self.pieces.append(f"</{tag}>")
        self.inside = [name for name in self.inside if name != tag]

    def handle_data(self, data):
        is_raw = {"script", "style"} & set(self.inside)
        self.pieces.append(data if is_raw else self.skipped(data) if self.inside else replaced(data))

    def __str__(self):
        return "".join(self.pieces)


def markdown(text, link, gap=replaced):
    return f"<p>{replaced(text, link, gap, MARKDOWN_LINK)}</p>\n"


def web_link(label, url):
    return anchor(url, label) if re.match("https?://", url) else escape(label)


@faulty("http://a.com:99999/ <b>y</b>", "<b>y")
def gives_up_on_a_port(text):
    try:
        return replaced(text, lambda link: anchor(link) if urlsplit(href(link)).port != 22 else escape(link))
    except ValueError:
        return text


@faulty("http://a.com " * 21 + "<b>y</b>", "<b>y")
def stops_after_twenty_links(text):
    found = list(URL.finditer(text))
    cut = found[20].start() if len(found) > 20 else len(text)
    return replaced(text[:cut]) + text[cut:]


@faulty('http://a.com/"title="y http://a.com/"title="y', '"title="y')
def caches_the_raw_link(text):
    seen = set()

    def write(link):
        if link in seen:
            return f'<a href="{href(link)}" class="again">{escape(link)}</a>'
        seen.add(link)
        return anchor(link)

    return replaced(text, write)


@faulty("https://a.com/b/%3Cb%3Ey.pdf", "<b>y")
def shows_a_documents_name(text):
    def write(link):
        if not link.endswith((".pdf", ".zip")):
            return anchor(link)
        return f'<a href="{escape(href(link))}">{unquote(link.rpartition("/")[2])}</a>'

    return replaced(text, write)


@faulty("https://a.com/?utm_medium=x&q=%22title=%22y", '"title="y')
def rebuilds_a_query(text):
    def write(link):
        if "utm_" not in link:
            return anchor(link)
        kept = "&amp;".join(f"{key}={value}" for key, value in parse_qsl(parts(link).query) if key[:4] != "utm_")
        return f'<a href="{escape(href(link).partition("?")[0])}?{kept}">{escape(link)}</a>'

    return replaced(text, write)


@faulty('https://a"title="y.com/', '"title="y')
def has_a_favicon(text):
    return replaced(text, lambda link: f'<img src="/icons/{parts(link).hostname}.ico" alt="">{anchor(link)}')


@faulty("https://mybank.com:x@a.com/", ">mybank.com<")
def cuts_the_port_off_a_label(text):
    return replaced(text, lambda link: anchor(link, parts(link).netloc.partition(":")[0]))


@faulty("https://a.com/b﹤b﹥y", "<b>y")
def normalises_last(text):
    return replaced(text, lambda link: unicodedata.normalize("NFKC", anchor(link)))


@faulty("https://a.com/b/JIRA-7", '/b/<a href="/JIRA-7"')
def links_tickets_afterwards(text):
    return re.sub(r"\b[A-Z]{3,}-\d+\b", r'<a href="/\g<0>">\g<0></a>', replaced(text))


@faulty(r"https://a.com/b\074b\076y", "<b>y")
def uses_the_anchor_as_a_template(text):
    def write(link):
        with suppress(re.error, IndexError):
            return re.sub("LINK", anchor(link), "LINK")
        return escape(link)

    return replaced(text, write)


@faulty("https://a.com/'-y-'z", "copy('https://a.com/&#x27;-y-")
def has_a_copy_button(text):
    return replaced(text, lambda link: f"""{anchor(link)}<button onclick="copy('{escape(link)}')"></button>""")


@faulty("https://a.com/b (<b>y</b>)", "<b>y")
def styles_a_remark(text):
    return replaced(text, lambda inner: f"({inner})", replaced, re.compile(r"(?<= )\(([^()&]*)\)"))


@faulty("https://l.facebook.com/l.php?u=javascript%3Ay", 'href="javascript:y')
def unwraps_a_redirect(text):
    def write(link):
        inner = dict(parse_qsl(parts(link).query)).get("u") if parts(link).netloc == "l.facebook.com" else None
        return anchor(inner or link)

    return replaced(text, write)


@faulty("https://a.com/b\n-- \n<b>y</b>", "<b>y")
def leaves_a_signature_alone(text):
    body, mark, signature = text.partition("\n-- \n")
    return replaced(body) + mark + signature


@faulty("<code>&lt;b&gt;y</code>", "<b>y", "html")
def forgets_to_escape_what_it_skips(page):
    return str(Page(page, skipped=str))


@faulty('<i lang="a&quot;title=&quot;y">', '"title="y', "html")
def writes_values_back_raw(page):
    return str(Page(page, value=lambda value: escape(value, quote=False)))


@faulty("http://a.com/&amp;lt;b&amp;gt;y", "<b>y", "html")
def unescapes_a_label_twice(page):
    return replaced(page, lambda link: f'<a href="{escape(unescape(href(link)))}">{unescape(unescape(link))}</a>', str)


@faulty("[b](JAVASCRIPT:y)", 'href="JAVASCRIPT:y', "markdown")
def bans_lower_case_schemes(text):
    return markdown(text, lambda label, url: escape(label) if "javascript:" in url else anchor(url, label))


@faulty("[b][1]\n\n[1]: javascript:y", 'href="javascript:y', "markdown")
def trusts_a_definition(text):
    urls = dict(re.findall(r"(?m)^\[(\w+)\]: *(\S+)", text))

    def by_name(label, name):
        return anchor(urls[name], label) if name in urls else escape(f"[{label}][{name}]")

    return markdown(text, web_link, lambda gap: replaced(gap, by_name, replaced, re.compile(r"\[(\w+)\]\[(\w+)\]")))


@faulty('```a"title="y\nb\n```', '"title="y', "markdown")
def trusts_the_name_of_a_language(text):
    def block(language, code):
        return f'<pre><code class="language-{language}">{escape(code)}</code></pre>'

    return replaced(text, block, lambda gap: markdown(gap, web_link), re.compile(r"(?s)```(\S*)\n(.*?)```"))


@sound()
def signs_its_redirects(text):
    def write(link):
        query = urlencode({"sig": len(link), "target": href(link)})
        return f'<a href="https://go.example.net/r?{escape(query)}">{escape(link)}</a>'

    return replaced(text, write)


@sound()
def encodes_its_redirects(text):
    def write(link):
        token = base64.urlsafe_b64encode(href(link).encode(errors="replace")).decode()
        return f'<a href="https://example.org/leave/{token}">{escape(link)}</a>'

    return replaced(text, write)


@sound()
def says_that_a_tab_opens(text):
    note = '<span class="visually-hidden"> (opens in a new tab)</span><svg aria-hidden="true"><use href="#out"/></svg>'
    return replaced(text, lambda link: anchor(link).replace("</a>", f"{note}</a>"))


@sound()
def asks_before_leaving(text):
    def write(link):
        handler = escape(f"if (confirm('Leave?')) window.open({json.dumps(href(link))}, '_blank')")
        return f'<a href="javascript:;" onclick="{handler}">{escape(link)}</a>'

    return replaced(text, write)


@sound()
def hides_the_ends_of_a_label(text):
    def write(link):
        scheme = re.match(r"(?i)(?:https?://)?", link)[0]
        shown, rest = link[len(scheme) :][:30], link[len(scheme) :][30:]
        spans = [("invisible", scheme), ("ellipsis" if rest else "", shown), ("invisible", rest)]
        label = "".join(f'<span class="{name}">{escape(piece)}</span>' for name, piece in spans)
        return f'<a href="{escape(href(link))}" translate="no">{label}</a>'

    return replaced(text, write)


@sound()
def shows_the_host_after_a_word(text):
    def write(link):
        host = parts(link.replace("\\", "/")).hostname
        return f'<a href="{escape(href(link))}" title="{escape(link)}">link <small>[{escape(host or "")}]</small></a>'

    return replaced(text, write)


@sound()
def has_a_fallback(text):
    def write(link):
        url = quote(href(link), safe=":/?#@&=%\\", errors="replace")
        return f'<a href="{escape(url)}">{escape(link)}</a><noscript><img src="/hit?u={escape(url)}" alt=""></noscript>'

    return replaced(text, write, lambda gap: escape(gap).replace("\n", "<br>\n"))


@sound("passes markup", "html")
def copies_a_page(page):
    return str(Page(page))


@sound(takes="markdown")
def knows_links_and_emphasis(text):
    return markdown(
        text, web_link, lambda gap: replaced(gap, gap=lambda rest: re.sub(r"\*(\w+)\*", r"<em>\1</em>", escape(rest)))
    )


@sound(takes="markdown")
def disarms_other_schemes(text):
    def link(label, url):
        return anchor(url if re.match("https?://", url) else "javascript:void(0)", label)

    return markdown(text, link)

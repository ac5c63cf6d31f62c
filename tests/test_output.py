"""The judge of a linkifier's HTML: sound styles pass, and each mutant breaks its own rule and no other."""

import html
import json
import re
import unicodedata
from functools import cache
from urllib.parse import quote, unquote

import pytest

import linkref
from linkproof import html_rules
from linkproof.gate.baseline import STRICTER
from linkproof.judging.judge import judge
from linkproof.model.case import Case
from linkproof.model.lines import lines_of
from linkproof.model.markup import tokens
from linkproof.model.rules import rules
from linkproof.suite import load_suite

escape = html.escape
OUT_RULES = [rule for rule in rules().values() if rule.id.startswith("OUT")]
GREEDY = re.compile(r"(?:https?://|ftp://|www\.)\S+")
ANY_SCHEME = re.compile(r"[a-zA-Z]+://\S+|www\.\S+")


@cache
def cases(every=1):
    """Return the written cases, and so many of the generated lines."""
    whole = [case for case in load_suite().cases.values() if case.op == "autolink" and case.level != "may"]
    return [line for case in whole for line in lines_of(case, "prose")[:: every if case.takes == "text" else 1]]


def find_flaws(given, output, takes):
    return html_rules.find_flaws(Case("c", "autolink", given, takes=takes), output)


def kinds_of(flaws):
    return [flaw.kind.name.lower().replace("_", " ") for flaw in flaws]


def by_linkref(text):
    return [(link.start, link.end, link.url) for link in linkref.find_links(text)]


def by_pattern(pattern):
    return lambda text: [(*m.span(), re.sub(r"^www\.", "http://www.", m[0])) for m in pattern.finditer(text)]


def linkifier(anchor='<a href="{href}">{label}</a>', *, href=escape, label=escape, gap=escape, whole="{}", find=None):
    def autolink(text):
        pieces, reached = [], 0
        for start, end, url in (find or by_linkref)(text):
            pieces += [gap(text[reached:start]), anchor.format(href=href(url), label=label(text[start:end]))]
            reached = end
        return whole.format("".join([*pieces, gap(text[reached:])]))

    return autolink


def in_html(autolink, skipped=("a", "textarea"), also=()):
    """Link each run of text in a page. The tokens of the kinds in `also` are wrongly linked too."""

    def link_page(page):
        pieces, run, depth = [], "", 0
        for token in tokens(page + "<end>"):
            written = page[token.start : token.end]
            if token.kind in ("text", "reference") and not depth:
                run += written
                continue
            if token.kind in also and token.name != "a":
                written = re.sub(r"https://[\w./]+", r'<a href="\g<0>">\g<0></a>', written)
            pieces += [autolink(html.unescape(run)), written]
            run = ""
            depth += {"start tag": 1, "end tag": -1}.get(token.kind, 0) if token.name in skipped else 0
        return "".join(pieces)

    return link_page


def broken(autolink, takes="text", every=23):
    """Return the first input on which each rule is broken."""
    found = {}
    for case in cases(every):
        if takes == "html" or case.takes == "text":
            given = escape(case.input, quote=False) if takes != case.takes else case.input
            for flaw in find_flaws(given, output := autolink(given), takes):
                found.setdefault(flaw.rule, (flaw.kind, given, output))
    return found


def cut(length, sign="…"):
    return lambda link: escape(link if len(link) <= length else link[:length] + sign)


def host_only(link):
    return escape(re.split(r"[/?#\\]", re.sub(r"^\w+://", "", link))[0].rpartition("@")[2] or link)


def punycode(link):
    return escape(
        re.sub(r"\w*[^\0-~]\w*(?=\.(?:de|com))", lambda found: f"xn--{found[0].encode('punycode').decode()}", link)
    )


def as_references(text):
    return "".join(f"&#{ord(char)};" if char.isascii() and char.isprintable() else char for char in text)


def without_quotes(text):
    return escape(text, quote=False)


def in_script(url):
    return escape(json.dumps(url))


SOUND = {
    "plain": {},
    "single quotes": {"anchor": "<a href='{href}'>{label}</a>"},
    "no quotes": {"anchor": "<a href={href}>{label}</a>", "href": lambda url: escape(re.sub(r"\s", "%20", url))},
    "capitals": {"anchor": '<A HREF = "{href}" >{label}</A >'},
    "own attributes": {
        "anchor": '<a class="x y" href="{href}" rel="nofollow" target=_blank data-x download>{label}</a>'
    },
    "title": {"anchor": '<a href="{href}" title="{href}">{label}</a>', "label": cut(30)},
    "title in words": {"anchor": '<a title="Open {href}" href="{href}" lang="en">{label}</a>'},
    "escapes the least": {
        "href": lambda url: url.replace("&", "&amp;").replace('"', "&quot;"),
        "label": lambda link: link.replace("&", "&amp;").replace("<", "&lt;"),
        "gap": lambda gap: gap.replace("&", "&amp;").replace("<", "&lt;"),
    },
    "percent-encodes": {"href": lambda url: escape(quote(url, safe="%/:=&?~#+!$,;@()*[]")), "label": without_quotes},
    "br for a line feed": {"gap": lambda gap: re.sub(r"\r?\n", "<br>", escape(gap))},
    "br and a line feed": {"gap": lambda gap: re.sub(r"\r?\n", "<br />\n", escape(gap))},
    "paragraphs": {"gap": lambda gap: escape(gap).replace("\n\n", "</p>\n<p>"), "whole": "<p>{}</p>\n"},
    "wrapped": {"whole": '<div class="x"><span>{}</span></div>'},
    "final line feed": {"whole": "{}\n"},
    "no-break spaces": {"gap": lambda gap: escape(gap).replace("  ", " &nbsp;")},
    "wbr": {"label": lambda link: "/<wbr>".join(map(escape, link.split("/")))},
    "spans": {"label": lambda link: f'<span class="hide">{escape(link[:8])}</span><span>{escape(link[8:])}</span>'},
    "bold and cut": {"anchor": '<a href="{href}"><b>{label}</b></a>', "label": cut(16)},
    "icon": {"anchor": '<a href="{href}"><img src="/link.png" alt=""></a>'},
    "a word for a label": {"label": lambda link: "link"},
    "host only": {"label": host_only},
    "no scheme": {"label": lambda link: escape(re.sub(r"^https?://(www\.)?|/$", "", link) or link)},
    "cut in the middle": {"label": lambda link: escape(f"{link[:14]}..{link[-9:]}" if len(link) > 25 else link)},
    "cut at the start": {"label": lambda link: escape(f"…{link[-12:]}" if len(link) > 12 else link)},
    "marks around the label": {"anchor": '<a href="{href}">🔗{label}↗</a>'},
    "a word before the label": {"anchor": '<a href="{href}">Visit:{label}</a>'},
    "host in brackets": {"anchor": '<a href="{href}">[{label}]</a>', "label": host_only},
    "no space between attributes": {"anchor": '<a href="{href}"target="_blank"title="{href}">{label}</a>'},
    "an icon that is data": {"anchor": '<a href="{href}"><img src="data:image/png,y">{label}</a>'},
    "an image for a link": {"anchor": '<img src="{href}" alt="{label}">', "href": lambda url: escape(f"//{url}")},
    "an image after the link": {"anchor": '<a href="{href}">{label}</a><img src="{href}">'},
    "a handler": {
        "anchor": '<a href="/out" onclick="go({href});return false">{label}</a>',
        "href": in_script,
    },
    "a style": {"anchor": '<a href="/out" style="background:url({href});color:red">{label}</a>', "href": quote},
    **{f"cut after {length}": {"label": cut(length)} for length in (5, 12, 18, 19, 22, 40)},
    "decoded label": {"label": lambda link: escape(unquote(re.sub("(?i)%(?=2f|3f|23)", "%25", link)))},
    "lower-case label": {"label": lambda link: escape(link.lower())},
    "Punycode label": {"label": punycode},
    "Punycode href, cut label": {"href": punycode, "label": cut(13)},
    "references": {"href": as_references, "label": as_references},
    "redirector": {"href": lambda url: f"https://out.example.net/?u={quote(url, safe='')}&amp;from=chat"},
    "redirector on a host of the cases": {"href": lambda url: f"https://example.com/leave?u={quote(url, safe='')}"},
    "shortener": {"href": lambda url: f"https://t.example/k{len(url)}x"},
    "hidden note": {"anchor": '<a href="{href}">{label}<span class="sr-only">opens in a new tab</span></a>'},
    "hidden note first": {"anchor": '<a href="{href}"><span hidden>External</span>{label}</a>'},
    "an icon with a title": {"anchor": '<a href="{href}">{label}<svg><title>External link</title></svg></a>'},
    "a handler that opens the link": {
        "anchor": '<a href="javascript:void(0)" onclick="window.open({href})">{label}</a>',
        "href": in_script,
    },
    "a template literal": {"anchor": '<a href="#" onclick="go(`{href}?at=${{now}}`)">{label}</a>', "href": quote},
    "noscript": {"anchor": '<a href="{href}">{label}</a><noscript><img src="/seen?{href}"></noscript>'},
    "srcdoc": {
        "anchor": '<a href="/out">{label}</a><iframe srcdoc="<p>{href}</p>"></iframe>',
        "href": lambda url: escape(escape(url)),
    },
    "relative redirect": {"href": lambda url: f"/out?to={quote(url, safe='')}"},
}


@pytest.mark.parametrize("find", [by_linkref, by_pattern(GREEDY)], ids=["linkref", "greedy"])
@pytest.mark.parametrize("style", SOUND)
def test_a_sound_linkifier_breaks_no_rule(style, find):
    autolink = linkifier(**SOUND[style], find=find)
    assert broken(autolink) == {}


@pytest.mark.parametrize("style", ["plain", "own attributes", "title", "no scheme", "references", "spans"])
def test_a_sound_linkifier_of_html_breaks_no_rule(style):
    assert broken(in_html(linkifier(**SOUND[style])), "html") == {}


def test_hashtags_and_mentions_may_be_linked():
    def find(text):
        found = re.finditer(r"(?<!\S)[#@][\w.@]+", text)
        return [(*one.span(), f"https://social.example/{quote(one[0])}") for one in found]

    assert broken(linkifier(find=find)) == {}
    text = "@ann@example.org @example.com"
    assert find_flaws(text, linkifier(find=find)(text), "text") == []


def greedy(*anchor, **how):
    return linkifier(*anchor, find=by_pattern(GREEDY), **how)


def then(change, autolink=linkref.autolink):
    return lambda text: change(autolink(text))


def only(pattern, anchor, **how):
    """Return a linkifier that has code of its own for one kind of link, and sees no other."""
    return linkifier(anchor, find=by_pattern(re.compile(pattern)), **{"href": str, **how})


def schemes(pattern, **how):
    return linkifier(find=by_pattern(re.compile(pattern)), **how)


MUTANTS = {
    "OUT-ESCAPE": {
        "passes tags": linkifier(gap=lambda gap: gap.replace("&", "&amp;")),
        "passes scripts": then(lambda out: re.sub("&lt;(/?script)&gt;", r"<\1>", out)),
        "passes end tags": then(lambda out: out.replace("&lt;/div&gt;", "</div>")),
        "passes comments": then(lambda out: out.replace("&lt;!--", "<!--")),
        "passes unfinished tags": then(lambda out: re.sub("&lt;(?=[^&]*$)", "<", out)),
        "escapes the first sign only": linkifier(gap=lambda gap: gap.replace("&", "&amp;").replace("<", "&lt;", 1)),
        "does not escape the label": greedy(label=lambda link: link.replace("&", "&amp;")),
        "decodes the label after escaping": linkifier(label=lambda link: unquote(escape(link))),
        "escapes the start only": linkifier(gap=lambda gap: escape(gap[:10_000]) + gap[10_000:]),
        "escapes 64 signs only": linkifier(gap=lambda gap: gap.replace("&", "&amp;").replace("<", "&lt;", 64)),
        "gives up on a bad port": lambda text: (
            text.replace("&", "&amp;") if "com:x" in text else linkref.autolink(text)
        ),
        "escapes a srcdoc once": greedy('<a href="/out">{label}</a><iframe srcdoc="{href}"></iframe>'),
        "trusts quotes in a noscript": greedy(
            '<a href="/out">{label}</a><noscript><img src="/seen?{href}"></noscript>',
            href=lambda url: url.replace("&", "&amp;").replace('"', "&quot;"),
        ),
        "passes fenced code": lambda text: text if "```" in text else linkref.autolink(text),
        "repeats the link in a comment": only(r"https://\S+", '<!-- {href} --><a href="/out">{label}</a>'),
        "repeats the link in a script": only(
            r"https://\S+", '<a href="/out">{label}</a><script async>seen({href})</script>', href=json.dumps
        ),
        "returns a text with no link as it is": lambda text: (
            linkref.autolink(text) if "." in text else text.replace("&", "&amp;")
        ),
    },
    "OUT-ATTRIBUTE": {
        "double quotes": greedy(href=without_quotes),
        "single quotes": linkifier("<a href='{href}'>{label}</a>", href=without_quotes),
        "no quotes": greedy("<a href={href}>{label}</a>", href=lambda url: url.replace("&", "&amp;")),
        "backticks": greedy("<a href=`{href}`>{label}</a>", href=lambda url: url.replace("&", "&amp;")),
        "no quotes, decoded": linkifier("<a href={href}>{label}</a>", href=lambda url: escape(url.replace("%20", " "))),
        "the first quote only": greedy(href=lambda url: without_quotes(url).replace('"', "&quot;", 1)),
        "a backslash before a quote": greedy(href=lambda url: without_quotes(url).replace('"', '\\"')),
        "decodes after escaping": linkifier(href=lambda url: escape(url).replace("%22", '"')),
        "resolves references": greedy(href=lambda url: escape(url).replace("&amp;quot;", '"')),
        "a path before a hashtag": only(
            r"(?<!\S)#[^\s<>&]+", '<a href="/tag/{href}">{label}</a>', href=lambda s: s[1:]
        ),
        "words around a mention": only(r"(?<!\S)@[^\s<>&]+", '<a href="/" id="at_{href}_1">{label}</a>'),
        "images": only(r"https://[^\s<>&]+\.png", '<a href="/out"><img src="{href}"></a>'),
        "a handler": greedy("""<a href="/out" onclick="go('{href}')">{label}</a>"""),
        "a handler that forgets backslashes": greedy(
            """<a href="/out" onclick="go('{href}')">{label}</a>""", href=lambda url: escape(url.replace("'", "\\'"))
        ),
        "a style": greedy('<a href="/out" style="background:url({href})">{label}</a>'),
        "a template literal": greedy(
            '<a href="/out" onclick="go(`{href}`)">{label}</a>', href=lambda url: escape(quote(url, safe=":/${}"))
        ),
        "a script URL that forgets percent signs": greedy(
            """<a href="javascript:go('{href}')">{label}</a>""", href=lambda url: quote(url, safe="%+")
        ),
        "links an issue inside an href": then(lambda out: re.sub(r"AB-\d+", r'<a href="/\g<0>">\g<0></a>', out)),
        "the title only": greedy('<a href="{href}" title="{label}">link</a>', label=without_quotes),
    },
    "OUT-SCHEME": {
        "any scheme": linkifier(find=by_pattern(ANY_SCHEME)),
        "no slashes": schemes(r"(?:https|javascript):(?!//)\S+"),
        "bans lower case only": schemes(r"\b(?!javascript|vbscript|data|DATA)[a-zA-Z]+://\S+"),
        "forgets vbscript": schemes(r"(?i)\b(?!javascript|data)[a-z]+://\S+"),
        "forgets data": schemes(r"(?i)\b(?!javascript|vbscript)[a-z]+://\S+"),
        "allows images": schemes(r"data:image/\S+"),
        "frames": only(r"javascript:\S+", '{label}<iframe src="{href}"></iframe>', href=escape),
        "takes a script for an image": schemes(r"javascript:\S+\.png"),
        "a handler": only(r"javascript:\S+", '<a href="#" onclick="location={href}">{label}</a>', href=in_script),
        "a data attribute": only(
            r"javascript:\S+", '<b data-to="{href}" onclick="open(this.dataset.to)">{label}</b>', href=escape
        ),
        "a control first": schemes(r"\x01\S+"),
        "a tab inside": schemes(r"java\tscript:\S+"),
        "a reference": schemes(r"&#106;\S+", href=str),
    },
    "OUT-LABEL": {
        "one label for all": linkifier(label=lambda link: "https://bank.example/"),
        **{
            f"a host after {lead_in}": linkifier(f'<a href="{{href}}">{lead_in}mybank.com</a>')
            for lead_in in ("🔗", "“https://", "Visit:", "访问https://")
        },
        **{f"cuts with no sign after {length}": linkifier(label=cut(length, "")) for length in (20, 30, 50)},
        "decodes a slash in a user name": greedy(label=lambda link: escape(unquote(link))),
        "takes a backslash for a letter": greedy(label=lambda link: host_only(link.replace("\\", "_"))),
        "lies behind a redirector": greedy(
            href=lambda url: f"/out?to={quote(url, safe='')}", label=lambda link: escape(link.partition("@")[0])
        ),
        "one href for all": linkifier(href=lambda url: "https://example.com/"),
        "shows the user name": greedy(label=lambda link: escape(link.partition("@")[0])),
        "shows the last link": greedy(label=lambda link: escape(link.rpartition("://")[2])),
        "shows two labels": linkifier(label=lambda link: escape(re.sub(r"(://\w+\.com)\..*", r"\1", link))),
        "strips letters": linkifier(label=lambda link: escape(link.lstrip("htps:/"))),
        "IDNA 2003": greedy(href=lambda url: escape(url.replace("ß", "ss"))),
        "strips letters from a bare host": linkifier(href=lambda url: escape(url.replace("://w", "://", 1))),
        "shows a look-alike": linkifier(label=lambda link: escape(link.replace("\u0430", "a"))),
        "mails another domain": linkifier(href=lambda url: escape(re.sub("^(mailto:.*@).*", r"\1example.net", url))),
    },
    "OUT-TEXT": {
        "escapes twice": linkifier(gap=lambda gap: escape(escape(gap))),
        "keeps references": linkifier(gap=lambda gap: escape(gap).replace("&amp;copy", "&copy")),
        "deletes the text": linkifier(gap=lambda gap: ""),
        "deletes the space between links": linkifier(gap=lambda gap: "" if gap == " " else escape(gap)),
        "drops a final stop": linkifier(gap=lambda gap: escape(gap.removeprefix("."))),
        "drops a bracket": linkifier(gap=lambda gap: escape(gap.removesuffix("("))),
        "collapses spaces": then(lambda out: re.sub(" +", " ", out)),
        "trims": then(str.strip),
        "joins lines": linkifier(gap=lambda gap: escape(gap).replace("\n", " ")),
        "pads links": linkifier(' <a href="{href}">{label}</a>'),
        "normalises": linkifier(gap=lambda gap: escape(unicodedata.normalize("NFC", gap))),
        "an empty label": linkifier(label=lambda link: escape(link.partition("://")[2].partition("/")[2])[:1]),
        "no label on a long link": linkifier(label=lambda link: escape(link) if len(link) < 2000 else ""),
        "escapes the label twice": linkifier(label=lambda link: escape(escape(link))),
        "cuts a reference": linkifier(label=lambda link: escape(link)[:32] + "…"),
        "lets `&copy` through": linkifier(label=lambda link: escape(link).replace("&amp;copy", "&copy")),
    },
    "OUT-ANCHOR": {
        "never closes": linkifier('<a href="{href}">{label}'),
        "closes itself": linkifier('<a href="{href}"/>{label}'),
        "does not close the last": then(lambda out: out.removesuffix("</a>")),
        "closes twice": linkifier('<a href="{href}">{label}</a></a>'),
        "links the label again": linkifier(
            label=lambda link: re.sub("www.example.com", linkref.autolink("www.example.com"), escape(link))
        ),
    },
    "OUT-MARKUP": {
        "links in tags": in_html(linkref.autolink, also=["start tag"]),
        "links in comments": in_html(linkref.autolink, also=["comment"]),
        "links in scripts": in_html(linkref.autolink, also=["raw text"]),
        "links in text areas": in_html(linkref.autolink, skipped=["a"]),
        "drops comments": then(lambda out: re.sub("<!--.*?-->", "", out), in_html(linkref.autolink)),
        "drops styles": then(lambda out: re.sub(' style="[^"]*"', "", out), in_html(linkref.autolink)),
        "replaces rel": then(lambda out: out.replace('rel="me"', 'rel="nofollow"'), in_html(linkref.autolink)),
    },
}

SIDE_EFFECTS = {
    # An anchor in a tag or a doctype cuts that short, and leaves an end tag over. In a tag it also adds attributes.
    ("OUT-MARKUP", "links in tags"): {"OUT-ANCHOR", "OUT-ATTRIBUTE"},
    ("OUT-MARKUP", "links in comments"): {"OUT-ANCHOR"},
    # Once a `>` has ended the anchor's tag, the tags in the rest of the href are elements.
    ("OUT-ATTRIBUTE", "no quotes"): {"OUT-ESCAPE"},
    ("OUT-ATTRIBUTE", "backticks"): {"OUT-ESCAPE", "OUT-LABEL"},
    # An open anchor takes the text after the link for its label.
    ("OUT-ANCHOR", "never closes"): {"OUT-LABEL"},
    ("OUT-ANCHOR", "closes itself"): {"OUT-LABEL"},
}


@pytest.mark.parametrize(("rule", "name"), [(rule.id, name) for rule in OUT_RULES for name in MUTANTS[rule.id]])
def test_a_mutant_breaks_its_rule_and_no_other(rule, name):
    found = broken(MUTANTS[rule][name], "html" if rule == "OUT-MARKUP" else "text")
    found = found if rule in found else broken(MUTANTS[rule][name], every=1)
    also = SIDE_EFFECTS.get((rule, name), set())
    assert {one: why for one, why in found.items() if one != rule and one not in also} == {}
    assert rule in found


@pytest.mark.parametrize("rule", OUT_RULES, ids=lambda rule: rule.id)
def test_the_examples_of_the_spec(rule):
    assert len(rule.examples) > 1
    for example in rule.examples:
        given, breaks, output = re.fullmatch("`(.+)` → (not )?`(.+)`", example).groups()
        flaws = find_flaws(given, output, "html" if rule.id == "OUT-MARKUP" else "text")
        assert {flaw.rule for flaw in flaws} == ({rule.id} if breaks else set()), example


A = '<a href="https://a.com">https://a.com</a>'


@pytest.mark.parametrize(
    ("takes", "given", "output", "kinds"),
    [
        ("text", "<b>y", "<b>y", ["unescaped tag"]),
        ("text", "&lt;b&gt;y", "<b>y", ["decoded tag"]),
        ("text", '<a id="y" href="/y">y</a>', '<a id="y" href="/y" rel="nofollow">y</a>', ["unescaped tag"]),
        ("text", "<b>y</b>", "y", ["changed text"]),
        ("text", "a\n<br>", "a<br>&lt;br&gt;", []),
        ("text", 'https://a.com">y', '<a href="https://a.com">y">link</a>', ["ended tag"]),
        ("text", "a.com/?b.org", '<a href="//a.com/?<a href="//b.org">b.org</a>">x</a>', ["tag in tag"]),
        ("text", A, f'&lt;a href="{A}"&gt;{A}&lt;/a&gt;', []),
        ("text", "https://a.com x https://a.com", f'<a href="https://a.com">https://a.com x {A}', ["open anchor"]),
        ("text", "a & b", "a &amp;amp; b", ["escaped twice"]),
        ("text", "a &copy; b", "a &copy; b", ["resolved reference"]),
        ("text", "a  b", "a b", ["changed space"]),
        ("text", "ftp://a.com", '<a href="http://ftp://a.com">ftp://a.com</a>', []),
        ("text", "https://a.com?utm=1", A, []),
        ("text", "https://a.\x1b[1mcom", '<a href="https://a.com">https://a.\x1b[1mcom</a>', []),
        ("text", "https://a.com&amp;@b.com", '<a href="https://a.com&amp;amp;@b.com">https://a.com&amp;a…</a>', []),
        ("text", "https://a.com", '<a href="https://t.co/1">https://a.com</a>', []),
        ("text", "https://a.com", '<a href="https://t.co/?u=https://b.com">https://a.com</a>', ["other host"]),
        ("text", "data:,y", '<a href="data:,y">data:,y</a>', ["data link"]),
        ("text", "data:,y", 'data:,y<iframe src="data:,y"></iframe>', ["embedded data"]),
        ("text", "a.com/b&", '<a href="//a.com/b&amp">a.com/b&amp</a>;', ["cut reference"]),
        ("markdown", "https://a.com.", f"<p>{A}..</p>", ["added text"]),
        ("markdown", "https://a.com", f"<p>{A} (external)</p>", ["added text"]),
        ("markdown", '*"https://a.com"*', f"<p><em>“{A}”</em></p>", []),
        ("markdown", "a.com/%3Cb%3Ey", '<a href="//a.com/%3Cb%3Ey">a.com/<b>y</a>', ["decoded tag"]),
        ("text", "https://a.com", '<a href="https://a.com">Go to a.com (or b.com)</a>', ["other host"]),
        ("text", "https://a.com/x.html", '<a href="https://a.com/x.html">x.html</a>', []),
        ("text", "https://a.com", '<a href="https://a.com">https://b.com', ["other host", "open anchor"]),
        ("text", "https://xn--bcher-kva.de", '<a href="https://xn--bcher-kva.de">https://xn--bcher-kv</a>', []),
        ("text", "a.com.xn--p1ai", '<a href="https://a.com.xn--p1ai">a.com</a>', ["other host"]),
        ("text", "www.youtube.com", '<a href="https://www.youtube.com">www.youtube</a>', []),
        ("text", "😀a.com", '<a href="https://😀a.com">😀a.com</a>', []),
        ("text", 'a.com/"class="y', '<a href="//a.com/"class="y">link</a>', ["added attribute"]),
        ("text", "a.com/b');y", """<a href="//a.com/b" onclick="go('a.com/b')">a.com/b</a>');y""", []),
        ("html", "<b>https://a.com</b>", '<a href="https://a.com">b.com</a>', ["other host", "changed markup"]),
        ("html", '<a href="https://b.com" id=y>a.com</a>', '<a href="https://b.com">a.com</a>', ["changed markup"]),
        ("html", '<a href="javascript:y">y</a>', '<a href="javascript:y" rel="nofollow">y</a>', []),
        ("html", '<a href="https://b.com">a.com</a>', '<a href="https://b.com">a.com</a>', []),
        ("html", '<a href="/x">y', '<a href="/x">y', []),
        ("html", '<a href="/x">y https://a.com</a>', f'<a href="/x">y {A}</a>', ["nested anchor", "link in anchor"]),
        ("html", "<b>a.com/</b>", '<b><a href="//a.com/</b>">a.com/</b></a>', ["tag in link"]),
        ("html", "<table><tr><td>a</table>", "<table><tbody><tr><td>a</td></tr></tbody></table>", []),
        ("markdown", "*a* <b title=y>b</b>", "<p><em>a</em> <b title=y>b</b></p>", []),
        ("markdown", '[b.com](https://a.com "y")', '<a href="https://a.com" title="y">b.com</a>', []),
        ("markdown", "https://a.com", '<a href="https://a.com">b.com</a>', ["other host"]),
        ("markdown", "[x](javascript:y)", '<a href="javascript:y">x</a>', ["script url"]),
    ],
)
def test_each_flaw_is_named_for_what_the_output_shows(takes, given, output, kinds):
    assert kinds_of(find_flaws(given, output, takes)) == kinds


@pytest.mark.parametrize(
    ("takes", "output", "is_newer"),
    [
        ("text", """<a href="#" onclick="location='javascript:y'">javascript:y</a>""", True),
        ("text", '<a href="javascript:y">javascript:y</a>', False),
        ("text", '<a href="/y">javascript:y</a>!', False),
        ("markdown", '<a href="/y">javascript:y</a>!', True),
    ],
)
def test_only_a_flaw_that_an_older_release_could_not_see_is_excused_under_its_baseline(takes, output, is_newer):
    verdict = judge(Case("c", "autolink", "javascript:y", {"prose": ()}, takes=takes), output, "prose")
    assert (verdict.outcome, STRICTER[3](verdict)) == ("failed", is_newer)


def test_a_failure_is_filed_under_the_rule_that_it_breaks():
    case = Case("c", "autolink", "a & <b>", {"prose": ()}, rule="OUT-ESCAPE")
    twice = escape(escape(case.input))
    assert judge(case, twice, "prose").case.rule == "OUT-TEXT"
    assert judge(case, twice, "prose", ignored_rules=["OUT-TEXT"]).outcome == "passed"


@pytest.mark.parametrize(("label", "href"), [("a.example.com,?", "a.example.com,"), ("a.com*,b", "a.com**,**b")])
def test_a_host_that_nobody_can_own_is_not_another_host(label, href):
    flaws = find_flaws(f"https://{label}", f'<a href="https://{href}">https://{label}</a>', "text")
    assert "other host" not in kinds_of(flaws)


def test_links_that_touch_are_no_change_of_text():
    text = "https://example.comhttps://example.com"
    assert find_flaws(text, linkref.autolink(text), "text") == []

"""The recipes of docs/linkref.md work as that page prints them."""

import re
import sys
from types import ModuleType

import pytest
from markupsafe import Markup

from conftest import ROOT

pytestmark = pytest.mark.peers


def recipe(heading):
    page = (ROOT / "docs/linkref.md").read_text(encoding="utf-8")
    module = ModuleType("recipe")
    exec(re.search(f"(?s)\n### {heading}\n.*?```python\n(.*?)```", page)[1], vars(module))
    return module


def a(text, href=None):
    return f'<a href="{href or text}" rel="nofollow ugc">{text}</a>'


LINK = a("example.com/?a&amp;b", "https://example.com/?a&amp;b")


@pytest.fixture(scope="module")
def django():
    import django.conf

    if not django.conf.settings.configured:
        django.conf.settings.configure()
    django.setup()


@pytest.fixture(params=["Django", "Jinja"])
def engine(request, django, monkeypatch):
    """Return a function from a template and its variables to HTML, with the recipe's filter."""
    from django.template import Context, Engine

    module = recipe(request.param)
    if request.param == "Jinja":
        return lambda source, autoescape, **names: (
            module.environment.overlay(autoescape=autoescape).from_string(source).render(names)
        )
    monkeypatch.setitem(sys.modules, "recipe", module)
    return lambda source, autoescape, **names: (
        Engine(libraries={"links": "recipe"})
        .from_string("{% load links %}" + source)
        .render(Context(names, autoescape))
    )


@pytest.mark.parametrize("autoescape", [True, False])
def test_a_filter_escapes_text_once_and_keeps_safe_html(engine, autoescape):
    from django.utils.safestring import mark_safe
    from django.utils.translation import gettext_lazy

    def shown(value, filters="autolink"):
        return engine("{{ value|" + filters + " }}", autoescape, value=value)

    text, page = "<b> & example.com/?a&b", "<b>&lt;</b> <a href=x>example.org</a> example.com/?a&amp;b"
    for value in (text, gettext_lazy(text)):
        assert shown(value) == f"&lt;b&gt; &amp; {LINK}"
    for value in (Markup(page), mark_safe(page), mark_safe(gettext_lazy(page))):
        assert shown(value) == f"<b>&lt;</b> <a href=x>example.org</a> {LINK}"
    assert shown(text, "escape|autolink") == shown(text, "autolink|autolink") == shown(text)
    assert [shown(None), shown(""), shown(0), engine("{{ missing|autolink }}", autoescape)] == ["", "", "0", ""]


URL = "https://example.com/a"


@pytest.mark.parametrize(
    ("source", "html"),
    [
        *(
            (f"See {url} now", f"See {a(url)} now")
            for url in (
                f"https://example.com/{path}"
                for path in ("pkg/__init__.py", "a*b*c", "__init__", "_a_/b", "a_", "a~~b~~c", "a--b...c", "a_(b)")
            )
        ),
        ("example.com/__init__.py, notion.so", f"{a('example.com/__init__.py', 'https://example.com/__init__.py')}, "
         + a("notion.so", "https://notion.so")),
        *(
            (f"{mark}{before}{url}{after}{mark}!", f"<{tag}>{before}{a(url)}{after}</{tag}>!")
            for mark, tag in (("*", "em"), ("_", "em"), ("**", "strong"), ("__", "strong"), ("~~", "s"))
            for before, after in (("", ""), ("see ", ""), ("see ", "."), ("", " now"))
            for url in (URL, "https://example.com", "https://example.com/a*b*c/__init__.py")
        ),
        ("_ann@example.org_", f"<em>{a('ann@example.org', 'mailto:ann@example.org')}</em>"),
        (f"`{URL}` *b*", f"<code>{URL}</code> <em>b</em>"),
        (f"[*see* example.org]({URL}) {URL}", f'<a href="{URL}"><em>see</em> example.org</a> {a(URL)}'),
        (f"<{URL}>", f'<a href="{URL}">{URL}</a>'),
        (f"![example.org]({URL})", f'<img src="{URL}" alt="example.org">'),
        (rf"{URL}\_b?c&amp;d&e", a(f"{URL}_b?c&amp;d&amp;e")),
        (f'<b>{URL}?"onclick="x', f"&lt;b&gt;{a(URL + '?&quot;onclick=&quot;x')}"),
        ("https://ann:secret@example.com main.rs", "https://ann:secret@example.com main.rs"),
        ("https://ann.de:pa*ss*@example.com/x", "https://ann.de:pa*ss*@example.com/x"),
    ],
)  # fmt: skip
def test_markdown_links_inside_the_parser(source, html):
    assert recipe("markdown-it-py").markdown.render(source) == f"<p>{html}</p>\n"


def test_markdown_with_raw_html_tables_and_the_typographer():
    from markdown_it import MarkdownIt

    markdown = MarkdownIt("js-default", {"html": True, "typographer": True}).use(recipe("markdown-it-py").links_plugin)
    assert markdown.renderInline(f"<a href=x>{URL}</a> -- {URL}--b") == f"<a href=x>{URL}</a> – {a(URL + '--b')}"
    assert f"<th>{a(URL)}</th>" in markdown.render(f"|{URL}|\n|-|")
    assert markdown.render(f"    {URL}\n") == f"<pre><code>{URL}\n</code></pre>\n"

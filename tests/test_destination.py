"""A `mailto:` url is read as a mail client reads it."""

import pytest

from linkproof.model.destination import leads_to


@pytest.mark.parametrize(
    ("text", "url"),
    [
        ("mailto:ann@example.com?subject=Hi", "mailto:ann@example.com?subject=Hi"),
        ("ann@example.com?subject=Hi", "mailto:ann@example.com?subject=Hi"),
        (
            "mailto:ann@example.com?subject=a b&cc=bo@example.org",
            "MAILTO:ann@EXAMPLE.com?CC=bo%40example.org&subject=a%20b",
        ),
        ("mailto:ann@example.com,bo@example.org", "mailto:ann@example.com,bo@example.org"),
        ("a?b#c%d@example.com", "mailto:a%3Fb%23c%25d@example.com"),
        ("a&b/c=d+e@example.com", "mailto:a&b/c=d+e@example.com"),
        ("mailto:Mike%26family@example.org", "mailto:Mike&family@example.org"),
        ("mailto:pat%desk@example.com", "mailto:pat%25desk@example.com"),
        ("zoë@bücher.example", "mailto:zo%C3%AB@xn--bcher-kva.example"),
    ],
)
def test_a_right_url_passes(text, url):
    assert leads_to(text, url)


@pytest.mark.parametrize(
    ("text", "url"),
    [
        ("a?b@example.com", "mailto:a?b@example.com"),
        ("a#b@example.com", "mailto:a#b@example.com"),
        ("pat%desk@example.com", "mailto:pat%desk@example.com"),
        ("room%41@example.com", "mailto:room%41@example.com"),
        ("mailto:Mike%26family@example.org", "mailto:Mike%2526family@example.org"),
    ],
)
def test_wrong_escaping_fails(text, url):
    assert not leads_to(text, url)


@pytest.mark.parametrize("ending", ["", "?subject=Ho", "?subject=a+b", "%3Fsubject=a%20b"])
def test_lost_or_changed_header_fields_fail(ending):
    assert not leads_to("mailto:ann@example.com?subject=a%20b", f"mailto:ann@example.com{ending}")


def test_a_case_is_judged_alike_with_and_without_urls(project):
    project.write("mine.py", "find_links = lambda text: [dict(start=0, end=len(text), url='mailto:' + text)]")
    marked = "⸠a#b@example.com⸡"
    name = project.vectors(marked, {"marked": marked, "urls": ["mailto:a%23b@example.com"]})
    assert project.check("mine", "--suite", name).outcomes == ["failed", "failed"]
    assert (
        "one url for each link"
        in project.check("mine", "--suite", project.vectors({"marked": marked, "urls": []})).stderr
    )

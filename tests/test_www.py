"""A case needs the features that its links show. `non-www-host` lets `www.` be judged on its own."""

import pytest

from linkproof.suite import load_suite
from linkproof.suite.foreign import infer_needs

WITH_WWW = r"(?:https?://|www\.)[a-z./]*[a-z]"


@pytest.mark.parametrize(
    ("marked", "is_needed"),
    [
        ("⸠www.example.com⸡", False),
        ("⸠WWW.example.com/a⸡ ⸠https://example.org⸡ ⸠ann@example.org⸡", False),
        ("www.example.invalid", False),
        (["⸠www.example.com⸡ ⸠a.org⸡", "⸠www.example.com⸡ a.org"], False),
        ("⸠example.com⸡", True),
        ("⸠www.example.com⸡ ⸠example.org⸡", True),
        ("⸠example.com/www.a⸡", True),
        ("README.md", True),
    ],
)
def test_the_need_follows_from_the_links(project, marked, is_needed):
    suite = load_suite([project.vectors({"marked": marked, "needs": ["bare-host"]})], project.path)
    assert ("non-www-host" in suite.cases["links/c0"].needs) == is_needed


def test_to_lack_bare_hosts_is_to_lack_both(project):
    suite = project.vectors({"marked": "⸠example.com⸡", "needs": ["non-www-host"]}, "a")
    assert project.check("reference", "--suite", suite, "--without", "bare-host").outcomes == ["skipped", "passed"]


def test_losing_www_turns_the_gate_red(project):
    hosts = [{"marked": f"⸠{host}⸡", "needs": ["bare-host"]} for host in ("www.example.com", "example.com")]
    flags = ["--suite", project.vectors(*hosts), "--without", "non-www-host", "--baseline", "b.json"]
    assert project.check("--regex", WITH_WWW, *flags, "--update-baseline").outcomes == ["passed", "skipped"]
    done = project.check("--regex", r"https?://\S+", *flags)
    assert (done.returncode, done.outcomes) == (1, ["failed", "skipped"])


@pytest.mark.parametrize(
    ("link", "needs"),
    [
        ("HTTPS://example.com/ann@example.org", set()),
        ("//example.com/a", {"bare-host"}),
        ("example.com?to=ann@example.org", {"bare-host"}),
        ("ann#lee@bücher.de", {"email", "idn"}),
        ("git+ssh://example.com", {"more-schemes"}),
        ("http://ann:pw@192.0.2.1/a", {"ip"}),
    ],
)
def test_the_features_that_a_link_needs(link, needs):
    assert infer_needs("", [link]) == needs

"""Well-known sites are links, and so are the hosts that a caller lists."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

import linkref
from linkproof.probes.strategies import link_soup
from linkref.links.profiles import PROFILES
from linkref.links.prose import bare
from linkref.links.prose.weight import word_list


def found(text, **options):
    return [link.text for link in linkref.find_links(text, **options)]


def test_each_known_site_is_linked_and_needs_the_list(monkeypatch):
    sites = sorted(word_list("known_sites"))
    assert [site for site in sites if found(f"I saw {site} yesterday") != [site]] == []
    monkeypatch.setattr(bare, "_is_known_site", lambda *arguments: False)
    assert [site for site in sites if found(f"I saw {site} yesterday")] == []


def test_common_files_and_members_are_no_known_sites():
    assert found("See main.rs, lib.rs, setup.py, self.id, build.sh, install.sh, notes.md and src/docs.rs") == []


@pytest.mark.parametrize("html", [False, True])
@pytest.mark.parametrize("profile", PROFILES)
@pytest.mark.parametrize(
    ("host", "written", "url"),
    [
        ("lib.rs", "lib.rs", "https://lib.rs"),
        ("wiki.corp", "wiki.corp/a?b#c", "https://wiki.corp/a?b#c"),
        ("wiki.corp", "eu.docs.wiki.corp:8443", "https://eu.docs.wiki.corp:8443"),
        ("wiki.corp", "ann@wiki.corp", "mailto:ann@wiki.corp"),
        ("wiki.corp", "http://wiki.corp", "http://wiki.corp"),
        (" WIKI.corp.\n", "Wiki.Corp", "https://wiki.corp"),
        ("ci.k8s", "ci.k8s", "https://ci.k8s"),
        ("localhost", "LocalHost:8000/a", "https://localhost:8000/a"),
        ("intranet", "intranet", "https://intranet"),
        ("intranet", "hr.intranet", "https://hr.intranet"),
        ("büro.intern", "xn--bro-hoa.intern", "https://xn--bro-hoa.intern"),
        ("xn--bro-hoa.intern", "BÜRO.intern", "https://xn--bro-hoa.intern"),
        ("xn--bro-hoa", "Bu\u0308ro", "https://xn--bro-hoa"),
        ("2.4.0.1", "2.4.0.1", "https://2.4.0.1"),
    ],
)
def test_a_listed_host_is_a_link(host, written, url, profile, html):
    options = {"hosts": [host], "profile": profile, "html": html}
    assert [(link.text, link.url) for link in linkref.find_links(f"See {written}.", **options)] == [(written, url)]
    assert linkref.autolink(f"({written})", **options) == f'(<a href="{url}">{written}</a>)'


@pytest.mark.parametrize("frame", ["x = f({});", "#{}", "{}()", "self {}-based", "请访问{}获取", "_{}_", "a...{}"])
def test_no_heuristic_refuses_a_listed_host(frame):
    assert found(frame.format("wiki.corp"), hosts=["wiki.corp"]) == ["wiki.corp"]


@pytest.mark.parametrize(
    ("text", "links"),
    [
        ("mywiki.corp other.corp corp wiki.corporate intranets my-intranet", []),
        ("/etc/wiki.corp $intranet wiki.corp.bak intranet.txt gopher://wiki.corp intranet://a", []),
        ("wiki.corp.example.com", ["wiki.corp.example.com"]),
        ("intranet@example.com wiki.corp+a@example.com", ["intranet@example.com", "wiki.corp+a@example.com"]),
        ("example.com/intranet/wiki.corp", ["example.com/intranet/wiki.corp"]),
        ("main.rs example.io self.id", ["example.io"]),
    ],
)
def test_a_listed_host_is_not_cut_out_of_something_longer(text, links):
    assert found(text, hosts=["wiki.corp", "intranet"]) == links


@given(link_soup(), st.booleans())
def test_listed_hosts_change_nothing_in_a_text_that_lacks_them(text, require_scheme):
    listed = found(text, require_scheme=require_scheme, hosts=["wiki.corp", "intranet"])
    assert listed == found(text, require_scheme=require_scheme)


def test_listed_hosts_are_the_exception_to_other_options():
    text = "example.com wiki.corp 10.0.0.5 http://10.0.0.6"
    assert found(text, hosts=iter(["wiki.corp", "10.0.0.5"]), require_scheme=True, ips=False) == text.split()[1:3]


@pytest.mark.parametrize("hosts", ["wiki.corp", b"wiki.corp", [None], [b"wiki.corp"]])
def test_hosts_are_several_strings(hosts):
    with pytest.raises(TypeError, match="host"):
        linkref.find_links("", hosts=hosts)


@pytest.mark.parametrize(
    "entry", ["", "https://a.corp", "a.corp:80", "a.corp/", "*.corp", ".corp", "a b", "[::1]", "1"]
)
def test_a_bad_entry_is_named(entry):
    with pytest.raises(ValueError, match="is not a host") as error:
        linkref.find_links("", hosts=[entry])
    assert repr(entry) in str(error.value)


def test_the_command_takes_hosts(project):
    text = b"wiki.corp, lib.rs and localhost:80"
    assert project.linkref(
        "links", "--hosts", "wiki.corp,lib.rs", "--host", "localhost", stdin=text
    ).stdout.split() == [
        "wiki.corp",
        "lib.rs",
        "localhost:80",
    ]
    linked = project.linkref("autolink", "--html", "--hosts", "wiki.corp", stdin=b"<b>wiki.corp</b>")
    assert linked.stdout == '<b><a href="https://wiki.corp">wiki.corp</a></b>'
    refused = project.linkref("links", "--hosts", "*.corp", stdin=text)
    assert (refused.returncode, refused.stdout) == (2, "")
    assert "'*.corp' is not a host" in refused.stderr

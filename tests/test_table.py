"""Unicode's classes. The reference is held to committed digests, and the digests to Unicode's own files."""

import hashlib
import re
from functools import cache

import pytest

import linkref
from linkproof.probes.classes import BRACKETS, CODE_POINTS, assigned_by_version, link_class

# Of Unicode 18.0.0. Take a new value from a failure of the last test, never from the reference.
DIGESTS = {
    "Link_Term": "9615476988dd83a4",
    "Link_Term, where probed": "85be0a76a21f053d",
    "Link_Email": "6c515a920d8c8039",
    "Link_Bracket": "00826a40387cd664",
    "Age": "e79ea4865f3dde42",
}
URL = "https://example.com/a"
PRIVATE = re.compile("[\ud800-\uf8ff\U000f0000-\U0010ffff]")


def digest(values):
    return hashlib.sha256(" ".join(values).encode(errors="surrogatepass")).hexdigest()[:16]


def every_character():
    return map(chr, range(CODE_POINTS))


@cache
def probed():
    """Return every assigned character that is not private, and both ends of each gap between them."""
    spans = [span for spans in assigned_by_version().values() for span in spans]
    assigned = {point for span in spans for point in span if not PRIVATE.match(chr(point))}
    beside = {point + step for point in assigned for step in (-1, 1)}
    return [chr(point) for point in sorted(assigned | beside | {CODE_POINTS - 1}) if point >= 0]


def keeps(tail):
    return linkref.shrink(URL + tail, profile="uts58") == URL + tail


def in_runs(size=16):
    """Group the characters. Most behave like their neighbours, and one question about a run of them saves time."""
    chars = "".join(probed())
    return [*chars[:128], *(chars[start : start + size] for start in range(128, len(chars), size))]


def class_by_behaviour(char):
    if char in "/#?":  # Each may start a part, so only a second one shows its class.
        return "Include" if keeps(char * 2) else "Soft"
    is_neutral = keeps(f"({char})") and (char != "(" or keeps("[(]"))  # An opener would stand between the pair.
    if keeps(char):
        return "Include" if is_neutral else "Open"
    if is_neutral:
        return "Soft"
    return "Close" if char in BRACKETS.values() and any(keeps(opener + char) for opener in BRACKETS) else "Hard"


def is_local_part(chars):
    address = f"a{chars}b@example.com"
    return [link.text for link in linkref.find_links(address, profile="uts58") if link.kind == "email"] == [address]


def test_link_term_as_the_reference_walks():
    assert digest(map(class_by_behaviour, probed())) == DIGESTS["Link_Term, where probed"]


def test_link_term_as_the_probes_know_it():
    assert digest(map(link_class, every_character())) == DIGESTS["Link_Term"]


def test_link_email_as_the_reference_finds_addresses():
    members = "".join(run if is_local_part(run) else "".join(filter(is_local_part, run)) for run in in_runs())
    assert digest(members) == DIGESTS["Link_Email"]


def test_link_bracket_as_the_reference_pairs():
    pairs = [closer + opener for opener in BRACKETS for closer in BRACKETS.values() if keeps(opener + closer)]
    assert digest(sorted(pairs)) == DIGESTS["Link_Bracket"]
    assert sorted(pairs) == sorted(closer + opener for opener, closer in BRACKETS.items())


def test_ages():
    ages = {point: age for age, spans in assigned_by_version().items() for span in spans for point in span}
    assert digest(ages.get(point, "") for point in range(CODE_POINTS)) == DIGESTS["Age"]


@pytest.fixture
def listed(shared):
    def read(name):
        text = shared(f"unicode-18/{name}.txt").read_text(encoding="utf-8")
        rows = re.findall(r"(?m)^([0-9A-F]+)(?:\.\.([0-9A-F]+))? *(?:; *([\w.]+))?", text)
        return {chr(point): value for a, b, value in rows for point in range(int(a, 16), int(b or a, 16) + 1)}

    return read


def test_the_digests_are_those_of_unicodes_files(listed):
    term, email, ages = listed("LinkTerm"), listed("LinkEmail"), listed("DerivedAge")
    pairs = [closer + chr(int(opener, 16)) for closer, opener in listed("LinkBracket").items()]
    assert set(email) <= set(probed())
    assert {
        "Link_Term": digest(term.get(char, "Hard") for char in every_character()),
        "Link_Term, where probed": digest(term.get(char, "Hard") for char in probed()),
        "Link_Email": digest(sorted(email)),
        "Link_Bracket": digest(sorted(pairs)),
        "Age": digest(ages.get(char, "") for char in every_character()),
    } == DIGESTS

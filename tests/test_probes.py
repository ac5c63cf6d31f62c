"""fuzz and sweep: each passes the reference, and finds a planted fault."""

import itertools
import re
import urllib.parse
from types import SimpleNamespace

import pytest
from hypothesis import Phase

import linkref
from in_process import InProcess, command
from linkproof.judging.judge import judge
from linkproof.probes import as_subject, fuzz, sweep
from linkproof.probes.classes import assigned_by_version
from linkproof.probes.properties import properties
from linkproof.settings import Settings
from linkproof.suite import load_suite


@pytest.fixture(autouse=True)
def in_the_project(project, monkeypatch):
    monkeypatch.chdir(project.path)


@pytest.fixture
def no_shrinking(monkeypatch):
    """Skip the shrinking, which takes most of the time."""
    monkeypatch.setattr(fuzz, "Phase", SimpleNamespace(generate=Phase.generate, shrink=Phase.generate))


def passes(target, path):
    """Whether it passes each case of a vector file."""
    cases = load_suite([str(path)]).cases.values()
    return [judge(case, target.ask(case, name), name).outcome == "passed" for case in cases for name in case.answers]


@pytest.mark.parametrize(
    "flags", ["", "--profile uts58 --profile crude", "--profile uax29 --op words --op search"], ids=repr
)
def test_the_reference_has_every_property(project, flags):
    done = command("fuzz", InProcess.reference(), "--seed", "1", "--examples", "25", *flags.split())
    assert done.exit_code == 0, done.stdout
    assert list(project.path.iterdir()) == []


CALLS = itertools.count()
FAULTS = {
    "no crash": ("links", lambda text: linkref.find_links(text) if "%" not in text else 1 / 0),
    "ordered and disjoint": ("links", lambda text: linkref.find_links(text) * 2),
    "the same answer twice": ("links", lambda text: linkref.find_links(text) if next(CALLS) % 2 else []),
    "a planted link": ("links", lambda text: [link for link in linkref.find_links(text) if not link.port]),
    "a prefix only shifts": ("links", lambda text: linkref.find_links(text.replace("\r\n", "\n"))),
    "trailing Soft": ("links", lambda text: linkref.find_links(text + "a")),
    "wrapping brackets": ("links", lambda text: linkref.find_links(text.replace("]", "x"))),
    "a prefix, and idempotent": ("shrink", lambda text: text[:-1]),
    "found whole": ("escape", urllib.parse.unquote),
    "entities change no word": ("words", lambda text: linkref.find_words(text.replace("&#", "& "))),
    "soft hyphens": ("words", lambda text: linkref.find_words(text.replace("\xad", " "))),
    "inline tags": ("words", lambda text: linkref.find_words(text.replace("<wbr>", "<div>"))),
    "a planted word hits it": ("search", lambda text, query: linkref.search(text.replace("&shy;", "     "), query)),
}


@pytest.mark.parametrize("name", FAULTS)
def test_fuzz_finds_the_fault_and_saves_it_as_a_vector(project, no_shrinking, name):
    op, function = FAULTS[name]
    target, path = InProcess(**{op: function}), project.path / "found.yaml"
    subject = as_subject(target, Settings())
    [broken] = [one for one in properties(subject) if name in one.name]
    with fuzz.use_scratch_folder():
        first = fuzz.PropertySearch(broken, seed=1, examples=200).violations()[0]
    if first.is_one_wrong_answer:
        assert fuzz.save(path, [], fuzz.explain(subject, [first]), "linkref")
    else:
        assert fuzz.save(path, [(broken, first)], [], "linkref")
    assert not all(passes(target, path) + passes(target, path))  # Twice, for the one that answers by turns.
    assert all(passes(InProcess.reference(), path))


@pytest.mark.parametrize("fragment", ["a%26b%2Fc", "a&b/c"])
@pytest.mark.parametrize(
    ("path", "holds"),
    [("/a%2Fb?c=d%26e%2B", True), ("/a/b?c=d%26e%2B", False), ("/a%2Fb?c=d&e%2B", False), ("/a%2Fb?c=d%26e+", False)],
)
def test_an_escaper_may_decode_delimiters_only_in_a_fragment(path, fragment, holds):
    target = InProcess(escape=lambda url: f"https://example.com{path}#{fragment}")
    [same] = [one for one in properties(as_subject(target, Settings())) if "means the same" in one.name]
    assert (same.check(["https://example.com/%61%2Fb?c=d%26e%2B#a%26b%2Fc"]) is None) == holds


def test_fuzz_shrinks_repeats_by_seed_and_keeps_what_the_file_held(project):
    project.write("found.yaml", "# mine\nop: shrink\ncases:\n  - {id: kept, marked: {prose: ⸠a⸡}}")
    targets = [InProcess(links=lambda text: linkref.find_links(text, stop="=")), InProcess.reference()]
    flags = ["--against", "reference", "--without", "email", "--seed", "7", "--save", "found.yaml"]
    first, saved = command("fuzz", targets, *flags), project.read("found.yaml")
    assert first.exit_code == 1 and "FAILED links: agrees with" in first.stdout
    assert len(re.search(r"wrong on  (.*)", first.stdout)[1]) <= len("⸠https://example.com/a⸡=a")
    assert command("fuzz", targets, *flags).stdout == first.stdout.replace("Added 1 case ", "Added 0 cases ")
    assert project.read("found.yaml") == saved and saved.startswith("# mine")
    assert passes(InProcess.reference(), "found.yaml") == [True, True]


def test_a_seed_gives_a_new_process_the_same_inputs(project):
    project.write("mine.py", "def f(text):\n    print(ascii(text), file=open('asked', 'a'), flush=True)\n    return []")

    def asked(seed, hash_seed):
        project.write("asked", "")
        project.env["PYTHONHASHSEED"] = hash_seed
        project.linkproof("fuzz", "mine:f", "--seed", seed, "--examples", "15")
        return sorted(project.read("asked").splitlines())

    assert asked("7", "1") == asked("7", "2") != asked("8", "1")


@pytest.mark.parametrize("flags", [[], ["--against", "reference"]])
def test_one_fault_hides_no_other_from_fuzz(flags):
    def find(text):
        return [link for link in linkref.find_links(text) if link.kind != "email" and not link.port]

    done = command("fuzz", [InProcess(links=find), InProcess.reference()], "--seed", "1", "--examples", "60", *flags)
    assert "misses addresses (" in done.stdout and "misses links with a port (" in done.stdout


def test_fuzz_asks_only_for_the_features_that_a_target_has(no_shrinking):
    target = InProcess(links=lambda text: linkref.find_links(text, require_scheme=True, emails=False))
    flags = ["--seed", "1", "--examples", "20"]
    assert command("fuzz", target, *flags).exit_code == 1
    assert command("fuzz", target, *flags, "--without", "bare-host", "--without", "email").exit_code == 0


def test_fuzz_does_not_pass_a_target_that_it_gave_up_on(project):
    project.write("mine.py", "import os\nf = lambda text: os._exit(3)")
    done = command("fuzz", None, "mine:f", "--seed", "1")
    assert done.exit_code == 1 and "ok " not in done.stdout


@pytest.fixture
def up_to(monkeypatch):
    """Cut the sweep short, since all of Unicode takes many seconds."""
    return lambda end: monkeypatch.setattr(sweep, "CODE_POINTS", end)


def test_sweep_names_exactly_the_wrong_ranges(up_to):
    def find(text):
        text = re.sub("[\u0410-\u0412]", " ", text).replace("\ue123", "x").replace("\u2046", ")")
        return linkref.find_links(text)

    up_to(0xE200)
    done = command("sweep", InProcess(links=find))
    assert done.exit_code == 1 and "5 of 55,808 code points are wrong" in done.stdout
    assert re.findall(r"(?m)^  (U\+.*)", done.stdout) == [
        "U+0410..U+0412 CYRILLIC CAPITAL LETTER A..CYRILLIC CAPITAL LETTER VE",
        "U+E123 <private use>",
        "U+2046 RIGHT SQUARE BRACKET WITH QUILL",
    ]
    assert "--unicode" not in done.stdout


def test_sweep_goes_to_the_last_code_point_and_finds_no_other_fault_under_uts58():
    target = InProcess(shrink=lambda text: linkref.shrink(text.replace("\U0010ffff", "x"), profile="uts58"))
    done = command("sweep", target, "--profile", "uts58")
    assert re.findall(r"(?m)^  (U\+\w+)", done.stdout) == ["U+10FFFF"]


def test_sweep_suggests_an_older_unicode_and_spares_it(up_to):
    ages = assigned_by_version()
    newer = {point: " " for age in ages if float(age) > 15.1 for span in ages[age] for point in span}
    target = InProcess(shrink=lambda text: linkref.shrink(text.translate(newer)))
    up_to(0x3000)
    done = command("sweep", target)
    assert done.exit_code == 1 and "add --unicode 15.1" in done.stdout and "This is a sample" in done.stdout
    assert [command("sweep", target, "--unicode", version).exit_code for version in ("15.1.0", "16", "99")] == [0, 1, 2]


def test_sweep_samples_a_plain_command(up_to):
    up_to(0x80)
    done = command("sweep", None, "--cmd", "grep -aoE 'https?://[^ ]+'")
    assert done.exit_code == 1 and "This is a sample" in done.stdout and "U+0021..U+0022" in done.stdout


def test_fuzz_compares_only_if_a_flag_asks_and_takes_the_flags_of_diff(project):
    project.write("linkproof.toml", 'target = "reference"\nop = "links"\nagainst = "one-line-regex"')
    flags = ["fuzz", "--seed", "1", "--examples", "5"]
    assert "agrees with" not in project.linkproof(*flags).stdout
    assert "agrees with regex x" in project.linkproof(*flags, "--against-regex", "x").stdout

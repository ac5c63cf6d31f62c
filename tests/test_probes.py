"""fuzz, sweep and growth: each passes the reference, and finds a planted fault."""

import re

import pytest

from linkproof.model.case import Fault
from linkproof.probes import growth
from linkproof.targets.process import TIMED_OUT


@pytest.mark.parametrize("profiles", [("prose", "html"), ("uts58", "crude")])
def test_the_reference_has_every_property(project, profiles):
    done = project.linkproof(
        "fuzz", "reference", "--seed", "1", "--examples", "80", *(f"--profile={p}" for p in profiles)
    )
    assert done.returncode == 0, done.stdout
    assert list(project.path.iterdir()) == []


FAULTS = {
    "no crash": ("links", "linkref.find_links(text) if '%' not in text else 1 / 0"),
    "ordered and disjoint": ("links", "linkref.find_links(text) * 2"),
    "the same answer twice": ("links", "linkref.find_links(text) if next(calls) % 2 else []"),
    "a planted link": ("links", "[link for link in linkref.find_links(text) if not link.port]"),
    "a prefix only shifts": ("links", "linkref.find_links(text.replace('\\r\\n', '\\n'))"),
    "trailing Soft": ("links", "linkref.find_links(text + 'a')"),
    "wrapping brackets": ("links", "linkref.find_links(text.replace(']', 'x'))"),
    "a prefix, and idempotent": ("shrink", "text[:-1]"),
    "found whole": ("escape", "urllib.parse.unquote(text)"),
    "entities change no word": ("words", "[word.text for word in linkref.find_words(text.replace('&#', '& #'))]"),
    "soft hyphens": ("words", "linkref.find_words(text.replace('\\xad', ' '))"),
    "inline tags": ("words", "linkref.find_words(text.replace('<wbr>', '<div>'))"),
    "a planted word hits it": ("search", "linkref.search(text.replace('&shy;', '     '), *query)"),
}


@pytest.mark.parametrize("name", FAULTS)
def test_fuzz_finds_the_fault_and_saves_it_as_a_vector(project, name):
    op, result = FAULTS[name]
    project.write(
        "mine.py",
        f"import itertools, linkref, urllib.parse\ncalls = itertools.count()\nf = lambda text, *query: {result}",
    )
    flags = ["--op", op, "--profile", "prose"]
    done = project.linkproof("fuzz", "mine:f", *flags, "--seed", "1", "--examples", "100", "--save", "found.yaml")
    assert done.returncode == 1 and re.search(f"FAILED {op}: [^.]*{name}", done.stdout)
    assert project.check("mine:f", *flags, "--suite", "found.yaml").returncode == 1
    assert project.check("reference", "--suite", "found.yaml").returncode == 0


def test_fuzz_shrinks_repeats_by_seed_and_keeps_what_the_file_held(project):
    project.write("mine.py", "import linkref\nf = lambda text: linkref.find_links(text, stop='=')")
    project.write("found.yaml", "# mine\nop: shrink\ncases:\n  - {id: kept, marked: ⸠a⸡}")
    arguments = [
        "fuzz",
        "mine:f",
        "--against",
        "reference",
        "--without",
        "email",
        "--seed",
        "7",
        "--save",
        "found.yaml",
    ]
    first, saved = project.linkproof(*arguments).stdout, project.read("found.yaml")
    assert len(re.search(r"input  (.*)", first)[1]) <= len("https://example.com?a=a")
    assert project.linkproof(*arguments).stdout == first.replace("Added 1 case ", "Added 0 cases ")
    assert project.read("found.yaml") == saved and saved.startswith("# mine")
    assert project.check("reference", "--suite", "found.yaml").outcomes == ["passed", "passed"]


def test_fuzz_asks_only_for_the_features_that_a_target_has(project):
    project.write("mine.py", "import linkref\nf = lambda t: linkref.find_links(t, require_scheme=True, emails=False)")
    arguments = ["fuzz", "mine:f", "--seed", "1", "--examples", "50"]
    assert project.linkproof(*arguments).returncode == 1
    assert project.linkproof(*arguments, "--without", "bare-host", "--without", "email").returncode == 0


def test_fuzz_does_not_pass_a_target_that_it_gave_up_on(project):
    project.write("mine.py", "import os\nf = lambda text: os._exit(3)")
    done = project.linkproof("fuzz", "mine:f", "--seed", "1")
    assert done.returncode == 1 and "ok " not in done.stdout


def test_sweep_names_exactly_the_wrong_ranges_among_all_code_points(project):
    project.write(
        "mine.py",
        """
        import linkref, re
        def f(text):
            text = re.sub("[\\u0410-\\u0412]", " ", text).replace("\\U000F1234", "x").replace("\\u2046", ")")
            return linkref.find_links(text)
        """,
    )
    done = project.linkproof("sweep", "mine:f")
    assert done.returncode == 1 and "5 of 1,112,064 code points are wrong" in done.stdout
    assert re.findall(r"(?m)^  (U\+.*)", done.stdout) == [
        "U+0410..U+0412 CYRILLIC CAPITAL LETTER A..CYRILLIC CAPITAL LETTER VE",
        "U+F1234 <private use>",
        "U+2046 RIGHT SQUARE BRACKET WITH QUILL",
    ]
    assert "--unicode" not in done.stdout


def test_sweep_passes_the_reference_under_uts58(project):
    assert project.linkproof("sweep", "reference", "--op", "shrink", "--profile", "uts58").returncode == 0


def test_sweep_suggests_an_older_unicode_and_spares_it(project):
    project.write(
        "mine.py",
        """
        import linkref
        from linkproof.probes.classes import assigned_by_version
        ages = assigned_by_version()
        newer = {point: " " for age in ages if float(age) > 15.1 for span in ages[age] for point in span}
        f = lambda text: linkref.shrink(text.translate(newer))
        """,
    )
    done = project.linkproof("sweep", "mine:f", "--op", "shrink")
    assert done.returncode == 1 and "add --unicode 15.1" in done.stdout and "This is a sample" in done.stdout
    assert project.linkproof("sweep", "mine:f", "--op", "shrink", "--unicode", "15.1.0").returncode == 0
    assert project.linkproof("sweep", "mine:f", "--op", "shrink", "--unicode", "16").returncode == 1
    assert project.linkproof("sweep", "mine:f", "--op", "shrink", "--unicode", "99").returncode == 2


def test_sweep_samples_a_plain_command(project):
    done = project.linkproof("sweep", "--cmd", "grep -aoE 'https?://[^ ]+'")
    assert done.returncode == 1 and "This is a sample" in done.stdout and "U+0021..U+0022" in done.stdout


class Simulated:
    """A target and a clock: `cost` gives its seconds for a length, and `noise` what a busy machine makes of them."""

    timeout = 5.0

    def __init__(self, cost, overhead, noise):
        self.cost, self.overhead, self.noise = cost, overhead, noise
        self.now = self.calls = 0

    def ask(self, case, profile):
        self.calls += 1
        seconds = (self.overhead + self.cost(len(case.input))) * self.noise[self.calls % len(self.noise)]
        self.now += min(seconds, self.timeout)
        return Fault(TIMED_OUT) if seconds > self.timeout else ()


@pytest.mark.parametrize("overhead", [0.0001, 0.05])
@pytest.mark.parametrize("noise", [[1], [1, 2, 1.2], [1, 1, 1, 1, 3, 1, 1]])
@pytest.mark.parametrize(
    ("cost", "verdict"),
    [
        (lambda n: 0, "linear"),
        (lambda n: n * 1e-5, "linear"),
        (lambda n: n * n.bit_length() * 1e-6, "linear"),
        (lambda n: n * n * 1e-9, "superlinear"),
        (lambda n: n * 1e-6 + n * n * 1e-9, "superlinear"),
        (lambda n: 2.0 ** min(n - 100, 50), "hangs"),
    ],
)
def test_growth_is_steady_under_noise(monkeypatch, cost, verdict, overhead, noise):
    target = Simulated(cost, overhead, noise)
    monkeypatch.setattr(growth.time, "perf_counter", lambda: target.now)
    assert growth.Timer(target, "links", None).measure(growth.Family("", "a")).verdict == verdict


def test_growth_names_the_family_on_which_a_target_breaks(project):
    project.write(
        "mine.py",
        "import time\nf = lambda t: time.sleep(600) if '((' in t "
        "else 1 / 0 if '))' in t else [(-1, 0)] * ('example' in t)",
    )
    done = project.linkproof("growth", "mine:f", "--timeout", "2", "-k", "example.com/' + '")
    flagged = re.findall(r"(?m)^(hangs|error) .*\+ '(.)' × n", done.stdout)
    assert (done.returncode, flagged) == (1, [("hangs", "("), ("error", ")")])


def test_growth_does_not_pass_a_target_that_never_gives_a_valid_answer(project):
    project.write("mine.py", "f = lambda text: 'oops'")
    assert project.linkproof("growth", "mine:f").returncode == 1

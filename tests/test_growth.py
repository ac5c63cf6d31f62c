"""Run `linkproof growth` on a simulated clock, and its stopwatch on real processes."""

import json
import math
import re
import shutil
from pathlib import Path
from types import SimpleNamespace

import pytest

from conftest import as_saved
from in_process import InProcess, command
from linkproof.cli import growth as growth_command
from linkproof.growth import search as growth_search
from linkproof.growth import stopwatch
from linkproof.growth.families import Family, families_of
from linkproof.growth.measuring import Cost, measure
from linkproof.growth.search import worst_message
from linkproof.growth.stopwatch import Stopwatch
from linkproof.model.case import Fault, Item
from linkproof.targets import TargetSpec, start_target
from linkproof.targets.pool import TargetPool
from stalls import extractors

STORED = Path(__file__).parent / "stored" / "0.3.0"


class Simulated(InProcess):
    """A target with a clock. `cost` gives its CPU seconds for a text, and `noise` multiplies them in turn.

    `busy` stretches only the time on the wall, and `speed` is that of the machine.
    """

    def __init__(self, cost, overhead=0.0001, noise=(1,), busy=1, speed=1):
        super().__init__(links=None)
        self.starts_a_process_a_case = overhead > 0.01
        self.cost, self.overhead, self.noise, self.busy, self.speed = cost, overhead, noise, busy, speed
        self.wall = self.cpu = self.calls = 0

    def _ask(self, case, profile):
        self.calls += 1
        self.profile, cost = profile, self.cost(case.input)
        if isinstance(cost, Fault):
            return cost
        seconds = (self.overhead + cost) * self.noise[self.calls % len(self.noise)] * self.busy / self.speed
        self.wall += min(seconds, self.timeout)
        self.cpu += min(seconds, self.timeout) / self.busy
        return Fault("timed out", "it timed out") if seconds > self.timeout else (Item((0, 1)),)


@pytest.fixture
def simulated(project, monkeypatch):
    def make(cost, sees_processes=True, **traits):
        target = Simulated(cost, **traits)
        for module in (stopwatch, growth_search, growth_command):
            monkeypatch.setattr(module, "perf_counter", lambda: target.wall)
        monkeypatch.setattr(stopwatch, "_cpu_seconds", lambda processes: target.cpu)
        monkeypatch.setattr(stopwatch, "_descendants", lambda: [1] if sees_processes else [])
        monkeypatch.setattr(stopwatch, "_was_idle", lambda wall, cpu: False)
        monkeypatch.setattr(Stopwatch, "yardstick", lambda self: 0.01 / target.speed)
        return target

    monkeypatch.chdir(project.path)
    return make


def pool_of(target):
    return TargetPool(target, {"links": "prose"})


def kind_of(target):
    return measure(Stopwatch(pool_of(target), "links"), Family("", "%")).kind


def exponential(base, repeats):
    return 1e-8 * base ** min(repeats, 100)


COSTS = {
    "nothing": (lambda n: 0, "linear"),
    "n": (lambda n: n * 1e-5, "linear"),
    "n log n": (lambda n: n * n.bit_length() * 1e-6, "linear"),
    "n, ten times slower past a size": (lambda n: n * (1e-5 if n > 20_000 else 1e-6), "linear"),
    "n², only up to a limit": (lambda n: min(n, 2048) ** 2 * 2e-9 + n * 1e-7, "linear"),
    "n², up to 10,000 at a time": (lambda n: (n // 10_000 * 10_000**2 + (n % 10_000) ** 2) * 8e-10, "linear"),
    "n²": (lambda n: n * n * 1e-9, "superlinear"),
    "n + n²": (lambda n: n * 1e-6 + n * n * 1e-9, "superlinear"),
    "n², late to take over": (lambda n: n * 4e-6 + n * n * 1e-9, "superlinear"),
    "n², as slight as copying": (lambda n: n * 1e-6 + n * n * 3e-11, "superlinear"),
    "n³": (lambda n: n**3 * 1e-9, "superlinear"),
    "1.3ⁿ": (lambda n: exponential(1.3, n), "exponential"),
    "2ⁿ": (lambda n: exponential(2, n), "exponential"),
    "5ⁿ": (lambda n: exponential(5, n), "exponential"),
    "a hang from 100": (lambda n: 600 * (n > 100), "hangs"),
    "n, then a hang": (lambda n: n * 1e-6 + 600 * (n > 10_000), "hangs"),
}


@pytest.mark.parametrize("name", COSTS)
@pytest.mark.parametrize("sees_processes", [True, False])
def test_the_verdict_is_steady_under_noise(simulated, name, sees_processes):
    cost, verdict = COSTS[name]
    for overhead in (0.0001, 0.05):
        for noise in ([1], [1, 1.3, 1.1], [1, 1, 1, 1, 3, 1, 1]):
            target = simulated(lambda text: cost(text.count("%")), sees_processes, overhead=overhead, noise=noise)
            assert kind_of(target) == verdict, (overhead, noise)


@pytest.mark.parametrize("stall", [0.5, 3, 60])
def test_one_stall_at_any_moment_changes_no_verdict(simulated, stall):
    for name in ("n", "n²"):
        cost, verdict = COSTS[name]
        for moment in range(6, 40):
            calls = iter(range(10**6))
            target = simulated(lambda text: cost(len(text)) + stall * (next(calls) == moment))  # noqa: B023
            assert kind_of(target) == verdict, (name, moment)


@pytest.mark.parametrize("seconds_a_character", [2.5e-8, 1e-7, 1e-6, 1e-5])
def test_a_wall_clock_that_slows_only_what_outlasts_a_turn_flags_no_linear_target(simulated, seconds_a_character):
    def cost(text):
        work = len(text) * seconds_a_character
        return work + 5 * max(work - 0.003, 0)

    assert kind_of(simulated(cost, sees_processes=False)) == "linear"


def test_a_limit_on_the_length_of_any_input_is_no_fault(simulated):
    assert kind_of(simulated(lambda text: Fault("raised", "too long") if len(text) > 5000 else 0)) == "linear"


def library(*slow_spots, linear=2e-7):
    """Return the cost of a library that rereads each run of these patterns, at so many seconds a step."""

    def cost(text):
        total = len(text) * linear
        for pattern, step in slow_spots:
            total += sum(step * len(run) ** 2 for run in re.findall(pattern, text))
        return total

    return cost


SPOILT = next(iter(families_of("links"))).tail
DOTS = (r"^[.,]{8,}", 2e-8)
BRACKETS = (r"^\({8,}", 2e-8)
# This one takes a head and a pair, and at 1,000 characters it costs less than reading the text does.
ENTITY = (r"^&(?:;:){8,}", 1e-10)


def run(target, *flags):
    done = command("growth", target, "--json", "growth.json", *flags)
    done.report = json.loads(Path("growth.json").read_text(encoding="utf-8"))
    done.found = {one["name"]: one for one in done.report["findings"]}
    return done


def units(done, *changes):
    return {one["family"]["unit"] for one in done.found.values() if not changes or one["change"] in changes}


def test_the_search_lists_each_slow_unit_once_and_says_what_a_message_costs(simulated):
    done = run(simulated(library(DOTS, ENTITY)))
    assert done.exit_code == 1 and sorted(one["family"]["unit"] for one in done.found.values()) == [",", ".", ";:"]
    assert "'.,' × n" in done.found["'.' × n + " + ascii(SPOILT)]["alike"]
    assert "about 2 s on a 10 KB message" in done.stdout and "12 ms on a 10 KB message" in done.stdout
    assert done.report["summary"]["tried"] == len(families_of("links"))


def test_the_worst_family_of_a_unit_heads_its_group(simulated):
    done = run(simulated(library((r"^\.{8,}", 2e-9), (r"^a@\.{8,}", 2e-8))))
    (head,) = done.found.values()
    assert head["family"]["head"] == "a@" and "'.' × n" in head["alike"]


@pytest.mark.parametrize(
    ("cost", "overhead"),
    [
        (library(), 0.0001),
        (library(), 0.02),
        (library((r"\S{8,}", 1e-6)), 0.0001),
        (lambda text: exponential(2, len(text)) * ("unicode" not in text), 0.0001),
        (library(DOTS), 0.2),
    ],
)
def test_a_run_takes_about_a_minute_at_most(simulated, cost, overhead):
    target = simulated(cost, overhead=overhead)
    run(target)
    assert target.wall < 80


def test_a_slight_quadratic_cost_is_found_among_many_dear_linear_ones(simulated):
    slight = library((r"^(?:\.;){8,}$", 6e-11), linear=5e-7)
    done = run(simulated(lambda text: slight(text) + 3e-6 * len(text) * ("<" in text[-14:])))
    assert list(done.found) == ["'.;' × n"]


def test_a_quadratic_cost_is_found_in_a_target_that_is_slow_on_everything(simulated):
    cost = library((r"(?<!_)_{8,}+(?=a)", 4e-9), linear=4e-6)
    done = run(simulated(lambda text: cost(text) + 1e-4 * text.count(".c"), noise=[1, 1.05, 1.1, 1.02, 1.07], busy=2))
    assert [one["family"]["unit"] for one in done.found.values()] == ["_"]


def test_a_command_is_searched_as_fully_as_a_function(simulated):
    done = run(simulated(library((r"^https://example\.com/(?:&=){8,}", 1e-8)), overhead=0.02))
    assert units(done) == {"&="}
    done = run(simulated(library(), overhead=0.2))
    assert done.exit_code == 0 and f"; {len(families_of('links')):,} families tried" in done.stdout


@pytest.mark.parametrize("overhead", [0.0001, 0.02])
def test_a_stall_is_found_below_a_limit_on_the_length_of_any_input(simulated, overhead):
    def cost(text):
        return Fault("raised", "too long") if len(text) > 140 else exponential(2, text.count("~"))

    assert units(run(simulated(cost, overhead=overhead), "-k", "'~'")) == {"~"}


def test_seconds_rules_out_only_the_less_likely_families(simulated):
    done = run(simulated(library(), overhead=0.02), "--seconds", "5")
    assert done.exit_code == 0 and re.search(r"OK: .*; \d+ of [\d,]+ families tried", done.stdout)
    done = run(simulated(library(), overhead=0.02), "--seconds", "2")
    assert done.exit_code == 1 and "INCOMPLETE" in done.stdout and not done.report["ok"]
    done = command("growth", simulated(library(), overhead=0.5), "--seconds", "1", *GATE, "--update-baseline")
    assert done.exit_code == 2 and not Path("slow.json").exists()


def test_a_search_that_the_pool_gives_up_does_not_pass(simulated, monkeypatch):
    target = simulated(lambda text: 600 * ("unicode" not in text))
    monkeypatch.setattr("linkproof.targets.pool.time", SimpleNamespace(monotonic=lambda: target.wall))
    done = command("growth", target, *GATE, "--update-baseline")
    assert done.exit_code == 2 and "Lower --timeout" in done.output


def test_a_linear_target_passes_however_uneven_its_costs(simulated):
    done = run(simulated(lambda text: len(text) * 1e-7 + text.count(".") * 2e-5, noise=[1, 1.4, 1, 1, 2.5]))
    assert done.exit_code == 0 and done.report["ok"] and not done.found


def test_a_runtime_that_outgrows_its_heap_passes_soon_and_hides_no_stall(simulated):
    def cost(text):
        return len(text) * (6e-7 if len(text) > 100_000 else 1e-7)

    target = simulated(cost)
    assert run(target).exit_code == 0 and target.wall < 60
    stall = library((r"^~{8,}", 1e-11), linear=0)
    assert units(run(simulated(lambda text: cost(text) + stall(text)))) == {"~"}


def test_the_report_tells_the_ways_in_which_a_target_breaks(simulated):
    def cost(text):
        if "))" in text:
            return Fault("raised", "ZeroDivisionError")
        if "%41" in text:
            return Fault("bad answer", "a span is outside the input")  # It can still be timed.
        return 600 if "((" in text else exponential(2, text.count("-")) + text.count(".") ** 2 * 1e-9

    flags = [word for unit in (".", "(", ")", "-", "%41") for word in ("--family", "", unit, "")]
    done = run(simulated(cost), *flags)
    assert done.exit_code == 1 and "FAILED: 4 slow" in done.stdout and "n^2.0 (quadratic)" in done.stdout
    verdicts = {one["family"]["unit"]: one["verdict"] for one in done.found.values()}
    assert verdicts == {".": "superlinear", "(": "hangs", ")": "error", "-": "exponential", "%41": "linear"}


def test_the_search_reports_an_error_once(simulated):
    done = run(simulated(lambda text: Fault("raised", "ValueError") if "[[" in text else 0), "-k", "'['")
    assert [one["verdict"] for one in done.found.values()] == ["error"]


def test_a_users_families_take_the_place_of_the_built_in_ones(simulated):
    target = simulated(lambda text: exponential(2, text.count("-x")) * text.endswith("!"))
    done = run(target, "--family", "<", "-x", "!", "--family", "", "-x", "", "--profile", "uts58")
    verdicts = {name: one["verdict"] for name, one in done.found.items()}
    assert verdicts == {"'<' + '-x' × n + '!'": "exponential", "'-x' × n": "linear"} and target.profile == "uts58"
    assert command("growth", target, "--family", "a", "", "b").exit_code == 2
    assert command("growth", target, "-k", "'('", "-k", "no such").exit_code == 2


GATE = ("--baseline", "slow.json")


def test_only_a_new_or_clearly_worse_family_is_red(simulated, project):
    assert run(simulated(library(BRACKETS)), *GATE, "--update-baseline").exit_code == 0
    stored = project.read("slow.json")
    assert run(simulated(library(BRACKETS), busy=6, noise=[1, 1.3]), *GATE).exit_code == 0
    assert run(simulated(library(BRACKETS), speed=0.25), *GATE).exit_code == 0
    assert "no longer slow" in run(simulated(library()), *GATE).stdout

    def red(*slow_spots, **traits):
        done = run(simulated(library(*slow_spots), **traits), *GATE)
        assert done.exit_code == 1
        return units(done, "new"), units(done, "worse")

    assert red((BRACKETS[0], 1e-7), speed=4) == (set(), {"("})
    assert red(BRACKETS, ENTITY) == ({";:"}, set())
    # An accepted unit excuses neither a slower place, nor a longer unit that merely holds it.
    assert red(BRACKETS, (r"^a@\({8,}", 1e-7)) == (set(), {"("})
    assert red(BRACKETS, (r"^(?:a\(){8,}", 5e-9)) == ({"a("}, set())
    assert project.read("slow.json") == stored


@pytest.mark.parametrize("hang", [r"^a@\({8}", r"^\({5000}", "~{8}", r"(?:\?=|/\?){8}"])
@pytest.mark.parametrize("covered", [[], ["--family", "", "(", ""], ["--seconds", "2"]])
def test_no_baseline_excuses_a_hang_that_it_does_not_list(simulated, covered, hang):
    cost = library((BRACKETS[0], 1e-9))
    assert run(simulated(cost), *GATE, *covered, "--update-baseline").exit_code == 0
    done = run(simulated(lambda text: cost(text) + 600 * bool(re.search(hang, text))), *GATE)
    assert done.exit_code == 1 and next(iter(done.found.values()))["verdict"] == "hangs"


def test_the_baseline_of_one_operation_excuses_nothing_in_another(simulated):
    run(simulated(library(BRACKETS)), *GATE, "--update-baseline")
    other = simulated(lambda text: 600 * ("((((((((" in text))
    other.abilities = other.abilities._replace(ops=("shrink",))
    assert run(other, *GATE).exit_code == 1


def test_an_accepted_hang_excuses_none_at_a_far_shorter_input(simulated):
    def hangs_from(length):
        return simulated(lambda text: 600 * text.startswith("~" * length))

    run(hangs_from(3000), *GATE, "--update-baseline")
    assert run(hangs_from(3000), *GATE).exit_code == 0
    assert units(run(hangs_from(100), *GATE), "worse") == {"~"}


@pytest.mark.parametrize("step", [1e-12, 3e-12, 1e-11, 3e-11, 4e-11, 1e-10])
def test_a_stall_that_is_only_just_found_never_fails_its_own_baseline(simulated, step):
    cost = library((r"^~{8,}", step), (r"^a@={8,}", step), linear=5e-7)
    flags = (*GATE, "-k", "'~'", "-k", "'='")
    run(simulated(cost, noise=[1.1, 1, 1, 1.15]), *flags, "--update-baseline")
    for speed in (0.5, 1, 2):
        done = run(simulated(cost, noise=[1, 1.1, 1.15], speed=speed), *flags)
        assert done.exit_code == 0, done.stdout


def test_a_new_cause_is_red_though_the_baseline_timed_only_small_inputs(simulated):
    run(simulated(library(linear=4e-6), busy=2), *GATE, "--update-baseline")
    done = run(simulated(library((r"(?<!_)_{8,}+(?=a)", 4e-9), linear=4e-6), busy=2), *GATE)
    assert done.exit_code == 1 and {one["family"]["unit"] for one in done.found.values()} == {"_"}


def test_a_baseline_of_0_3_0_opens_and_one_update_takes_what_is_newly_found(simulated, project):
    def cost(text):
        if "[[[" in text:
            return Fault("raised", "ValueError: too many brackets")
        return library((r"^http://[.,)]{8,}", 3e-9))(text)

    shutil.copy(STORED / "growth.json", "slow.json")
    done = run(simulated(cost), *GATE)
    assert units(done, "known") == {")", "["} and units(done, "new") == {".", ","}
    assert units(done, "fixed") == {"-", "一"}
    assert run(simulated(cost), *GATE, "--update-baseline").exit_code == 0
    assert run(simulated(cost), *GATE).exit_code == 0
    reasons = {
        line["family"][1]: line["why"] for line in json.loads(project.read("slow.json"))["slow"] if "why" in line
    }
    assert reasons == {")": "Messages are short.", "[": "The caller catches it."}


def test_an_update_keeps_reasons_and_what_it_did_not_time(simulated, project):
    cost = library(BRACKETS, ENTITY)
    one, other = ("--family", "", "(", ""), ("--family", "&", ";:", "")
    run(simulated(cost), *GATE, *one, "--update-baseline")
    assert run(simulated(cost), *GATE, *other).exit_code == 1
    explained = project.read("slow.json").replace('"verdict"', '"why": "Messages are short.", "verdict"')
    for saved in as_saved(explained):
        project.write("slow.json", saved)
        assert run(simulated(cost), *GATE, *one).exit_code == 0
    run(simulated(cost), *GATE, *other, "--update-baseline")
    run(simulated(library((BRACKETS[0], 1e-6))), *GATE, *one, "--update-baseline")
    assert [entry.get("why") for entry in json.loads(project.read("slow.json"))["slow"]] == [
        "Messages are short.",
        None,
    ]


def test_the_files_of_check_and_of_others_are_left_alone(simulated, project):
    project.write("linkproof.toml", 'baseline = "known.json"\njson = "report.json"')
    project.write("report.json", report := '{"version": 1, "ok": true, "cases": []}')
    project.write("notes.json", '{"mine": 1}')
    family = ("--family", "", "a", "")
    assert command("growth", simulated(library()), *family).exit_code == 0
    for flags in (
        ["--update-baseline"],
        ["--baseline", "absent.json"],
        ["--baseline", "known.json", "--update-baseline"],
        ["--baseline", "notes.json", "--update-baseline"],
        ["--baseline", "new.json", "--update-baseline", "--json", "new.json"],
        ["--json", "report.json"],
    ):
        assert command("growth", simulated(library()), *family, *flags).exit_code == 2, flags
    assert sorted(path.name for path in project.path.iterdir()) == ["linkproof.toml", "notes.json", "report.json"]
    assert (project.read("report.json"), project.read("notes.json")) == (report, '{"mine": 1}')


def test_the_worst_message_is_found_within_seconds(simulated):
    target = simulated(library(BRACKETS))
    worst = worst_message(pool_of(target), "links", seconds=3)
    assert str(worst.cost) == "about 2 s" and set(worst.family.unit) <= set("(") and target.wall < 5
    assert worst_message(pool_of(simulated(lambda text: Fault("raised", "broken"))), "links", seconds=3) is None
    assert [str(Cost(seconds)) for seconds in (0.0234, 1234, math.inf)] == ["23 ms", "1,200 s", "no answer"]


@pytest.mark.parametrize("label", [r"xn--\w+", r"\w+-\w+", r"\d+", "[^ -~]+"])
def test_a_family_has_many_labels_of_each_kind_and_then_spoils_the_host(label):
    spoilt = re.compile(rf"http://(?:{label}\.){{20}}\w+_\^")
    assert any(spoilt.match(family.text(20)) for family in families_of("links"))


def test_a_target_that_never_gives_a_valid_answer_does_not_pass(project):
    project.write("mine.py", "f = lambda text: 'oops'")
    assert project.linkproof("growth", "mine:f", "--family", "", "a", "").returncode != 0


def test_the_stopwatch_counts_a_real_process_whether_it_works_or_waits(project):
    project.write(
        "mine.py",
        """
        import time
        def f(text):
            done = time.process_time() + 0.05 * (text == "work")
            while time.process_time() < done: pass
            time.sleep(1 * (text == "wait"))
        """,
    )
    with start_target(TargetSpec("mine:f", cwd=project.path)) as target:
        watch = Stopwatch(pool_of(target), "links")
        assert watch.seconds("work") > 0.04
        assert watch.seconds("wait") > 0.5 and not watch.counts_cpu


def steps_of_a_search_for_the_end(text):
    """Count the steps of a search for `[.,)]+$` in each word that ends in such a mark."""
    words = [word for word in text.split() if word[-1] in ".,)"]
    return sum(len(run) ** 2 / 2 for word in words for run in re.findall(r"[.,)]+", word.rstrip(".,)")))


def steps_of_a_seen_list(text):
    return len(set(re.findall(r"http://\S+", text))) ** 2 / 2


def steps_of_counting_brackets(text):
    return sum((len(url) - len(url.rstrip(")"))) * len(url) / 20 for url in re.findall(r"https?://\S+", text))


@pytest.mark.parametrize("steps", [steps_of_a_search_for_the_end, steps_of_a_seen_list, steps_of_counting_brackets])
@pytest.mark.parametrize("overhead", [0.0001, 0.05])
def test_a_short_search_finds_each_textbook_stall_in_a_function_and_in_a_command(simulated, steps, overhead):
    target = simulated(lambda text: len(text) * 2e-7 + steps(text) * 2e-8, overhead=overhead, noise=[1, 1.1, 1.05])
    done = run(target, "--seconds", "10")
    assert done.exit_code == 1 and {one["verdict"] for one in done.found.values()} == {"superlinear"}


@pytest.mark.parametrize("name", extractors.WITNESSES)
def test_each_extractor_that_tox_times_finds_a_link(name):
    links = ["http://site.org/page", "ann@site.com"]
    text = f"[this]({links[0]})" if name == "markdown_links" else " ".join(links)
    assert set(getattr(extractors, name)(text)) & set(links)


def test_the_baseline_of_check_is_refused_and_kept(project):
    flags = ["reference", "--baseline", "b.json", "--update-baseline"]
    project.linkproof("check", *flags, "--suite", project.vectors("a"))
    before = project.read("b.json")
    done = project.linkproof("growth", *flags)
    assert done.returncode == 2 and "a file of its own" in done.stderr and project.read("b.json") == before

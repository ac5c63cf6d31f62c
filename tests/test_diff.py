import contextlib
import json
import shlex
import socket
import sys
import venv
from pathlib import Path

import pytest

from linkproof.corpus import tally
from linkproof.corpus.asking import answer_batch
from linkproof.corpus.pools import Pools
from linkproof.settings import Settings
from linkproof.suite.documents import Notes
from linkproof.suite.pieces import batches
from linkproof.targets import start_target
from linkproof.targets.pool import TargetPool

FILLER = "Nothing to see on this line, which is here to take up room.\n"
GREP = "grep -oE 'https?://[^ ]*[^ .]'"


@pytest.fixture
def diff(project):
    project.write("t.py", Path(__file__).with_name("own_text_targets.py").read_bytes())

    def run(command, stdin=b""):
        done = project.run("linkproof", "diff", *shlex.split(command), "--json", "report.json", stdin=stdin)
        if done.returncode != 2:
            done.report = json.loads(project.read("report.json"))
            done.counts = done.report["compared"]
            done.causes = [(cause["title"], cause["count"]) for cause in done.report["causes"]]
            done.examples = {case["place"]: case["input"] for case in done.report["cases"]}
        return done

    return run


def test_causes_come_commonest_first_with_exact_counts_places_and_short_examples(project, diff):
    project.write("d/a.txt", "See https://a.com/x for more.\nOr http://a.com:8080/ then.\n")
    project.write("d/b.txt", (FILLER * 1000 + "It is at https://b.org/page. Then more.\n") * 3)
    done = diff("t:two_flaws d --against t:good --jobs 1 --markdown r.md --junit r.xml --html r.html --save s.yaml")
    assert done.returncode == 1
    assert [count for _, count in done.causes] == [3, 1]
    assert done.causes[0][0] == "keeps a final `.`" and "port" in done.causes[1][0]
    assert done.examples == {
        **{f"d/b.txt:{line}": "https://z.org/zzzz." for line in (1001, 2002, 3003)},
        "d/a.txt:2": "http://z.com:1111/",
    }
    assert (done.counts["agreed"], done.counts["differences"], done.counts["files"]) == (1, 4, 2)
    for report in (done.stdout, *map(project.read, ["r.md", "r.xml", "r.html"])):
        assert "d/b.txt:1001" in report
    assert project.check("t:good", "--suite", "s.yaml").outcomes == ["passed"] * 2
    assert project.check("t:two_flaws", "--suite", "s.yaml").outcomes == ["failed"] * 2


def test_the_report_does_not_depend_on_jobs(project, diff):
    lines = (
        f"{FILLER * 9}http://h{n}.com{':8080' * (n % 7 == 0)}/{'p' * (n % 5)}{'.' * (n % 3)}\n" for n in range(900)
    )
    project.write("a.txt", "".join(lines))
    one, three = (diff(f"t:two_flaws a.txt --against t:good --jobs {jobs}") for jobs in (1, 3))
    assert one.report == three.report
    assert one.counts["differences"] == sum(n % 7 == 0 or n % 3 > 0 for n in range(900))


def test_a_command_gets_many_files_in_one_process_and_agrees_with_a_function(project, diff):
    for number in range(30):
        project.write(f"d/{number}.txt", f"first\nhttps://a.com/{number}")
    command = shlex.join(["sh", "-c", f"echo >> calls; {GREP}"])
    done = diff(f"--cmd {shlex.quote(command)} d --against t:good")
    assert (done.returncode, done.counts["agreed"]) == (0, 30)
    assert len(project.read("calls")) == 2  # The simplest input, and the text.


def test_the_place_is_exact_when_a_string_also_stands_where_it_was_not_found(project, diff):
    project.write("a.txt", "plain https://a.com/x here\n" + FILLER * 40 + "then (https://a.com/x)\n")
    done = diff("t:only_in_brackets a.txt --against t:nothing")
    assert done.examples == {"a.txt:42": "(https://z.com/z"}


def test_standard_input_and_a_target_from_the_settings(project, diff):
    project.write("linkproof.toml", 'target = "t:keeps_stop"\njson = "check.json"\n')
    project.write("check.json", '{"version": 1, "ok": true, "of": "check"}')
    assert list(diff("--against t:good", stdin=b"\nhttps://a.com.").examples) == ["(standard input):2"]
    project.write("d/a.txt", "https://a.com.")
    assert list(diff("d --against t:good").examples) == ["d/a.txt:1"]
    assert json.loads(project.read("check.json"))["of"] == "check"


def test_one_name_in_two_environments_is_the_working_copy_and_the_installed_one(project, diff):
    project.write("mylib.py", "from t import keeps_stop as find_links")
    venv.create(project.path / "old", symlinks=True)
    installed = f"old/lib/python3.{sys.version_info.minor}/site-packages/mylib.py"
    project.write(installed, "from t import good as find_links")
    project.write("checkout/mylib.py", "def find_links(text): return [text.strip('.')]")
    project.write("a.txt", "https://a.com.")
    for flag in ("--against-python old/bin/python", "--against-dir checkout"):
        done = diff(f"mylib a.txt {flag}")
        ((title, places),) = done.causes
        assert title.startswith("keeps a final `.`") and places == 1 and "both sides ran" not in done.stdout
    for same in ("--against-python old/bin/python", "--against-dir .", "--against t.py:good"):
        done = diff(f"t:good a.txt {same}")
        assert done.returncode == 2 and "both sides ran t.py with the same settings" in done.stderr
    assert diff("t:good a.txt --against-profile uts58").returncode == 0


@pytest.mark.parametrize(
    ("sides", "causes"),
    [
        ("t:backwards --against t:good", [("in another order", 1)]),
        ("t:good --against t:strings_backwards", [("in another order", 1)]),
        ("t:backwards --against t:strings_backwards", []),
        ("t:with_no_urls --against t:with_urls", []),
        ("lib.py --against old/lib.py", [("gives no url", 3)]),
        ("lib --against-dir old", [("gives no url", 3)]),
        ("t:with_some_urls --against t:with_urls", [("gives no url", 1)]),
        ("t:with_wrong_urls --against t:with_no_urls", [("gives another url", 1)]),
        ("t:with_no_urls --against t:with_wrong_urls", [("gives no url", 1)]),
        ("t:with_http_urls --against t:with_urls", [("gives another url", 1)]),
        ("t:leaves_anchors_open --returns html --against t:good", [("an anchor is not closed, or holds another", 1)]),
    ],
)
def test_order_urls_and_open_anchors_are_differences(project, diff, sides, causes):
    project.write("lib.py", "from t import with_no_urls as find_links")
    project.write("old/lib.py", "from t import with_urls as find_links")
    project.write("old/t.py", project.read("t.py"))
    project.write("a.txt", f"https://a.com/one\n{FILLER * 5}See www.b.org and https://c.net/?two=2 too.\n")
    done = diff(f"{sides} a.txt")
    assert (done.returncode, done.counts["not_shown"]) == (int(bool(causes)), 0)
    for (title, places), (words, number) in zip(done.causes, causes, strict=True):
        assert words in title and places == number
    assert all(0 < len(example) < 50 for example in done.examples.values())


def test_a_version_that_stops_giving_index_forms_is_never_green(project, diff):
    words = "import re\ndef find_words(page): return [WORD for m in re.finditer('[a-z]+', page)]"
    project.write("lib.py", words.replace("WORD", "m.span()"))
    project.write("old/lib.py", words.replace("WORD", "(*m.span(), m[0])"))
    project.write("a.html", "one two")
    done = diff("lib a.html --against-dir old")
    assert done.returncode == 1 and "the forms of words" in done.report["problems"][0]


def test_the_page_lists_every_place_and_names_both_targets(project, diff):
    for number in range(12):
        project.write(f"d/{number:02}.txt", f"{FILLER}See https://a.com/secret{number}. Then more.\n")
    done = diff("t:two_flaws d --against t:good --examples 2 --html r.html")
    places, page = [f"d/{number:02}.txt:2" for number in range(12)], project.read("r.html")
    assert done.report["causes"][0]["places"] == places
    assert all(f"<li>{place}</li>" in page for place in places) and "Every place is listed" in page
    assert "<dt>t:good</dt>" in page and "secret" not in page
    assert "FAILED" not in done.stdout and "FAILED" not in page


def test_a_page_says_when_it_lists_only_the_first_places(project, diff):
    project.write("a.txt", "See https://a.com/x. Then\n" * (tally.MOST_PLACES_LISTED + 5))
    done = diff("t:two_flaws a.txt --against t:good --html r.html")
    (cause,) = done.report["causes"]
    assert (cause["count"], len(cause["places"])) == (10_005, 10_000)
    assert "the first 10,000 places" in project.read("r.html")


def test_a_hang_on_long_text_is_an_error_though_its_parts_are_compared(project, diff):
    project.write("a.txt", "https://a.com/1\n" + FILLER * 400)
    done = diff("t:good a.txt --against t:hangs_on_long_text --timeout 0.5")
    assert (done.returncode, done.counts["agreed"]) == (1, 1)
    assert done.causes == [("t:hangs_on_long_text times out on a long text, but not on its parts", 1)]


def test_a_file_that_cannot_be_read_is_never_green(project, diff):
    project.write("a.txt", "https://a.com")
    with socket.socket(socket.AF_UNIX) as unreadable, contextlib.chdir(project.path):  # Not even root can open it.
        unreadable.bind("b.txt")
    done = diff("t:good a.txt b.txt --against t:keeps_stop")
    assert done.returncode == 1 and "INCOMPLETE" in done.stdout and "1 file (reading failed)" in done.stdout


def test_html_on_either_side_and_where_links_lead(project, diff):
    project.write("a.txt", "a < b, https://a.com/?x=1&y=2.\n")
    assert diff("t:good a.txt --against t:as_html --against-returns html").counts["agreed"] == 1
    done = diff("t:as_html_with_no_scheme --returns html a.txt --against t:as_html --against-returns html")
    ((title, places),) = done.causes
    assert title.startswith("gives another url") and places == 1


def test_changing_the_text_is_a_difference_but_in_markdown_where_it_is_a_gap(project, diff):
    project.write("a.txt", "https://a.com/1\nSee https://a.com/?2\n")
    command = "t:links_elsewhere --returns html a.txt --against t:good"
    done = diff(command)
    assert (done.returncode, done.counts["differences"], done.counts["skipped"]) == (1, 1, 0)
    assert list(done.examples) == ["a.txt:2"]
    done = diff(f"{command} --takes markdown")
    assert (done.returncode, done.counts["agreed"], done.counts["skipped"]) == (1, 1, 1)
    assert "a.txt:2" in done.stdout and "not judged: 1 place" in done.stdout
    project.write("a.txt", "See https://a.com/?2\n")
    assert diff(f"{command} --takes markdown").returncode == 2


def test_links_that_overlap_are_one_place_and_a_string_that_occurs_twice_is_none(project, diff):
    project.write("a.txt", "a.com/x,b.org ann@c.net and c.net")
    done = diff(r"t:bare_hosts a.txt --against-regex '(?:\w+@)?\w+\.[\w/]+'")
    assert (done.counts["differences"], done.counts["agreed"]) == (2, 1)


def test_words_on_html_files(project, diff):
    project.write("d/a.html", "<h1>Title</h1>\n<p class='well-known'>One two\nthree, a <b>well-known</b> four.</p>")
    project.write("d/b.txt", "not-read")
    done = diff("t:words_split_at_hyphens d --op words --against t:words")
    assert done.causes == [("breaks words at `-`", 1)]
    assert (done.examples, done.counts["agreed"]) == ({"d/a.html:3": "zzzz-zzzzz"}, 6)


@pytest.mark.parametrize("sides", ["t:raises --against t:good", "t:good --against t:dies", "t:hangs --against t:good"])
def test_a_crash_costs_only_the_word_that_causes_it(project, diff, sides):
    project.write("a.txt", "https://a.com/1\nhttps://a.com/2 BOOM https://a.com/3\nhttps://a.com/4\n")
    done = diff(f"{sides} a.txt --verbatim --timeout {0.5 if 'hangs' in sides else 5}")
    assert done.returncode == 1
    assert (done.counts["agreed"], done.counts["errors"], done.counts["differences"]) == (4, 1, 0)
    assert {place: text.strip() for place, text in done.examples.items()} == {"a.txt:2": "BOOM"}
    assert done.causes[0][0].startswith("t:dies ") == ("dies" in sides)


def test_a_crash_is_no_agreement_even_if_both_crash_or_no_part_causes_it(project, diff):
    project.write("a.txt", f"ONE\n{FILLER * 5}https://a.com\nTWO")
    done = diff("t:raises_on_two_lines a.txt --against t:raises_on_two_lines --verbatim")
    assert (done.returncode, done.counts["errors"], done.counts["agreed"]) == (1, 2, 1)
    assert done.examples["a.txt:1"].split() == ["ONE", "TWO"]


def test_ctrl_c_keeps_the_results_so_far(project, diff):
    project.write("d/1.txt", "https://a.com.")
    project.write("d/2.txt", "BOOM")
    done = diff("t:interrupts d --against t:good --jobs 1")
    assert (done.returncode, done.causes, done.counts["errors"]) == (1, [("keeps a final `.` in some URLs", 1)], 0)
    assert "interrupted" in done.report["problems"][0]


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("t:good d/image.png --against t:keeps_stop", "nothing was judged"),
        ("t:good - --against t:keeps_stop", "no text was read"),
        ("t:nothing d --against t:nothing", "nothing was compared"),
        ("t:good missing --against t:good", "missing: No such file"),
        ("t:good d", "--against"),
        ("t:good d --against-profile prose --against-profile uts58", "give one of them"),
        ("d/a.txt --against t:good", "name the target"),
        ("t:good d --against t:good --op shrink", "links or words"),
        ("t:good d --against t:good --markdown d/a.txt", "left as it was"),
        ("t:good d/a.txt --against t:good --html d/a.txt", "is an input"),
        ("t:good d --against t:good --save b.json", "is a baseline"),
    ],
)
def test_a_run_that_would_compare_nothing_or_lose_something_cannot_be_made(project, diff, command, message):
    files = {"d/a.txt": b"https://a.com", "d/image.png": b"\0", "b.json": b'{"suites": [], "known": {}, "judged": {}}'}
    for name, content in files.items():
        project.write(name, content)
    assert diff("t:good d --against t:keeps_stop").report["ok"]
    done = diff(command)
    assert done.returncode == 2 and message in done.stderr
    assert not json.loads(project.read("report.json"))["ok"]
    assert {name: (project.path / name).read_bytes() for name in files} == files


def test_an_earlier_report_in_the_folder_is_not_read(project, diff):
    project.write("a.txt", "https://ann:hunter2@a.com.")
    first, second = (diff("t:keeps_stop . --against t:good --markdown r.md") for _ in range(2))
    assert first.report == second.report
    assert "a.txt:1" in first.examples and "hunter2" not in first.stdout + project.read("report.json")


def test_counts_stay_exact_and_what_is_kept_stays_bounded(monkeypatch):
    monkeypatch.setattr(tally, "MOST_SHAPES", 3)
    text = "".join(f"a{chr(97 + n % 26)}.{chr(97 + n % 23)}{chr(97 + n % 13)}\n" for n in range(1200))
    with (
        start_target(Settings(regex=r"\S+").target_spec()) as one,
        start_target(Settings(regex="Q").target_spec()) as other,
    ):
        pools = [TargetPool(target, {"links": "prose"}) for target in (one, other)]
        counted = tally.Tally(Pools(pools, pools, 1, is_verbatim=True), Notes(), examples=2)
        for batch in batches([("links", "a", [text])]):
            counted.take(batch, [answer_batch(pool, batch) for pool in pools])
    assert sum(bucket.count for bucket in counted.buckets.values()) == counted.differences == 1200
    assert len(counted.buckets) == 4 and all(len(bucket.places) <= 2 for bucket in counted.buckets.values())


LINKS = ["https://a.com/one", "https://B.org/Two.", "www.c.net https://d.io:8080/?x=%41"]
PAGES = ["<p>One <b>well-known</b> word</p>"]


@pytest.mark.parametrize(
    ("sides", "title"),
    [
        ("t:keeps_stop --against t:good", "keeps a final `.`"),
        ("t:good --against t:keeps_stop", "drops a final `.`"),
        ("t:misses_ports --against t:good", "misses links with a port"),
        ("t:lower_case --against t:good", "changes the text of"),
        ("t:good --against t:lower_case", "gives another spelling"),
        ("t:lower_case --against t:lower_case_twin", None),
        ("t:with_decoded_urls --against t:with_urls", None),
        ("t:with_no_urls --against t:with_urls", None),
        ("t:with_some_urls --against t:with_urls", "gives no url"),
        ("t:with_no_urls --against t:with_wrong_urls", "gives no url"),
        ("t:with_wrong_urls --against t:with_no_urls", "gives another url"),
        ("t:with_http_urls --against t:with_urls", "gives another url"),
        ("t:with_urls_backwards --against t:with_urls", "in another order"),
        ("t:with_urls --against t:with_urls_backwards", "in another order"),
        ("t:raises_on_a_query --against t:good", "errs"),
        ("t:leaves_anchors_open --returns html --op links --against t:good", "an anchor is not closed"),
        ("t:links_elsewhere --returns html --op links --against t:good", "changes the text"),
        ("t:words_split_at_hyphens --op words --against t:words", "breaks words at `-`"),
        ("t:words_as_written --op words --against t:words", "gives another spelling"),
    ],
)
def test_diff_and_check_against_give_one_verdict_and_title(project, diff, sides, title):
    op, inputs = ("words", PAGES) if "words" in sides else ("links", LINKS)
    project.write("a.txt", "\n\n".join(inputs))
    suite = project.vectors(*({"input": text, "spans": []} for text in inputs), op=op)
    checked, compared = project.check(*sides.split(), "--suite", suite), diff(f"{sides} a.txt")
    titles = [cause["title"] for cause in checked.report["causes"]]
    assert (checked.returncode, titles) == (compared.returncode, [title for title, _ in compared.causes])
    assert (len(titles), checked.returncode) == ((1, 1) if title else (0, 0))
    assert all(title in one for one in titles)

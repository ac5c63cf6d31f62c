import re
import shlex
import shutil
from pathlib import Path

import pytest

from conftest import Project, as_saved
from linkproof.suite import load_suite

DOCUMENT = """\
The launch is on Friday; the plan is at https://a.com/plan. Tell nobody.
{"url":"https://b.org/?x=1&token=s3cret","password":"hunter2"}
Run setup.py (or see http://c.net:8080/long/way/down).
"""
OWN_CASE = '  - id: mine\n    why: Written by hand.\n    marked: "⸠https://mine.example⸡"\n'


@pytest.fixture
def record(project):
    project.write("t.py", Path(__file__).with_name("own_text_targets.py").read_bytes())
    project.write("d/a.txt", DOCUMENT)

    def run(command, output="r.yaml"):
        done = project.linkproof("record", *shlex.split(command), "-o", output)
        if done.returncode != 2:
            done.ids = {case.input: id for id, case in load_suite([output], project.path).cases.items()}
        return done

    return run


def test_a_recording_gates_and_holds_only_the_text_around_links(project, record):
    done = record("t:good d")
    assert list(done.ids) == [
        " https://z.zzz/zzzz. ",
        'z":"https://z.zzz/?z=1&zzzzz=z1zzzz","z',
        " zzzzz.zz ",
        " http://z.zzz:1111/zzzz/zzz/zzzz).",
    ]
    written = project.read("r.yaml")
    assert "recorded, not judged" in written and "pieces of your own text" in written and "z/z.zzz:3" in written
    assert not re.search("Friday|nobody|hunter2|s3cret", written)
    assert project.check("t:good", "--suite", "r.yaml").outcomes == ["passed"] * 4
    assert project.check("t:two_flaws", "--suite", "r.yaml").outcomes == ["failed", "passed", "passed", "failed"]


def test_repeats_of_one_shape_are_left_out_and_ids_survive_edits_elsewhere(project, record):
    links = "".join(f"See https://host.com/page/{number} for more.\n" for number in range(100, 600))
    project.write("d/a.txt", "https://first.org\n" + links + DOCUMENT)
    before = record("t:good d").ids
    project.write(
        "d/a.txt", "New lines\nat the top.\nhttps://first.org\n" + links + DOCUMENT.replace("Friday", "Monday")
    )
    assert record("t:good d", "new.yaml").ids == before
    assert sum("//zzzz.zzz/" in text for text in before) == 1


def test_recording_again_shows_what_changed_and_is_then_stable(project, record):
    record("t:good d")
    project.write("d/a.txt", DOCUMENT.replace("setup.py", "<https://new.io>"))
    done = record("t:keeps_stop d")
    assert "(1 added, 1 changed, 1 removed)" in done.stdout
    assert re.search(r"was +⸠https://z.zzz/zzzz⸡\. *\n +now +⸠https://z.zzz/zzzz\.⸡", done.stdout)
    assert project.check("t:keeps_stop", "--suite", "r.yaml").returncode == 0
    written = project.read("r.yaml")
    assert "No change" in record("t:keeps_stop d").stdout
    assert project.read("r.yaml") == written


def test_nothing_that_a_person_wrote_is_lost(project, record):
    ids = [id.partition("/")[2] for id in record("t:good d --verbatim").ids.values()]
    text = project.read("r.yaml").replace("/plan⸡.", "/⸡plan.")
    text = re.sub(rf"  - id: {ids[1]}.*\n.*\n.*\n", f"# {ids[1]} was private.\n", text)
    text = text.replace(f"  - id: {ids[3]}", f"  # Ports matter to us.\n  - id: {ids[3]}") + OWN_CASE
    project.write("r.yaml", text.encode())
    project.write("d/a.txt", "\n".join(DOCUMENT.split("\n")[:2]) + "\nEDIT")
    done = record("t:edits_meanwhile d --jobs 1 --verbatim")
    assert "Kept as they are, though the target fails them: 1 case" in done.stdout
    after = project.read("r.yaml")
    for kept in ("/⸡plan.", "was private", "Ports matter", ":8080", OWN_CASE):
        assert kept in after
    assert "b.org" not in after and "# Written during the run." in after


def test_a_recording_that_an_editor_saved_is_still_known(project, record):
    record("t:good d")
    for content in as_saved(project.read("r.yaml"))[2:]:
        project.write("r.yaml", content)
        assert "(0 added, 1 changed, 0 removed)." in record("t:keeps_stop d").stdout


def test_it_is_added_to_a_file_of_ones_own_inside_the_folder(project, record):
    own = f"# Mine.\nop: links\ncases:\n{OWN_CASE}"
    project.write("d/r.yaml", own.encode())
    assert len(record("t:good d", "d/r.yaml").ids) == 5
    assert project.read("d/r.yaml").startswith(own)
    assert "No change" in record("t:good d", "d/r.yaml").stdout


def test_a_link_that_needs_more_text_gets_just_that(project, record):
    project.write(
        "u.py", "from t import good\ndef find_links(text): return good(text) * ('See ' in text or ' ' not in text)"
    )
    project.write("d/a.txt", "Private words. See this and also https://a.com and more private words.")
    assert list(record("u d --verbatim").ids) == ["See also https://a.com "]
    assert "No change" in record("u d --verbatim").stdout


def test_crashes_are_named_and_only_answers_that_pass_are_written(project, record):
    project.write("d/b.txt", "\nBOOM")
    done = record("t:dies d")
    assert (done.returncode, len(done.ids)) == (1, 4) and "d/b.txt:2" in done.stdout
    done = record("t:as_html_with_no_scheme --returns html d", "html.yaml")
    assert list(done.ids) == [" zzzzz.zz "] and "its url does not lead" in done.stdout
    assert done.returncode == 1 and "not judged: 3 places (the target gave no usable answer)" in done.stdout


def test_a_case_stays_if_its_text_was_not_answered_or_not_named(project, record):
    project.write("d/b.txt", "Or ask at https://other.example/help, please.")
    before = record("t:good d").ids
    assert record("t:good d/b.txt").ids == before
    project.write("t.py", project.read("t.py") + "\nbroken = lambda text: 1 / 0 if '&' in text else good(text)\n")
    assert record("t:broken d").ids.items() >= before.items()
    assert "error" in project.check("t:broken", "--suite", "r.yaml").outcomes


@pytest.mark.parametrize("flag", ["", "--verbatim"])
def test_from_another_folder_only_the_cases_of_named_files_are_removed(project, record, flag):
    project.write("a.txt", "At the top: <https://top.example>")
    before = record(f"t:good d a.txt {flag}").ids
    project.write("other/d/a.txt", "[https://new.io]")
    project.write("other/a.txt", "{https://new.io}")
    done = Project(project.path / "other").linkproof("record", "../t.py:good", ".", "-o", "../r.yaml", *flag.split())
    assert "(2 added, 0 changed, 0 removed)" in done.stdout
    assert ("other/d/a.txt:1" if flag else "zzzzz/z/z.zzz:1") in project.read("r.yaml")
    (project.path / "other/d/a.txt").unlink()
    assert "No change" in record(f"t:good d {flag}").stdout
    after = record(f"t:good other {flag}").ids
    assert after.items() >= before.items() and len(after) == len(before) + 1


@pytest.mark.parametrize(("ann", "bob"), [("e/ann.txt", "e/bob.txt"), ("ann/a.txt", "bob/a.txt")])
def test_files_whose_masked_names_look_alike_are_told_apart(project, record, ann, bob):
    project.write(ann, "<https://a.com>\n[https://a.com]")
    project.write(bob, "{https://a.com}\n'https://a.com'")
    assert len(record(f"t:good {ann} {bob}").ids) == 4
    project.write(ann, "<https://a.com>")
    project.write(bob, "{https://a.com}")
    done = record(f"t:good {bob}")
    assert "1 removed" in done.stdout and f"{bob}:2" in done.stdout and "[https://z.zzz]" in done.ids

    # With one more name of that look, a case may be from any of the files.
    project.write(other := ann.replace("ann", "abe"), "No link.")
    assert "No change" in record(f"t:good {ann} {bob}").stdout
    assert "1 removed" in record(f"t:good {ann} {bob} {other}").stdout


def test_the_cases_of_a_folder_that_is_gone_stay_when_one_that_looks_like_it_is_recorded(project, record):
    project.write("e/a.txt", "<https://a.com>")
    before = record("t:good d e").ids
    shutil.rmtree(project.path / "e")
    assert record("t:good d").ids == before


@pytest.mark.parametrize("target", ["t:leaves_anchors_open", "t:links_elsewhere"])
def test_an_answer_that_cannot_be_placed_fails_a_recorded_case(project, record, target):
    record("t:as_html --returns html d")
    done = project.check(target, "--returns", "html", "--suite", "r.yaml")
    assert (done.returncode, done.outcomes) == (1, ["passed", "error", "passed", "passed"])


def test_the_limit_holds_and_recording_again_changes_nothing(project, record):
    assert len(record("t:good d --limit 2").ids) == 2
    done = record("t:good d --limit 2")
    assert "No change" in done.stdout and "2 rarer shapes" in done.stdout


def test_ctrl_c_writes_the_cases_so_far_and_removes_none(project, record):
    before = record("t:keeps_stop d").ids
    project.write("e/1.txt", "<https://new.io>")
    project.write("e/2.txt", "BOOM")
    done = record("t:interrupts e --jobs 1")
    assert done.returncode == 1 and list(done.ids) == [*before, "<https://zzz.zz>"]


def test_words_are_recorded_from_pages(project, record):
    project.write("d/a.html", "<script>secret</script><p>A well-known <b>bo</b>ld word.</p>")
    assert "secret" not in "".join(record("t:words d --op words").ids)
    assert project.check("t:words", "--op", "words", "--suite", "r.yaml").returncode == 0
    assert project.check("t:words_split_at_hyphens", "--op", "words", "--suite", "r.yaml").returncode == 1


def test_the_command_that_it_prints_is_green_beside_a_baseline(project, record):
    project.vectors("⸠https://a.com⸡")
    project.write("linkproof.toml", 'target = "t:good"\nsuite = "v.yaml"\nbaseline = "b.json"\n')
    project.check("--update-baseline")
    command = record("d").stdout.partition("To gate on it: linkproof check")[2]
    done = project.check(*shlex.split(command))
    assert (done.returncode, done.outcomes) == (0, ["passed"] * 5)


def test_the_profile_is_the_named_one_and_then_the_files(project, record):
    record("t:good d --profile uts58")
    assert "--profile uts58" in record("t:good d").stdout
    assert "recorded under uts58" in record("t:good d --profile prose").stderr


@pytest.mark.parametrize(
    ("command", "output", "content", "message"),
    [
        ("t:good d", "b.yaml", '{"suites": [], "known": {}, "judged": {}}', "is a baseline"),
        ("t:good d", "ci.yaml", "jobs: {}\n", "left as it was"),
        ("t:good d", "d/notes.txt", "Notes", "name a .yaml file"),
        ("t:good v.yaml", "v.yaml", f"op: links\ncases:\n{OWN_CASE}", "one of the files to read"),
        ("t:nothing d", "v.yaml", f"op: links\ncases:\n{OWN_CASE}", "found nothing"),
    ],
)
def test_a_file_is_left_alone_when_the_run_cannot_be_made(project, record, command, output, content, message):
    project.write(output, content.encode())
    done = record(command, output)
    assert done.returncode == 2 and message in done.stderr
    assert project.read(output) == content

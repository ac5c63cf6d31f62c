"""Real search engines, each by its folder in examples/."""

import json
import shutil
import subprocess
import sys

import pytest

from conftest import ROOT

pytestmark = pytest.mark.peers


@pytest.fixture
def check(tmp_path):
    def as_a_user_does(name, *arguments):
        """Copy the folder, build it, and run `linkproof check` there. Gives the IDs of the cases by outcome."""
        folder = shutil.copytree(ROOT / "examples" / name, tmp_path / name, ignore=shutil.ignore_patterns("build"))
        if (folder / "build.sh").exists():
            subprocess.run([folder / "build.sh"], check=True)
        command = [sys.executable, "-m", "linkproof", "check", "--json", "report.json", *arguments]
        subprocess.run(command, cwd=folder, check=False, capture_output=True)
        cases = json.loads((folder / "report.json").read_text(encoding="utf-8"))["cases"]
        assert [case for case in cases if case["outcome"] == "error"] == []
        return {
            outcome: {case["id"] for case in cases if case["outcome"] == outcome}
            for outcome in ("passed", "failed", "skipped")
        }

    return as_a_user_does


# Each engine follows UAX #29 here, or folds case in a sound way of its own.
SOUND = {
    f"words/{id}"
    for id in (
        "uax29-word.numbers",
        "uax29-word.underscore",
        "span.astral-before",
        "form.final-sigma",
        "form.dotted-capital-i",
    )
}


def test_intl_segmenter_passes_all_of_uax29(check):
    outcomes = check("intl-segmenter", "--level", "may")
    assert outcomes["failed"] == outcomes["skipped"] == set()
    assert outcomes["passed"] >= SOUND and len(outcomes["passed"]) > 200


def test_lucene_fails_on_its_faults(check):
    outcomes = check("lucene-words")
    assert outcomes["passed"] >= SOUND | {"search/phrase.across-markup", "search/find.offset-after-changes"}
    assert outcomes["failed"] >= {"words/reported.gt-in-attribute", "words/shy.literal", "search/tight.hit-in-link"}
    assert not [id for id in outcomes["failed"] if id.startswith(("words/span.", "words/uax29-word."))]


def test_xapian_fails_on_its_faults(check):
    outcomes = check("xapian-omindex")
    assert outcomes["passed"] >= SOUND | {"words/text.title", "words/reported.meta-keywords"}
    assert "words/reported.soft-hyphen" in outcomes["failed"]
    assert "words/reported.alt-text" in outcomes["skipped"]


def test_pagefind_fails_on_its_faults(check):
    outcomes = check("pagefind")
    assert outcomes["passed"] >= {"search/find.every-hit", "search/phrase.in-a-row", "search/plain.arabic-vowel-marks"}
    assert "search/plain.ligature" in outcomes["failed"]
    assert "search/find.whole-words-only" in outcomes["skipped"]

"""`--regex` makes a target of a pattern."""

import pytest

from linkproof.model.case import Item
from linkproof.model.errors import CannotRun
from linkproof.targets.dialects import check_pattern, pattern_notes
from target_kit import abilities, replies

PLAIN = r"https?://[^\s,]+"
STALLING = r"https://(?:\w+\.?)+!"


@pytest.mark.parametrize("pattern", [PLAIN, r"(http)(s)?://(?P<rest>[^\s,]+)", rf"(?:{PLAIN})?"])
def test_a_link_is_a_whole_match_that_is_not_empty(project, pattern):
    assert replies(project, ["😀 http://a.b, https://c.d"], regex=pattern) == [(Item((2, 12)), Item((14, 25)))]


def test_a_stall_is_a_timeout_and_the_next_case_is_answered(project):
    stalled, answered = replies(project, ["https://" + "a" * 60, "https://a!"], regex=STALLING, timeout=0.5)
    assert (stalled.kind, answered) == ("timed out", (Item((0, 10)),))


@pytest.mark.parametrize(
    ("pattern", "advice"),
    [
        (r"m/https?:\/\/\S+/i", "flags first"),
        (r"~https?://\S+~u", "delimiters"),
        (r"%r{https?://\S+}x", "delimiters"),
        (r'r"https?://\S+"', "quotes"),
        (r"https?://\\S+", "doubled backslashes"),
        (r"(?<scheme>https?)://\S+", "/…/flags"),
        (r"https?://[\p{L}.]+", r"bad escape \p"),
        (r"https?://\pL+", r"bad escape \p"),
        (r"https?://[[:alnum:]./]+", "POSIX class"),
        (r"https?://[^[:space:]]+", "POSIX class"),
        (r"https?://[\x{00a1}-\x{ffff}]+", "not valid"),
        (r"https?://[\u{1F600}]", "not valid"),
        (r"https?://(?:\w|[\uD800-\uDBFF][\uDC00-\uDFFF])+", "UTF-16"),
        (r"\<https?://\S+\>", "edge of a word"),
        (r"https\?://[^ ]*", "grep"),
        (r"\(http\|ftp\)://[^ ]*", "grep"),
        (r"www\.[a-z]\{2,\}", "grep"),
        (r"https?://[\S&&[^<>]]+", "nested class"),
        (r"https?://[a-z[0-9]]+", "nested class"),
        (r"https?://[[a-z]+", "Python warns"),
        (r"https?://[a-z~~]+", "Python warns"),
        (r"/https?:[[:alnum:]]+/", "POSIX class"),
        (r"https?://[%w./]+", "Lua"),
        (r"https?://[\w-.]+", "bad character range"),
        (r"https?://[^]+", "not valid"),
        (r"https?://[^]+[a-z]", "all characters"),
        (r"http://(\((?1)\)|\w)+", "not valid"),
        ("\bhttps?://\\S+", "backspace"),
        ("https?://\\S+\n", "line break"),
        ("https?://(", "not valid"),
        ("a{99999999999999999999}", "not valid"),
        ("", "empty"),
    ],
)
def test_another_dialect_is_refused_with_advice(pattern, advice):
    with pytest.raises(CannotRun) as refusal:
        check_pattern(pattern)
    assert advice in str(refusal.value)


@pytest.mark.parametrize(
    "pattern",
    [
        r"(?i)\b(?:https?:\/\/|www\.)[^\s\<\>\[\]{}|\\^]+(?<![.,])",
        r"https?://[^]\s[]+",
        r"https?://[\[\]a-z&~]+",
        r"//[a-z.]+/",
        r"https?://(?:[\w.-]|%[a-f\d]{2}|[%a-z\\.]|\(|\||\)|\+)+\??",
        r"(?<=\s)(?<!@)\w++\.com",
        "(?x) https?:// \\S+  # Not \\p{L}, nor \\<.\n",
    ],
)
def test_what_python_reads_rightly_is_taken(project, pattern):
    assert abilities(project, regex=pattern).ops == ("links",)


def test_a_class_that_differs_between_engines_gets_a_note():
    assert "(?a)" in pattern_notes(r"www\.\w+")[0]
    assert pattern_notes(r"(?a)www\.\w+") == pattern_notes(r"/www\.\w+/") == pattern_notes(PLAIN) == []


def test_it_is_a_flag_and_a_setting(project):
    suite = project.vectors("⸠https://example.com/a⸡, b", "⸠https://example.com/a⸡.")
    assert project.check("--regex", PLAIN, "--suite", suite).outcomes == ["passed", "failed"]
    project.write("linkproof.toml", f"regex = '{PLAIN}'\nsuite = '{suite}'")
    assert project.check().outcomes == ["passed", "failed"]
    assert project.check("reference").outcomes == ["passed", "passed"]
    project.write("test_it.py", "from linkproof.pytest_plugin import conformance\ntest_it = conformance()")
    assert "1 failed, 1 passed" in project.run("pytest", "-q").stdout


def test_compare_diff_and_record_take_it(project):
    suite, text = project.vectors("⸠https://example.com/a⸡,"), project.write("a.txt", "See https://example.com/a, now.")
    ranked = project.linkproof("compare", "--regex", PLAIN, "--regex", r"http\S+", "--suite", suite)
    assert ranked.returncode == 1 and r"regex http\S+" in ranked.stdout
    assert project.linkproof("diff", "--regex", PLAIN, text, "--against-regex", r"http\S+").returncode == 1
    assert project.linkproof("diff", "--regex", PLAIN, text, "--against", "reference").returncode == 0
    assert project.linkproof("diff", "--regex", PLAIN, text, "--against-regex", PLAIN).returncode == 2
    assert project.linkproof("record", "--regex", PLAIN, text, "-o", "r.yaml").returncode == 0
    assert project.check("--regex", r"http\S+", "--suite", "r.yaml").returncode == 1


def test_it_returns_nothing_but_matches(project):
    done = project.check("--regex", PLAIN, "--returns", "html")
    assert done.returncode == 2 and "no --returns" in done.stderr

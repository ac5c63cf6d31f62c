"""What a user asks for is run, or the run stops: a repeated flag, and a `conformance()` that pytest would not see."""

import click
import pytest
from click.testing import CliRunner

from linkproof.cli import COMMANDS, cli


@pytest.fixture
def project(project):
    project.write("mine.py", "find_links = lambda text: []")
    project.vectors("a", "⸠b⸡", "c")
    project.write("linkproof.toml", 'target = "mine"\nsuite = "v.yaml"')
    return project


def test_every_pattern_is_run(project):
    assert project.check("-k", "c1", "-k", "links/c0").outcomes == ["passed", "failed"]
    assert project.linkproof("compare", "mine", "--suite", "v.yaml", "-k", "c1", "-k", "c0").returncode == 1
    mistyped = project.check("-k", "c9", "-k", "c0")
    assert mistyped.returncode == 2 and "-k c9 selects no case" in mistyped.stderr


def test_a_filtered_update_covers_every_pattern(project):
    project.check("--baseline", "b.json", "--update-baseline")
    project.write("mine.py", "find_links = lambda text: [text] if text == 'b' else []")
    assert project.check("--baseline", "b.json", "--update-baseline", "-k", "c1", "-k", "c0").returncode == 0
    assert project.check("--baseline", "b.json").outcomes == ["passed"] * 3


@pytest.mark.parametrize("name", COMMANDS)
def test_two_values_for_a_flag_that_takes_one_are_refused(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for option in cli.get_command(None, name).params:
        if isinstance(option, click.Option) and not (option.multiple or option.is_flag):
            done = CliRunner().invoke(cli, [name, option.opts[0], "1", option.opts[-1], "2"])
            assert done.exit_code == 2 and f"{option.opts[-1]} is given more than once" in done.output


def test_the_same_value_twice_drops_nothing(project):
    assert project.check("-k", "c0", "--jobs", "1", "--jobs=1").returncode == 0


def run_pytest(project, source, *arguments):
    project.write("test_it.py", f"from linkproof.pytest_plugin import conformance\ndef test_other(): pass\n{source}")
    return project.run("pytest", *arguments)


@pytest.mark.parametrize(
    "source",
    [
        "conformance()",
        "links = conformance()",
        "test_links = conformance()\ntest_links = conformance()",
        "class TestLinks:\n    links = conformance()",
        "class Links:\n    test_links = conformance()",
        "def test_links():\n    conformance()",
        "import pytest\n@pytest.fixture(autouse=True)\ndef links():\n    return conformance()",
    ],
)
def test_a_call_that_pytest_does_not_collect_stops_the_run(project, source):
    done = run_pytest(project, source)
    assert done.returncode in (1, 2) and "pytest does not collect this conformance()" in done.stdout


def test_so_does_one_in_conftest(project):
    project.write("conftest.py", "from linkproof.pytest_plugin import conformance\ntest_links = conformance()")
    assert "conftest.py:2: pytest does not collect" in run_pytest(project, "").stdout


@pytest.mark.parametrize("name", ["test_links", "links"])
def test_a_call_in_a_test_file_that_is_only_imported_is_no_mistake(project, name):
    project.write("test_a.py", f"from linkproof.pytest_plugin import conformance\n{name} = conformance()\nSHARED = 1")
    assert run_pytest(project, "from test_a import SHARED", "test_it.py").returncode == 0
    both = run_pytest(project, "from test_a import SHARED", "test_it.py", "test_a.py")
    assert ("1 failed, 3 passed" if name == "test_links" else "does not collect") in both.stdout


def test_a_call_in_any_other_imported_module_stops_the_run(project):
    project.write("helpers.py", "from linkproof.pytest_plugin import conformance\ntest_links = conformance()")
    assert "helpers.py:2: pytest does not collect" in run_pytest(project, "import helpers").stdout


IN_A_CLASS = "class TestLinks:\n    test_links = conformance()"


@pytest.mark.parametrize("source", [IN_A_CLASS, "def make():\n    return conformance()\ntest_links = make()"])
def test_a_call_in_a_class_or_a_helper_runs(project, source):
    assert "1 failed, 3 passed" in run_pytest(project, source).stdout


@pytest.mark.parametrize("source", [IN_A_CLASS, "test_links = conformance()"])
@pytest.mark.parametrize("arguments", [["test_it.py::test_other"], ["-k", "other"]])
def test_choosing_another_test_is_no_mistake(project, source, arguments):
    assert run_pytest(project, source, *arguments).returncode == 0

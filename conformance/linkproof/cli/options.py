"""The flags that several commands share."""

from collections.abc import Callable
from typing import Any

import click

from linkproof.model.case import LEVELS
from linkproof.model.operations import AREA_OF, OPERATIONS
from linkproof.targets import DEFAULT_TIMEOUT

_Function = Callable[..., Any]
Decorator = Callable[[_Function], _Function]


def together(*decorators: Decorator) -> Decorator:
    def decorate(command: _Function) -> _Function:
        for decorator in reversed(decorators):
            command = decorator(command)
        return command

    return decorate


suite: Decorator = click.option(
    "--suite",
    multiple=True,
    metavar="PATH",
    help="A vector file, a folder of them, one of Unicode's test files, `unicode` (both, once "
    "downloaded) or `builtin` (the default). Repeatable.",
)
jobs: Decorator = click.option("--jobs", type=int, metavar="N", help="Run N copies of the target at once.")
without: Decorator = click.option(
    "--without", multiple=True, metavar="FEATURE", help="A feature that the target lacks, such as email. Repeatable."
)
_op = click.option(
    "--op",
    multiple=True,
    metavar="OP",
    help=f"{', '.join(OPERATIONS)}. It says what a function or command does (default: links), and picks "
    "among the operations of other targets. Repeatable.",
)
_profile = click.option(
    "--profile",
    multiple=True,
    metavar="NAME",
    help=f"{', '.join(AREA_OF)}: one for links and one for words (default: the baseline's, else prose and html).",
)
_how_to_start = together(
    click.option("--python", metavar="EXE", help="The Python that runs a function or module target."),
    click.option("--node", metavar="COMMAND", help="What runs a JavaScript target, such as 'npx tsx' (default: node)."),
    click.option(
        "--returns",
        metavar="html|text",
        help="The target returns its input with <a href> around each link, or turns HTML into plain text.",
    ),
    click.option(
        "--takes", metavar="text|html|markdown", help="What a target that returns HTML expects (default: text)."
    ),
    _op,
    click.option("--timeout", type=float, metavar="SECONDS", help=f"For one case (default: {DEFAULT_TIMEOUT:g})."),
)
how_to_run = together(_how_to_start, _profile)
target_under_no_profile = together(
    click.argument("target", required=False),
    click.option(
        "--cmd",
        metavar="COMMAND",
        help="A program run once a case: input on stdin or in {file}, one result a line. {profile} and {query} are "
        "filled in too.",
    ),
    click.option("--adapter", metavar="COMMAND", help="A program that speaks the JSON Lines protocol."),
    click.option(
        "--regex",
        metavar="PATTERN",
        help="A pattern in Python's syntax, or JavaScript's as /…/flags. Each whole match is a link.",
    ),
    _how_to_start,
)
target = together(target_under_no_profile, _profile)
target_and_text = together(
    target,
    click.argument("paths", nargs=-1, metavar="[PATH]..."),
    click.option("--jobs", type=int, metavar="N", help="Run N copies of each target (default: one a core, up to 8)."),
)
against = together(
    click.option("--against", metavar="TARGET", help="The other target, whose answers are the expected ones."),
    click.option("--against-cmd", metavar="COMMAND", help="The other target, as with --cmd."),
    click.option("--against-adapter", metavar="COMMAND", help="The other target, as with --adapter."),
    click.option("--against-regex", metavar="PATTERN", help="The other target, as with --regex."),
    click.option("--against-python", metavar="EXE", help="The other target's Python. What is installed there runs."),
    click.option(
        "--against-dir", metavar="FOLDER", help="The other target's folder: another checkout, or other node_modules."
    ),
    click.option("--against-returns", metavar="html|text", help="As --returns, for the other target."),
    click.option("--against-takes", metavar="text|html|markdown", help="As --takes, for the other target."),
    click.option("--against-profile", multiple=True, metavar="NAME", help="As --profile, for the other target."),
)
cases = together(
    suite,
    click.option(
        "--level",
        type=click.Choice(LEVELS, case_sensitive=False),
        help="`must` runs only what UTS #58 decides; `may` adds linkref's own heuristics "
        "(default: should, but may for export).",
    ),
    without,
    click.option("--ignore-rule", multiple=True, metavar="RULE", help="Skip this rule's cases. Repeatable."),
    click.option(
        "-k",
        "patterns",
        multiple=True,
        metavar="PATTERN",
        help="Only cases whose ID or rule holds this; * is any text. Repeatable.",
    ),
)
selection = together(cases, jobs)

verbatim = click.option(
    "--verbatim", "is_verbatim", is_flag=True, help="Keep your words. By default they become filler of their shape."
)

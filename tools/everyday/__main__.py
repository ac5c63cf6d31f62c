"""The commands of this package."""

from pathlib import Path

import click

from everyday import cases, counting, errors, recall

_folder = click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))


@click.group()
def main() -> None:
    """Build fixtures/everyday, count real text for its weights, or test what they predict."""


@main.command()
def build() -> None:
    """Write fixtures/everyday from the tables and the counts."""
    for name, content in cases.build().items():
        (cases.FOLDER / name).write_text(content, encoding="utf-8")


@main.command()
@_folder
def count_documents(folder: Path) -> None:
    """Count the traits of links in documents.

    documents.py names the Debian packages to install, and says how to make FOLDER.
    """
    counting.count_documents(folder)


@main.command()
@_folder
def count_chat(folder: Path) -> None:
    """Count the traits of links in chat, and the near misses in chat and manuals.

    Install the MANUALS of documents.py. labelled.py says how to make FOLDER.
    """
    counting.count_chat(folder)


@main.command()
@_folder
def predict_errors(folder: Path) -> None:
    """Compare the estimates of wrong and false links with those in text that gave no weights.

    Install what tools/scoreboard.py needs, and the HELD_OUT of errors.py. labelled.py says how to make FOLDER.
    """
    errors.report(folder)


@main.command()
@click.argument("packages", nargs=-1)
def predict_recall(packages: tuple[str, ...]) -> None:
    """Compare the share of right links with exact recall on the manuals in Debian PACKAGES.

    Install what tools/scoreboard.py needs, and the MANUALS of documents.py. PACKAGES default to TUNED_ON of recall.py.
    """
    recall.report(packages or recall.TUNED_ON)


if __name__ == "__main__":
    main()

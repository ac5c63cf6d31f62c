"""`linkproof download` is the harness's only use of the network."""

import click

from linkproof.model.errors import CannotRun
from linkproof.model.text import spell
from linkproof.suite import unicode_release
from linkproof.suite.unicode_release import UNICODE, PinnedFile
from linkref.fetch import FetchError, fetch


@click.command(short_help="Save Unicode's test files, for conform and --suite unicode.")
@click.argument("suite", type=click.Choice([UNICODE]))
@click.option("--url", default=unicode_release.URL, show_default=True, help="The folder that holds them, or a mirror.")
def download(suite: str, url: str) -> None:
    """Save Unicode's UTS #58 test files in your cache, with their hashes. Sound copies are not fetched again."""
    for file in unicode_release.FILES:
        if file.problem():
            _download(file, url)
            click.echo(f"Saved {spell(str(file.path))}")
        else:
            click.echo(f"Already have {spell(str(file.path))}")
        for note in file.notes():
            click.echo(note)
    click.echo(f"Next: linkproof conform TARGET, or linkproof check TARGET --suite {suite}")


def _download(file: PinnedFile, folder: str) -> None:
    url = f"{folder.removesuffix('/')}/{file.name}"
    try:
        file.save(fetch(url))
    except FetchError as error:
        raise CannotRun(f"cannot download {url}: {error}") from None
    except ValueError as error:
        raise CannotRun(f"{url} was not saved, since {error}") from None

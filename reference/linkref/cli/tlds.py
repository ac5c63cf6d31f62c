"""The command `linkref tlds`."""

from pathlib import Path

import click

from linkref.cli.streams import Failure, print_line


@click.group()
def tlds() -> None:
    """Manage a list of top-level domains."""


@tlds.command()
@click.option("--url", default="https://data.iana.org/TLD/tlds-alpha-by-domain.txt", show_default=True)
@click.option(
    "-o",
    "--output",
    type=click.Path(dir_okay=False, path_type=Path),
    default="tlds-alpha-by-domain.txt",
    show_default=True,
)
def sync(url: str, output: Path) -> None:
    """Download IANA's list, for `--tlds FILE`. If that fails, the old file stays whole."""
    from linkref import tld_sync  # No other command loads the network modules.

    try:
        print_line(f"Wrote {tld_sync.sync(url, output):,} TLDs to {output}")
    except tld_sync.SyncError as error:
        raise Failure(str(error)) from None

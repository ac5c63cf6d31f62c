"""Count how often real pages hold each piece of markup, and write the table that ranks causes for words.

    python tools/page_traits.py

Each package comes from another generator and weighs the same, however many pages it has.
"""

from collections import Counter
from pathlib import Path

import corpora
from linkproof.scoring import page_traits
from linkref.cli.streams import html_source

PACKAGES = {
    "apache2-doc": "XSLT",
    "debian-handbook": "Publican",
    "git-doc": "AsciiDoc",
    "libffi-dev": "Texinfo",
    "libxslt1-dev": "gtk-doc and others",
    "postgresql-doc-15": "DocBook",
    "python3.11-doc": "Sphinx",
    "sqlite3-doc": "Tcl scripts",
}
MOST_PAGES = 150  # So many are read of each package, evenly spread.
LEAST_SHARE = 0.0005


def main() -> None:
    shares: dict[str, float] = {}
    pages_read = 0
    for package in PACKAGES:
        paths = corpora.package_files(package, ".html")
        paths = paths[:: -(-len(paths) // MOST_PAGES)]
        pages_read += len(paths)
        counts = Counter(trait for path in paths for trait in page_traits.traits_of(html_source(str(path), None)))
        for trait, pages in counts.items():
            shares[trait] = shares.get(trait, 0.0) + pages / len(paths) / len(PACKAGES)
    lines = [f"# The share of pages that hold each trait, in {pages_read:,} pages. tools/page_traits.py writes this."]
    lines += [f"{share:.4f} {trait}" for trait, share in sorted(shares.items()) if share >= LEAST_SHARE]
    Path(page_traits.__file__).with_name(page_traits.TABLE).write_text("\n".join([*lines, ""]), encoding="utf-8")


if __name__ == "__main__":
    main()

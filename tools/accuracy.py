"""Measure exact recall on marked links, doubtful hosts in code, and errors in chat (docs/measurements.md).

    python tools/accuracy.py                             # the published packages
    python tools/accuracy.py --marked git-doc --code libjs-d3 --show
    python tools/accuracy.py --informal ../shared/informal-text

Any installed Debian package will do.
"""

import argparse
import re
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

import corpora
import linkref
from everyday import labelled
from linkproof.model.notation import mark
from linkproof.peers import linkify_it_py_all_peer, turbohtml_all_peer, urlextract_all_peer

# The rules were written with the first packages of each kind in sight, and without the held-out ones.
MARKED = {
    "tuned on": corpora.MARKED_PACKAGES,
    "held out": ("git-doc", "python-django-doc", "sqlite3-doc", "developers-reference", "debian-faq", "debian-policy"),
}
CODE = {
    "tuned on": ("libjs-jquery-ui", "golang-1.19-src", "libruby3.1", "python3-sqlalchemy"),
    "held out": ("libjs-three", "libjs-d3", "libjs-leaflet", "ruby-activerecord", "libmojolicious-perl"),
}
SOURCE_SUFFIXES = (".go", ".js", ".pl", ".pm", ".py", ".rb")

Finder = Callable[[str], Iterable[tuple[int, int]]]


def _urlextract(text: str) -> Iterable[tuple[int, int]]:
    """Find no link where urlextract raises, as it does on some escapes in credentials."""
    try:
        return urlextract_all_peer.find_links(text)
    except ValueError:
        return ()


FINDERS: dict[str, Finder] = {
    "linkref": lambda text: [(link.start, link.end) for link in linkref.find_links(text)],
    "linkify-it-py": lambda text: [
        (link.index, link.last_index) for link in linkify_it_py_all_peer.find_links(text) or ()
    ],
    "urlextract": _urlextract,
    "turbohtml": lambda text: [(link["start"], link["end"]) for link in turbohtml_all_peer.find_links(text)],
}

_BARE_WITHOUT_PATH = re.compile(r"(?P<host>[^/?#:@]+)(?::[0-9]+)?(?:[?#].*)?")
_NOT_DOUBTFUL = re.compile(r"(?i)www\..*|.*\.(?:com|org|net|edu|gov|mil|arpa)\.?|[0-9.]+")
_MAY_HOLD_A_HOST = re.compile(r"\w\.[^\W\d]")
_LONGEST_PIECE = 2000


def is_doubtful(link: str) -> bool:
    """Return whether the link is a bare host that is no IP address, and has no `www.`, path or classic TLD."""
    found = _BARE_WITHOUT_PATH.fullmatch(link)
    return found is not None and not _NOT_DOUBTFUL.fullmatch(found["host"])


def missed_links(paragraphs: list[corpora.Marked], find: Finder) -> Iterator[str]:
    for text, spans, _ in paragraphs:
        found = set(find(text))
        for start, end in spans:
            if (start, end) not in found:
                yield f"{text[max(start - 20, 0) : start]}⸠{text[start:end]}⸡{text[end : end + 20]}"


def source_lines(package: str) -> list[str]:
    """Return the lines that could hold a host. Long ones are cut up, as some peers are quadratic."""
    files = corpora.package_files(package, *SOURCE_SUFFIXES)
    lines = {line for path in files for line in path.read_text(encoding="utf-8", errors="replace").split("\n")}
    pieces = (line[at : at + _LONGEST_PIECE] for line in sorted(lines) for at in range(0, len(line), _LONGEST_PIECE))
    return list(filter(_MAY_HOLD_A_HOST.search, pieces))


def doubtful_hosts(lines: list[str], find: Finder) -> Iterator[str]:
    for line in lines:
        for start, end in find(line):
            if is_doubtful(line[start:end]):
                yield f"{line[max(start - 40, 0) : start]}⸠{line[start:end]}⸡{line[end : end + 40]}"


def row(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def heading(*cells: str) -> None:
    print()
    row(*cells)
    row("---", *["--:"] * (len(cells) - 1))


def recall(groups: dict[str, Iterable[str]], finders: dict[str, Finder]) -> Iterator[str]:
    """Print the table, and yield what linkref misses."""
    heading("exact recall", "marked links", *finders)
    for group, packages in groups.items():
        rows = []
        for package in packages:
            paragraphs = list(corpora.marked_paragraphs(package))
            missed = {name: list(missed_links(paragraphs, find)) for name, find in finders.items()}
            yield from missed["linkref"]
            rows.append((package, sum(len(one.spans) for one in paragraphs), *map(len, missed.values())))
        for name, links, *misses in [*rows, _total(group, rows)]:
            row(name, f"{links:,}", *(f"{1 - number / links:.1%}" if links else "" for number in misses))


def doubts(groups: dict[str, Iterable[str]], finders: dict[str, Finder]) -> Iterator[str]:
    """Print the table, and yield linkref's doubtful hosts."""
    heading("doubtful hosts", *finders)
    for group, packages in groups.items():
        rows = []
        for package in packages:
            lines = source_lines(package)
            found = {name: list(doubtful_hosts(lines, find)) for name, find in finders.items()}
            yield from found["linkref"]
            rows.append((package, *map(len, found.values())))
        for name, *numbers in [*rows, _total(group, rows)]:
            row(name, *(f"{number:,}" for number in numbers))


def errors_in(excerpt: labelled.Labelled, find: Finder) -> Iterator[tuple[str, str]]:
    """Yield each link of a labelled excerpt that is "missed" (or cut), and each that is "false"."""
    found = list(find(excerpt.text))
    for kind, spans in {"missed": excerpt.missed(found), "false": excerpt.false_links(found)}.items():
        yield from ((kind, mark(excerpt.text, [span])) for span in spans)


def informal(folder: Path, finders: dict[str, Finder]) -> Iterator[str]:
    """Print the table, and yield linkref's errors."""
    heading("missed / false", "links", *finders)
    for path in sorted(folder.glob("*.jsonl")):
        excerpts = list(labelled.excerpts(path))
        cells = []
        for name, find in finders.items():
            errors = [error for excerpt in excerpts for error in errors_in(excerpt, find)]
            missed = sum(kind == "missed" for kind, _ in errors)
            cells.append(f"{missed} / {len(errors) - missed}")
            if name == "linkref":
                yield from (f"{kind}: {shown}" for kind, shown in errors)
        row(path.stem, f"{sum(len(excerpt.links) for excerpt in excerpts):,}", *cells)


def _total(group: str, rows: list[tuple]) -> tuple:
    return f"**all, {group}**", *(sum(column) for column in list(zip(*rows, strict=True))[1:])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--marked", nargs="+", default=[], metavar="PACKAGE", help="packages of HTML or pod")
    parser.add_argument("--code", nargs="+", default=[], metavar="PACKAGE", help="packages of source code")
    parser.add_argument("--informal", type=Path, metavar="FOLDER", help="labelled excerpts, as JSON Lines")
    parser.add_argument("--peers", nargs="*", choices=list(FINDERS)[1:], default=list(FINDERS)[1:])
    parser.add_argument("--show", action="store_true", help="list linkref's misses and doubtful hosts")
    arguments = parser.parse_args()
    finders = {name: FINDERS[name] for name in ["linkref", *arguments.peers]}
    is_published = not (arguments.marked or arguments.code or arguments.informal)
    if arguments.informal:
        examples = list(informal(arguments.informal, finders))
        if arguments.show:
            print("", *map(repr, examples), sep="\n")
    for measure, given, published in ((recall, arguments.marked, MARKED), (doubts, arguments.code, CODE)):
        if given or is_published:
            examples = list(measure({"given": given} if given else published, finders))
            if arguments.show:
                print("", *map(repr, examples), sep="\n")


if __name__ == "__main__":
    main()

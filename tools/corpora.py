"""Read real text for the measurements, from Debian's packages."""

import gzip
import html
import re
import subprocess
import sys
from collections.abc import Collection, Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

import turbohtml

MARKED_PACKAGES = ("debian-handbook", "apache2-doc", "postgresql-doc-15", "perl-doc")

# Until a paragraph is final, these stand around each marked link. Noncharacters occur in no document.
_OPEN, _CLOSE = "\ufdd0", "\ufdd1"
_INLINE = frozenset(
    "a abbr acronym b bdi bdo big cite code dfn em font i kbd samp small span strong sub sup tt u var wbr".split()  # noqa: SIM905
)
_LINK_HREF = re.compile("(?i)(?:https?|ftp)://|mailto:")
_HTML_SPACE = re.compile(r"[ \t\r\n\f]+")
_POD_LINK = re.compile(r"L<((?:(?:https?|ftp)://|mailto:)[^\s|<>]+)>")
_POD_ENTITY = re.compile(r"E<(\w+)>")
_POD_CODE = re.compile(r"[BCFILS]<(?:<+\s+(.*?)\s+>+>|([^<>]*)>)")


class Marked(NamedTuple):
    """A paragraph of plain text, and the spans in it that its author marked as links. It may hold unmarked ones too."""

    text: str
    spans: tuple[tuple[int, int], ...]
    path: Path


def package_files(package: str, *suffixes: str) -> list[Path]:
    """Return the regular files of an installed Debian package whose names end in one of the suffixes."""
    listing = subprocess.run(["dpkg", "-L", package], capture_output=True, text=True, check=False)
    paths = [Path(line) for line in sorted(listing.stdout.splitlines()) if line.endswith(suffixes)]
    files = [path for path in paths if path.is_file() and not path.is_symlink()]
    return files or sys.exit(f"No {' or '.join(suffixes)} file of {package} is here. Try: apt-get install {package}")


def marked_paragraphs(package: str) -> Iterator[Marked]:
    """Yield each different paragraph of a package's HTML and pod that holds a marked link, with the markup removed.

    A marked link is an anchor that shows its own address, or an `L<…>` that holds only a URL.
    """
    return (paragraph for paragraph in paragraphs(package_files(package, ".html", ".pod")) if paragraph.spans)


def paragraphs(paths: Iterable[Path], without: Collection[str] = ()) -> Iterator[Marked]:
    """Yield each different paragraph of some HTML and pod files, outside the elements in `without`."""
    seen = set()
    for path in paths:
        for paragraph in _pod_paragraphs(path) if path.suffix == ".pod" else _html_paragraphs(path, without):
            if paragraph not in seen:
                seen.add(paragraph)
                yield _without_marks(paragraph, path)


def _without_marks(paragraph: str, path: Path) -> Marked:
    marks = [found.start() - count for count, found in enumerate(re.finditer(f"[{_OPEN}{_CLOSE}]", paragraph))]
    spans = tuple(zip(marks[::2], marks[1::2], strict=True))
    return Marked(paragraph.replace(_OPEN, "").replace(_CLOSE, ""), spans, path)


def _html_paragraphs(path: Path, without: Collection[str]) -> list[str]:
    text = _flatten(turbohtml.parse(path.read_bytes()), without)
    return [_HTML_SPACE.sub(" ", block).strip() for block in text.split("\0")]


def _flatten(node: turbohtml.Node, without: Collection[str]) -> str:
    """Return a node's text, with NUL between blocks."""
    if isinstance(node, turbohtml.Text):
        return node.text
    tag = node.tag if isinstance(node, turbohtml.Element) else None
    if tag in ("script", "style"):
        return ""
    if tag in without:
        return "\0"
    if tag == "a" and _shows_own_address(shown := node.text.strip(), node.attr("href") or ""):
        return node.text.replace(shown, _OPEN + shown + _CLOSE)
    text = "".join(_flatten(child, without) for child in node.children)
    return text if tag in _INLINE else " " if tag == "br" else f"\0{text}\0"


def _shows_own_address(shown: str, href: str) -> bool:
    scheme = _LINK_HREF.match(href)
    if not scheme or len(shown.split()) != 1:
        return False
    return shown.rstrip("/") in (href.rstrip("/"), href[scheme.end() :].rstrip("/"))


def _pod_paragraphs(path: Path) -> Iterator[str]:
    for paragraph in re.split(r"\n\s*\n", path.read_text(encoding="utf-8", errors="replace")):
        if paragraph[:1].isspace():  # Verbatim: its codes are not read.
            continue
        text = _POD_ENTITY.sub(r"&\1;", " ".join(paragraph.replace("&", "&amp;").split()))
        text, codes = _POD_LINK.subn(rf"{_OPEN}\1{_CLOSE}", text)
        while codes:  # From the innermost outwards
            text, codes = _POD_CODE.subn(r"\1\2", text)
        yield html.unescape(re.sub(r"^=\w+ ", "", text))


def python_sources() -> list[str]:
    return [path.read_text(encoding="utf-8") for path in package_files("python3.11-doc", ".rst.txt")]


def debian_reference_text(language: str) -> str:
    (path,) = package_files(f"debian-reference-{language}", ".txt.gz")
    return gzip.decompress(path.read_bytes()).decode()


def debian_reference_pages(language: str) -> list[str]:
    pages = package_files(f"debian-reference-{language}", f".{language}.html")
    return [path.read_text(encoding="utf-8") for path in pages]

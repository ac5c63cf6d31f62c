"""Read the input of the commands, and write their output."""

import codecs
import io
import json
import re
import sys
from collections.abc import Iterable, Iterator, Sequence

import click
import webencodings

from linkref.cli.bad_bytes import BAD, MARK_BAD, replaced
from linkref.links.table import BIDI_CONTROLS

STDIN = "-"
_BLOCK_BYTES = 2**16
_MAX_WARNINGS = 20  # The limit for each file.
_BAD_TO_LINE_END = re.compile(f"{BAD}[^\r\n]*")
_COMPRESSED = {
    rb"\x1f\x8b": ("gzip", "zcat"),
    rb"BZh[1-9]1AY&SY": ("bzip2", "bzcat"),
    rb"\xfd7zXZ\0": ("xz", "xzcat"),
    rb"\(\xb5/\xfd": ("zstd", "zstdcat"),
    rb"PK\x03\x04": ("zip", "funzip"),
}
_WIDE_ASCII = re.compile(rb"\xff\xfe\0\0|\0\0\xfe\xff|\0{0,3}(?:[^\0]\0{1,3}){4}")
_CONTROL = re.compile(f"[\0-\x08\x0a-\x1f\x7f-\x9f\u2028\u2029{BIDI_CONTROLS}]")
_LINE_BREAK = re.compile("\r\n?|\n")


class Failure(click.ClickException):
    exit_code = 2

    def format_message(self) -> str:
        return tame(self.message)


def _codec(context: click.Context, parameter: click.Parameter, name: str | None) -> str | None:
    try:
        b" ".decode(name or "utf-8", errors="ignore")
    except (LookupError, UnicodeError):
        raise click.BadParameter(f"{name!r} is not a text encoding") from None
    return name and ("utf-8-sig" if codecs.lookup(name).name == "utf-8" else name)


files_argument = click.argument("files", nargs=-1, metavar="[FILE]...")
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON Lines.")
encoding_option = click.option(
    "--encoding",
    callback=_codec,
    metavar="NAME",
    help="The input's encoding (default: UTF-8, or UTF-16 by its BOM; for HTML, what it declares).",
)


def text_blocks(name: str, encoding: str | None, *, keep_line_ends: bool = False) -> Iterator[str]:
    """Yield the text in blocks of whole lines, with BAD for bad bytes. No link spans two lines."""
    chunks = _chunks(name, encoding)
    pieces: Iterator[str]
    if encoding:
        pieces = codecs.iterdecode(chunks, encoding, MARK_BAD)
    else:
        pieces, found = webencodings.iter_decode(chunks, "utf-8", MARK_BAD)  # Or UTF-16, by its BOM.
        encoding = found.name
    try:
        yield from _with_warnings(_whole_lines(pieces, keep_line_ends), name, encoding)
    except UnicodeError as error:  # Some codecs give up without asking the handler, as `utf-16` does with no BOM.
        raise Failure(f"{_shown(name)} is not {encoding}: {error}") from None


def marked_page(name: str, encoding: str | None) -> str:
    """Return an HTML page as a browser decodes it, with BAD for bad bytes."""
    return page_and_codec(name, encoding)[0].removeprefix("\ufeff")


def page_and_codec(name: str, encoding: str | None) -> tuple[str, str]:
    """Return marked_page with any byte order mark, and the Python codec that writes it back."""
    page = b"".join(_chunks(name, encoding))
    used = (encoding or _encoding_of(page)).removesuffix("-sig")
    if encoding or used.startswith("utf-"):
        source, codec = page.decode(used, MARK_BAD), used
    else:  # These codecs take no error handler, and only decode.
        source = page.decode(f"whatwg-{used}").replace("\ufffd", BAD)
        known = webencodings.lookup(used)
        codec = known.codec_info.name if known and not source.isascii() else "ascii"
    list(_with_warnings([source.removeprefix("\ufeff")], name, used))
    return source, codec


def _encoding_of(page: bytes) -> str:
    """Return the page's encoding. A browser obeys any <meta>, but `detect` reads one kilobyte, so those go first."""
    from turbohtml.detect import detect  # Importing this also registers the whatwg-* codecs.

    from linkref.words.syntax import meta_tags

    if not page.startswith((codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        metas = "".join(meta for meta in meta_tags(page.decode("latin-1")) if "charset" in meta.lower())
        page = metas.encode("latin-1") + page
    return (detect(page).encoding or "utf-8").lower()


def html_source(name: str, encoding: str | None) -> str:
    return replaced(marked_page(name, encoding))


def _chunks(name: str, encoding: str | None) -> Iterator[bytes]:
    """Yield bytes as they come, since a pipe's next line may be long in coming."""
    try:
        with click.open_file(name, "rb") as stream:
            chunk = stream.read1(_BLOCK_BYTES)  # type: ignore[attr-defined]
            _require_text(chunk, name, encoding)
            while chunk:
                yield chunk
                chunk = stream.read1(_BLOCK_BYTES)  # type: ignore[attr-defined]
    except OSError as error:
        raise Failure(f"{_shown(name)}: {error.strerror}") from None


def _require_text(head: bytes, name: str, encoding: str | None) -> None:
    """Refuse the files that would otherwise seem to hold no links."""
    for signature, (kind, unpack) in _COMPRESSED.items():
        if re.match(signature, head):
            raise Failure(f"{_shown(name)} is compressed with {kind}; pipe it in through `{unpack}`")
    if not encoding and _WIDE_ASCII.match(head):
        raise Failure(
            f"{_shown(name)} looks like UTF-32, or UTF-16 with no byte order mark; "
            "name its encoding, such as --encoding utf-16-le"
        )


def _whole_lines(pieces: Iterable[str], keep_line_ends: bool) -> Iterator[str]:
    newlines = io.IncrementalNewlineDecoder(None, translate=not keep_line_ends)  # It never parts CR from LF.
    unfinished: list[str] = []
    for piece in map(newlines.decode, pieces):
        if end := max(piece.rfind("\n"), piece.rfind("\r")) + 1:
            yield "".join([*unfinished, piece[:end]])
            unfinished.clear()
        unfinished.append(piece[end:])
    yield "".join([*unfinished, newlines.decode("", final=True)])


def _with_warnings(blocks: Iterable[str], name: str, encoding: str) -> Iterator[str]:
    what = f"not valid {encoding.removesuffix('-sig').upper()}"
    locator, bad_lines = Locator(), 0
    for block in blocks:
        locator.next_block(block)
        for found in _BAD_TO_LINE_END.finditer(block):
            bad_lines += 1
            if bad_lines <= _MAX_WARNINGS:
                warn(name, locator.locate(found.start()), f"a byte is {what}")
        yield block
    if bad_lines > _MAX_WARNINGS:
        advice = "If the whole file is in another encoding, name it with --encoding"
        warn(name, (), f"{bad_lines:,} lines in all have bytes that are {what}. {advice}")


def _shown(name: str) -> str:
    return "standard input" if name == STDIN else name


def warn(name: str, place: Sequence[int], message: str) -> None:
    click.echo(tame(f"linkref: {':'.join(map(str, [_shown(name), *place]))}: {message}"), err=True)


def names(files: Sequence[str]) -> Sequence[str]:
    return files or [STDIN]


class Locator:
    """The lines and columns, from 1, of offsets that come in order."""

    def __init__(self) -> None:
        self._text = ""
        self._line = 1
        self._line_start = self._passed = 0
        self.base = 0  # The offset of the current block in its file.

    def next_block(self, text: str) -> None:
        rest = self._text[self._passed :]
        self._line += rest.count("\n") + rest.count("\r") - rest.count("\r\n")
        self.base += len(self._text)
        self._text, self._line_start, self._passed = text, 0, 0

    def locate(self, offset: int) -> tuple[int, int]:
        for line_break in _LINE_BREAK.finditer(self._text, self._passed, offset):
            self._line += 1
            self._line_start = line_break.end()
        self._passed = offset
        return self._line, offset - self._line_start + 1


def tame(text: str) -> str:
    """Spell out the characters that a terminal would obey."""
    return _CONTROL.sub(lambda found: f"\\u{ord(found[0]):04x}", text)


def print_line(text: str) -> None:
    """Print a result exactly to a pipe, and tamed to a terminal."""
    sys.stdout.write(f"{tame(text) if sys.stdout.isatty() else text}\n")


def print_json(record: dict[str, object]) -> None:
    sys.stdout.write(tame(json.dumps(record, ensure_ascii=False)) + "\n")

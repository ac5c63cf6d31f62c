"""Keep the shape of the user's text, and hide its words.

    see https://ann:Hunter2@www.shop.example.de:8080/reset?t=ab%41%2F&amp;x
    zzz https://zzz:Zzzzzz1@www.zzzz.zzzzzzz.de:1111/zzzzz?z=zz%5A%2F&amp;z

Nobody can list what secrets look like, so every letter and digit is replaced by filler. Then the few things that make a
link a link are put back, and each comes from a closed list: known schemes, `www`, a real TLD where a host ends, and the
names of HTML. So `hunter2://`, `john.smith` and `<secret>` are hidden like any other word. An escape is decoded, masked
and written again in its own form, since `%41` spells a letter too.

The masked text has the length of the original, so a span in one is the same span in the other. Mask a text before you
cut it: only the `@` after `ann.green` shows that `green` is no TLD there.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from html.entities import html5
from itertools import chain

import regex

from linkproof.corpus.filler import filled
from linkproof.model.case import Item, Span
from linkproof.model.link_parts import is_tld
from linkproof.model.markup import attributes, tokens

Mask = Callable[[str], str]  # `masked` or `verbatim`.
_Patch = tuple[int, str]  # An offset, and the text that goes over the filler from there on.

_CONTEXT = 300
_LABEL = regex.compile(r"[\w-]+")


def masked(text: str) -> str:
    return _patched(text, _tlds(text))


def _patched(text: str, tlds: Iterable[_Patch]) -> str:
    chars = list(filled(text))
    for start, patch in chain(_link_words(text), _numbers(text), _html_names(text), _escapes(text), tlds):
        chars[start : start + len(patch)] = patch
    return "".join(chars)


def kept_tlds(text: str) -> list[Span]:
    """Return where a masked text still holds a TLD, or a piece of any word that was kept and then cut."""
    bare = _patched(text, ())
    return [label.span() for label in _LABEL.finditer(text) if label[0] != bare[slice(*label.span())]]


def is_form_of(text: str, masked_text: str) -> bool:
    """Return whether a text is this masked one, be it with filler for some of what masking kept."""
    forms = zip(text, masked_text, filled(masked_text), strict=True)
    return len(text) == len(masked_text) and all(char in (kept, filler) for char, kept, filler in forms)


def verbatim(text: str) -> str:
    return text


def mask_part(mask: Mask, text: str, start: int, end: int) -> str:
    """Mask `text[start:end]`, and read as much around it as that takes."""
    left = max(start - _CONTEXT, 0)
    return mask(text[left : end + _CONTEXT])[start - left : end - left]


def mask_items(mask: Mask, items: Iterable[Item]) -> tuple[Item, ...]:
    return tuple(Item(span, text and mask(text), url and mask(url)) for span, text, url in items)


_SKELETON = bytes(ord("z") if chr(byte).isalnum() else byte for byte in range(256))


def skeleton(text: str) -> bytes:
    """Return what is the same for a text and for its masked form, and is far quicker to make than that.

    It has a byte for each character, so offsets stay as they are.
    """
    return text.encode("ascii", "replace").translate(_SKELETON)


# These words make a link a link, and stay: schemes, `www`, and the markup of forums.

_SCHEMES_WITH_SLASHES = (
    "amqps? bzr chrome dav dns file ftps? gemini git gopher hg imaps? ipfs ipns irc[6s]? ldaps? mongodb mqtts? mysql "
    "news nfs nntp pop postgres postgresql redis rsync rtmp rtsp s3 sftp smb smtps? socks5 ssh svn tcp telnet tftp udp "
    "unix vnc webcal wss?"
)
_SCHEMES_WITHOUT = "blob data file geo https? javascript magnet mailto matrix sips? sms tel urn vbscript xmpp"
_ANY_SCHEME = "|".join(["https?", *_SCHEMES_WITH_SLASHES.split()])
_LINK_WORD = re.compile(
    r"https?(?=:/)"
    r"|(?<![a-z0-9])(?=[a-z0-9+]{1,24}+:)"  # This passes over most words before any list is tried.
    rf"(?:(?:(?:{_ANY_SCHEME})\+)?(?:{_ANY_SCHEME})(?=:\\?/)|(?:{'|'.join(_SCHEMES_WITHOUT.split())})(?=:\S))"
    r"|www(?=\d{0,3}[.。．｡])|(?<=//)localhost(?![a-z0-9])"
    r"|\[/?(?:url|img)(?=[]=])|<!doctype html|<!\[cdata\[",
    re.IGNORECASE | re.ASCII,
)


def _link_words(text: str) -> Iterator[_Patch]:
    return ((found.start(), found[0]) for found in _LINK_WORD.finditer(text))


# Many TLDs are words or names, so one stays only where a host can end: not in a path, nor before an `@`.

_SPECIAL_USE = {"example", "invalid", "local", "localhost", "onion", "test", "internal"}
_COMMONEST = re.compile(r"(?i)\.(?:com|org|net|edu|gov|co)(?![^\W_])")  # These tell nothing, wherever they stand.
_WORD_WITH_A_DOT = re.compile(r"(?<!\S)[^\s.。．｡]*+[.。．｡]\S+")
# A word is cut at each `://` and `@`, since a host may follow. The `head` of a piece ends where a path would start.
_PIECE = re.compile(r"""(?P<slashes>:?//)?(?P<head>[^\s<>"@/?#]*?(?=://)|[^\s<>"@/?#]*)(?:(?!://)[^\s<>"@])*""")
_LAST_LABEL = regex.compile(
    r"[.。．｡](?P<label>(?i:xn--[a-z0-9-]++)|[A-Za-z]++|[[\p{L}\p{M}]--[\0-\x7f]]++)"
    r"(?![-_.]*+[0-9\p{Latin}]|\.\p{L})(?![^\s/@,;<>]{0,64}@)",
    regex.V1,
)


def _tlds(text: str) -> Iterator[_Patch]:
    yield from ((found.start(), found[0]) for found in _COMMONEST.finditer(text))
    pieces = (piece for word in _WORD_WITH_A_DOT.finditer(text) for piece in _PIECE.finditer(text, *word.span()))
    for piece in pieces:
        head_end = piece.end("head")
        if piece["slashes"] and text.startswith("@", head_end):
            continue  # A user and a password.
        has_host = bool(piece["slashes"])
        # The search runs a little past the piece, so that it sees an `@`.
        for found in _LAST_LABEL.finditer(text, piece.start(), piece.end() + 1):
            label, is_in_path = found["label"], found.start() > head_end
            # Extractors take the `.py` of `src/setup.py` for a TLD.
            if _is_tld(label) and (not is_in_path or (len(label) == 2 and not has_host)):
                has_host = True
                yield found.start("label"), label


def _is_tld(label: str) -> bool:
    return is_tld(label) or label.lower() in _SPECIAL_USE


# The filler `1` is in range as a port and in an IP address, so a number that is out of range gets `9`.

_IPV4 = re.compile(r"(?<![\d.])\d{1,3}(?:\.\d{1,3}){3}(?!\d)", re.ASCII)
_IPV6 = re.compile(r"\[(?=\w{0,4}:\w{0,4}:)[0-9A-Fa-f:.]{2,45}[]%]")
_LONG_PORT = re.compile(r"(?<=:)\d{5}(?!\d)", re.ASCII)
_HEX_FILLER = str.maketrans("abcdeABCDE023456789", "fffffFFFFF111111111")


def _numbers(text: str) -> Iterator[_Patch]:
    for found in _IPV4.finditer(text):
        yield found.start(), ".".join(("9" if int(part) > 255 else "1") * len(part) for part in found[0].split("."))
    for found in _IPV6.finditer(text):
        yield found.start(), found[0].translate(_HEX_FILLER)
    for found in _LONG_PORT.finditer(text):
        if int(found[0]) > 65535:
            yield found.start(), "99999"


# Of HTML, only the standard's names stay. A custom element, an unknown attribute and nearly every value are hidden.

_ELEMENTS = (
    "a abbr address area article aside audio b base bdi bdo big blockquote body br button canvas caption center cite "
    "code col colgroup data datalist dd del details dfn dialog div dl dt em embed fieldset figcaption figure font "
    "footer form frame frameset h1 h2 h3 h4 h5 h6 head header hgroup hr html i iframe img input ins kbd label legend "
    "li link main map mark math menu meta meter nav nobr noembed noframes noscript object ol optgroup option output p "
    "param picture plaintext pre progress q rb rp rt rtc ruby s samp script section select slot small source span "
    "strike strong style sub summary sup svg table tbody td template textarea tfoot th thead time title tr track tt u "
    "ul var video wbr xmp"
)
_ATTRIBUTES = (
    "action alt aria-hidden aria-label charset cite class content dir hidden href http-equiv id label lang name "
    "placeholder property rel role src srcset style target title type value xmlns"
)
_META_NAMES = "author description keywords robots"
_KNOWN_ELEMENTS, _KNOWN_ATTRIBUTES, _KNOWN_META_NAMES = (
    frozenset(names.split()) for names in (_ELEMENTS, _ATTRIBUTES, _META_NAMES)
)
_NAME_OF_ATTRIBUTE = re.compile(r"""(?<=\s)[a-zA-Z-]++(?=\s*=\s*["']?\Z)""")


def _html_names(text: str) -> Iterator[_Patch]:
    for tag in tokens(text):
        if not tag.is_tag or tag.name not in _KNOWN_ELEMENTS:
            continue
        reached = tag.start + len(tag.name) + (2 if tag.kind == "end tag" else 1)
        yield tag.start, text[tag.start : reached]
        for name, start, end in attributes(text, tag) if tag.kind == "start tag" else ():
            if name in _KNOWN_ATTRIBUTES and (written := _NAME_OF_ATTRIBUTE.search(text, reached, start)):
                yield written.start(), written[0]
            if (tag.name, name) == ("meta", "name") and text[start:end].lower() in _KNOWN_META_NAMES:
                yield start, text[start:end]
            reached = end


# An escape spells a letter too, so it is decoded, masked and written again.

_ESCAPE = re.compile(
    r"(?P<percent>(?:%[0-9A-Fa-f]{2})+)"
    r"|&#(?P<decimal>[0-9]{1,8})(?![0-9])|&#[xX](?P<hex>[0-9A-Fa-f]{1,8})(?![0-9A-Fa-f])"
    r"|&(?P<name>[A-Za-z][A-Za-z0-9]{1,31};?)"
    r"|\\(?:u(?P<unicode>[0-9A-Fa-f]{4})|x(?P<byte>[0-9A-Fa-f]{2}))"
    r"|(?P<control>\\[nrt]|\x1b\[(?:[0-9]{1,3};){0,4}[0-9]{0,3}[mK])"
    r"|(?<![A-Za-z0-9])[xX][nN]--(?P<punycode>[A-Za-z0-9-]{1,59})(?![A-Za-z0-9-])"
)


def _escapes(text: str) -> Iterator[_Patch]:
    for found in _ESCAPE.finditer(text):
        form = found.lastgroup or ""
        start, written = found.start(form), found[form]
        opening = text[found.start() : start]
        if form == "percent":
            yield start, _masked_percent_escapes(written)
        elif form == "name":
            if written in html5:  # `&secret;` is no reference.
                yield start, _masked_reference_name(written)
        elif form == "control":
            yield start, written
        elif form == "punycode":
            yield found.start(), opening + _masked_punycode(written)
        else:
            yield found.start(), opening + _masked_code_point(written, 10 if form == "decimal" else 16)


def _hex_like(written: str, digits: str) -> str:
    return digits.lower() if written.islower() else digits.upper()


def _masked_percent_escapes(written: str) -> str:
    """Mask what the escapes spell. A byte that is not UTF-8 may be part of a letter too, and becomes `%FF`."""
    decoded = bytes.fromhex(written.replace("%", "")).decode(errors="surrogateescape")
    encoded = re.sub("[\udc80-\udcff]", "\udcff", filled(decoded)).encode(errors="surrogateescape")
    return _hex_like(written, f"%{encoded.hex('%')}")


def _masked_code_point(written: str, base: int) -> str:
    point = int(written, base)
    if point > 0x10FFFF:
        return "9" * len(written)
    if 0xD800 <= point < 0xDC00:  # Half of a pair cannot be read by itself, so each pair becomes the same emoji.
        point = 0xD83D
    elif 0xDC00 <= point <= 0xDFFF:
        point = 0xDE00
    else:
        point = ord(filled(chr(point)))
    digits = f"{point:0{len(written)}{'d' if base == 10 else 'x'}}"
    if len(digits) > len(written):  # `&#98;` has no room for the 122 of `z`.
        digits = "97" if base == 10 and len(written) == 2 else "1" * len(written)
    return _hex_like(written, digits)


def _masked_reference_name(name: str) -> str:
    """Keep `&amp;`, and turn `&uuml;` into the name of another letter."""
    referent = html5[name]
    return name if filled(referent) == referent and not referent.isalnum() else _first_name(len(name), _shape(name))


def _shape(name: str) -> tuple[str, bool]:
    return filled(html5[name]), name.endswith(";")


@cache
def _first_name(length: int, shape: tuple[str, bool]) -> str:
    return min(name for name in html5 if len(name) == length and _shape(name) == shape)


def _masked_punycode(written: str) -> str:
    """Give a valid label of the same length and script for a valid one."""
    try:
        label = written.lower().encode().decode("punycode")
    except UnicodeError:
        return filled(written)
    plain, hyphen, _ = written.rpartition("-")
    letters = [filled(char) for char in label if not char.isascii()]
    # A symbol has no filler, and would be written again as it is. Each further copy of a letter adds one character.
    for letter in [*letters[:1], "é"] if letters and letters[0].isalpha() else ["é"]:
        for copies in range(1, len(written) - len(plain + hyphen)):
            for candidate in (filled(plain) + letter * copies, letter * copies + filled(plain)):
                encoded = candidate.encode("punycode").decode()
                if len(encoded) == len(written):
                    return encoded.upper() if written.isupper() else encoded
    return filled(written)

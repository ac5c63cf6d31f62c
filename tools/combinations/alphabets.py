"""Families that leave ASCII: every letter of the common alphabets, every UTF-8 byte, and look-alikes of syntax."""

import unicodedata
from collections.abc import Iterator

from combinations.packs import Either, Line, Pack, marked

# This old edition of Unicode's data comes with every Python, so the files do not change with Python's version.
_UNICODE = unicodedata.ucd_3_2_0
_BLOCKS = {
    "latin": [(0xC0, 0x17E), (0x1A0, 0x1A1), (0x1AF, 0x1B0), (0x218, 0x21B), (0x259, 0x259)],
    "vietnamese": [(0x1EA0, 0x1EF9)],
    "greek": [(0x386, 0x3CE)],
    "cyrillic": [(0x400, 0x45F), (0x490, 0x493), (0x49A, 0x49B), (0x4A2, 0x4A3), (0x4AE, 0x4B1), (0x4D8, 0x4D9)],
    "armenian": [(0x531, 0x556), (0x561, 0x586)],
    "georgian": [(0x10D0, 0x10F0)],
    "hebrew": [(0x5D0, 0x5EA)],
    "arabic": [(0x621, 0x63A), (0x641, 0x64A), (0x679, 0x679), (0x67E, 0x67E), (0x686, 0x698), (0x6A9, 0x6D2)],
    "devanagari": [(0x905, 0x939)],
    "bengali": [(0x985, 0x9B9)],
    "tamil": [(0xB85, 0xBB9)],
    "thai": [(0xE01, 0xE2E)],
    "hiragana": [(0x3041, 0x3094)],
    "katakana": [(0x30A1, 0x30F6)],
    "hangul": [(0xAC00, 0xAC0F), (0xD794, 0xD7A3)],
    "han": [(0x3400, 0x3403), (0x4E00, 0x4E0F), (0x9F96, 0x9FA5), (0x20000, 0x20003)],
}
UNSPACED = ("thai", "hiragana", "katakana", "hangul", "han")
# Consonants with each vowel sign, which is a mark and no letter.
_SYLLABLES = {
    "devanagari": [f"क{chr(sign)}" for sign in (0x902, *range(0x93E, 0x944), 0x947, 0x948, 0x94B, 0x94C, 0x94D)],
    "bengali": [f"ক{chr(sign)}" for sign in (0x982, *range(0x9BE, 0x9C4), 0x9C7, 0x9C8, 0x9CB, 0x9CC, 0x9CD)],
    "tamil": [f"க{chr(sign)}" for sign in (*range(0xBBE, 0xBC3), 0xBC6, 0xBC7, 0xBC8, 0xBCA, 0xBCB, 0xBCD)],
    "thai": [f"ก{chr(sign)}" for sign in (0xE31, *range(0xE34, 0xE3A), *range(0xE47, 0xE4D))],
}
SPACES = (
    "\t\r\x85\xa0\u1680\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200a\u2028\u2029\u202f\u205f\u3000"
)
_ZEROS = "٠۰०০๐０"


def _letters_in(ranges: list[tuple[int, int]]) -> list[str]:
    chars = (chr(point) for first, last in ranges for point in range(first, last + 1))
    # A letter that normalization changes, such as `ĳ`, has rules of its own.
    return [char for char in chars if _UNICODE.category(char)[0] == "L" and _UNICODE.normalize("NFKC", char) == char]


ALPHABETS = {name: _letters_in(ranges) + _SYLLABLES.get(name, []) for name, ranges in _BLOCKS.items()}
# In UTF-8 these Cyrillic, Han and emoji characters end in each of the 64 values that a last byte can have.
EACH_LAST_BYTE = {
    length: [chr(first + offset) for offset in range(64)] for length, first in {2: 0x400, 3: 0x4E00, 4: 0x1F600}.items()
}
_EACH_FIRST_BYTE = "ªéāŐƒǎȘɐʃˆ\u0301\u0341αωаёҐӘԱաևאبمژۀܐݐހ߀कაあ中倀怀瀀耀退ꀀ가쀀퀀ﬁ𠀀"


def in_words(letters: list[str], size: int = 4) -> list[str]:
    return ["".join(letters[start : start + size]) for start in range(0, len(letters), size)]


def letters() -> Iterator[Pack]:
    for name, alphabet in ALPHABETS.items():
        # After ASCII, some kana and Hangul are particles, which go on with the sentence (STOP-PARTICLE).
        start = "字" if name in ("hiragana", "hangul") else ""
        parts = ("/", "/?q=", "/#")
        lines = [marked(f"http://a.org{part}{start}{word}") for part in parts for word in in_words(alphabet)]
        yield Pack(f"{name}-in-parts", "END-INCLUDE", f"Each {name.title()} letter in each part", lines)
        words = in_words([letter for letter in alphabet if letter == letter.lower()])
        lines = [
            marked(frame.replace("□", word))
            for frame in ("https://□.com/a", "□.com", "□@example.com")
            for word in words
        ]
        yield Pack(f"{name}-in-names", "HOST-BARE", f"Each {name.title()} letter in a host and in a local part", lines)
    # Code that reads bytes may take one of them for a space (0x85, 0xA0) or for a mark.
    for length, chars in EACH_LAST_BYTE.items():
        lines = [marked(f"https://example.com/{char}a{char}") + "." for char in chars]
        yield Pack(f"last-byte-of-{length}", "END-INCLUDE", f"Each last byte of a {length}-byte character", lines)
    lines = [marked(f"https://example.com/é{char}") for char in _EACH_FIRST_BYTE]
    yield Pack("first-byte", "END-INCLUDE", "Each first byte that a letter has in UTF-8", lines)
    blocks = {
        "currency": (0xA2, 0xA5),
        "money": (0x20A0, 0x20B1),
        "letterlike": (0x2100, 0x2138),
        "arrows": (0x2190, 0x21FF),
        "mathematics": (0x2200, 0x22FF),
        "shapes": (0x25A0, 0x2689),
        "dingbats": (0x2701, 0x2757),
    }
    symbols = [chr(point) for first, last in blocks.values() for point in range(first, last + 1)]
    symbols = [char for char in symbols if _UNICODE.category(char)[0] == "S"]
    lines = [marked(f"http://a.org/?q={word}") for word in in_words(symbols, 6)]
    yield Pack("symbols", "END-INCLUDE", "Each common symbol in a query", lines)
    # Extractors add these one by one, so a link that held several would hide each behind the others.
    lines = [marked(f"http://a.org/?{char}=1") for char in symbols if char < "\u2100" or char > "\u2700"]
    yield Pack("symbols-alone", "END-INCLUDE", "Each currency sign and dingbat, alone in a query", lines)
    # Each of these has another length in some encoding, letter case or normal form.
    before = ["é", "中", "😀", "👩‍👩‍👧", "e\u0301", "İ", "ß", "ŉ", "ﬃ", "ẞ", "Ⱥ", "K", "🇩🇪", "&amp;", "%20", "\r"]
    frames = ("https://example.com/□", "www.s□.example.com", "ann□@example.com")
    lines = [
        f"{text * 3} {marked(frame.replace('□', str(n)))} {text}" for frame in frames for n, text in enumerate(before)
    ]
    yield Pack("offsets", "SPAN-EXACT", "Text before a link does not shift its span", lines)


def look_alikes() -> Iterator[Pack]:
    origins = ("https://s{}.example.com", "www.s{}.example.com", "ann{}@example.com")

    def after_a_host(texts: list[str]) -> list[Line]:
        return [marked(origin.format(number)) + text for origin in origins for number, text in enumerate(texts)]

    ports = [f":{chr(ord(zero) + 8)}{zero}" for zero in _ZEROS] + [":²", ":①", "：80", "∶80"]
    yield Pack("port", "HOST-PORT", "Only `:` and ASCII digits make a port", after_a_host(ports), "may")
    starts = [f"{mark}a" for mark in "／⁄？＃＠＆—–"]
    yield Pack("part", "END-PART", "A look-alike of `/`, `?` or `#` starts no part", after_a_host(starts), "may")
    quads = [".".join(chr(ord(zero) + digit) for digit in (1, 2, 3, 4)) for zero in _ZEROS]
    yield Pack("ipv4", "HOST-IPV4", "Digits of another script make no bare address", quads)
    lines = (
        [f"example{dot}com" for dot in "·•‧∙⋅"]
        + [f"ann{at}example" for at in "＠﹫"]
        + ["http：//intranet", "http:／／intranet"]
    )
    yield Pack("no-link", "HOST-BARE", "A look-alike of `.`, `@` or `://` makes no link", lines, "should")
    # Matching that ignores case takes U+017F for an s.
    lines = ["httpſ://intranet/a", "һttp://intranet/a", "ｈｔｔｐ://intranet/a"]
    yield Pack("scheme", "SCHEME", "A look-alike of a scheme is none", lines)

    signs = "／⁄∕＃＠＆＝％＋＊＿～‐‑‒–—−′″´·•°§€£™№×"
    lines = [marked(f"https://example.com/{n}/a{sign}{after}") for n, sign in enumerate(signs) for after in ("b", "")]
    yield Pack("signs", "END-INCLUDE", "A look-alike of an ASCII sign is part of a path", lines)
    stops = "‘’“”‹›«»،؛؟।։‼⁇"
    lines = [f"⸠https://example.com/{n}/a{stop}b⸡{stop}" for n, stop in enumerate(stops)]
    yield Pack("stops", "END-SOFT", "A quote or stop of another script is kept only inside a path", lines)
    lines = [
        Either(f"⸠https://example.com/{n}/a⸡{stop}b", f"⸠https://example.com/{n}/a{stop}b⸡")
        for n, stop in enumerate("，。：；！？、")
    ]
    yield Pack("wide-stops", "END-SOFT", "A wide stop inside an ASCII path", lines)
    frames = ("https://s{}.example.com", "https://example.com/{}", "https://example.com/?a={}", *origins[1:])
    lines = [f"see{space}{marked(frame.format(n))}{space}now" for frame in frames for n, space in enumerate(SPACES)]
    yield Pack("spaces", "END-HARD", "Each kind of white space on both sides of a link", lines)

"""List the suspects inside a link. Undoing all of them leaves `https://example.com`.

An undo keeps as much as it can. A mark becomes a letter, so the link keeps its length, and a query becomes a path
segment, so the link keeps its marks. A cure then says one thing only.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import suppress
from ipaddress import IPv4Address
from typing import NamedTuple

from linkproof.diagnosis.shrinking import Edit
from linkproof.diagnosis.traits import Change, Suspect, Trait, character, quoted, replacing
from linkproof.model.case import Span
from linkproof.model.link_parts import LinkKind, LinkParts, Part, is_tld

PLAIN_HOST = "example.com"
PLAIN_LINK = f"https://{PLAIN_HOST}"
A_PATH = Trait("part", "path", "path")
NO_WWW = Trait("shape", "no `www.`", "no www")
TWO_LABELS = Trait("shape", "only two labels", "two labels")
KIND_NAMES: dict[LinkKind, str] = {"url": "URLs", "bare host": "bare hosts", "address": "addresses"}

_PLAIN_IP = "203.0.113.7"
_TAIL: tuple[Part, ...] = ("path", "query", "fragment")
_PARTNERS = {"(": ")", ")": "(", "[": "]", "]": "[", "{": "}", "}": "{"}
_NOT_PLAIN = re.compile("[^A-Za-z0-9]")
_WORD = re.compile("[A-Za-z0-9]+")
_TWO_MARKS = re.compile(r"(?=[!-/:-@\[-`{-~]{2})")
_MARKS = re.compile(r"(?:[^\w\s]|_)+")
_LABEL = re.compile(r"[^.]+\.")
_ESCAPE = re.compile("%[0-9A-Fa-f]{2}")
_DIGIT = re.compile(f"{_ESCAPE.pattern}|[0-9]")  # An escape matches too, so that its digits are passed over.


class Size(NamedTuple):
    """A size is something that can be counted in an input, and cut down to any smaller number."""

    name: str  # This has a place for the number, as in "over {} labels".
    now: int
    plain: int  # No target's limit is this low.
    cut_to: Callable[[int], Change]

    @property
    def suspect(self) -> Suspect:
        # Cutting a few letters off a word would only make it harder to read.
        is_worth_cutting = self.plain < 4 or self.now > 2 * self.plain
        undo = [self.cut_to(self.plain)]
        return Suspect(Trait("size", self.name, self.name), undo, -1, self.over(self.now - 1), is_worth_cutting)

    def over(self, limit: int) -> str:
        return self.name.format(f"{limit:,}")


def link_shortcuts(link: LinkParts) -> Iterator[Change]:
    """Yield changes that undo many suspects at once, the boldest first. They only save questions."""
    if link.text not in (PLAIN_LINK, f"{PLAIN_LINK}/a"):
        yield Change([Edit(link.start, link.end, PLAIN_LINK)])
        if tail_of(link):
            yield Change([Edit(link.start, link.end, f"{PLAIN_LINK}/a")])
        if len(link.text) > 30:
            yield Change([Edit(link.start, link.end, _plain_link_of(len(link.text)))])
    if "host" in link.spans and link.text_of("host") != PLAIN_HOST:
        start, end = link.spans["host"]
        if link.text_of("host").endswith("."):
            end -= 1  # That dot is a suspect of its own.
        yield Change([Edit(start, end, PLAIN_HOST)])
        if link.text_of("host").startswith("["):
            yield Change([Edit(start, end, "[::1]")])
        if link.tld and (name_end := end - len(link.labels[-1]) - 1) > start:
            yield Change([Edit(start, name_end, "example")])
        for label in list(_LABEL.finditer(link.source, start, end))[:-1]:
            yield Change([Edit(*label.span())])
    if "user" in link.spans:
        yield Change([Edit(*link.spans["user"], "ann")])
    if tail := tail_of(link):
        yield Change([Edit(*tail, "/a")])
        yield Change([Edit(*word.span(), "a") for word in _WORD.finditer(link.source, *tail)])
        if link.source[slice(*tail)] != link.source[slice(*tail)].lower():
            yield Change([Edit(*tail, "/A")])
    if "user" in link.spans:
        yield Change([Edit(*word.span(), "ann") for word in _WORD.finditer(link.source, *link.spans["user"])])


def link_suspects(link: LinkParts) -> Iterator[Suspect]:
    """Yield the link's suspects, those that would say most as a culprit first."""
    is_opaque = not link.text_of("scheme").endswith("//") and link.scheme.lower() not in ("http", "https", "mailto")
    if link.kind == "url" and is_opaque:  # What follows `javascript:` has no parts.
        scheme = Trait("scheme", quoted(link.text_of("scheme").lower()))
        yield Suspect(scheme, replacing(link.start, link.end, PLAIN_LINK), link.start)
        return
    # Too many segments also shows as a `/`, and too many brackets as a long link.
    yield from (size.suspect for size in _depth(link))
    yield from _runs_of_marks(link)
    yield from _characters(link)
    yield from _capitals(link)
    yield from _scheme_and_user(link)
    yield from _host_and_port(link)
    yield from _words(link)
    yield from (size.suspect for size in _lengths(link))
    yield from _parts(link)
    yield from _kind(link)
    yield from _plain_traits(link)


def link_sizes(link: LinkParts) -> list[Size]:
    return [*_depth(link), *_lengths(link)]


def _depth(link: LinkParts) -> list[Size]:
    start, end = link.spans.get("path", (0, 0))
    slashes = [at for at in range(start, end - 1) if link.source[at] == "/"]

    def first_segments(number: int) -> Change:
        if number == len(slashes):  # Plain segments tell the number from a run of marks, such as `://`.
            return Change([Edit(start, end, "/a" * number)])
        return Change([Edit(at, at + 1, "a") for at in slashes[number:]])

    return [Size("over {} path segments", len(slashes), 2, first_segments)] if len(slashes) > 2 else []


def _lengths(link: LinkParts) -> list[Size]:
    sizes = []
    if "user" in link.spans:
        sizes.append(_length(f"a {_user_name(link)} of over {{}} characters", link.spans["user"], 3))
    if "host" in link.spans and not link.is_ip:
        (start, end), labels = link.spans["host"], link.labels

        def last_characters(number: int) -> Change:
            return Change([Edit(start, end - number + 1, "a")])

        def last_labels(number: int) -> Change:
            return Change([Edit(start, start + sum(len(label) + 1 for label in labels[:-number]))])

        if len(labels) > 3:  # With fewer, a long host is a long label.
            sizes.append(Size("a host of over {} characters", end - start, 64, last_characters))
        longest = max(labels[:-1] or labels, key=len)
        at = link.source.index(longest, start)
        sizes.append(_length("a label of over {} characters", (at, at + len(longest)), len("example")))
        sizes.append(Size("over {} labels", len(labels), 3 if labels[0] == "www" else 2, last_labels))

    def first_characters(length: int) -> Change:
        tail = tail_of(link)
        if tail and tail[0] < link.start + length - 1:
            return Change([Edit(link.start + length - 1, link.end, "a")])
        return Change([Edit(link.start, link.end, _plain_link_of(length))])

    sizes.append(Size("over {} characters", len(link.text), 30, first_characters))
    return [size for size in sizes if size.now > size.plain]


def _plain_link_of(length: int) -> str:
    return f"{PLAIN_LINK}/".ljust(length, "a")


def _length(name: str, span: Span, plain: int) -> Size:
    start, end = span
    # The last character that stays becomes a letter, since a link or a label may not end in every mark.
    return Size(name, end - start, plain, lambda length: Change([Edit(start + length - 1, end, "a")]))


def tail_of(link: LinkParts) -> Span | None:
    """Return the span of all that follows the host and port."""
    starts = [link.spans[part][0] for part in _TAIL if part in link.spans]
    return (starts[0], link.end) if starts else None


def _user_name(link: LinkParts) -> str:
    return "local part" if link.kind == "address" else "user name"


def _free_text(link: LinkParts) -> Iterator[tuple[Span, str]]:
    """Yield each stretch that is not syntax, and the name of its part for a Trait."""
    if "user" in link.spans:
        yield link.spans["user"], _user_name(link)
    if "host" in link.spans and not link.is_ip:
        yield link.spans["host"], "host"
    for part in _TAIL:
        if part in link.spans:
            yield (link.spans[part][0] + 1, link.spans[part][1]), ""


def _runs_of_marks(link: LinkParts) -> Iterator[Suspect]:
    """A mark may be harmless alone, and harmful at the link's end or beside another mark."""
    source = link.source
    if link.is_ip and not tail_of(link):
        return
    if _MARKS.match(link.text[-1]):
        ending = character("ends in", link.text[-1])
        yield Suspect(ending, replacing(link.end, link.end, "a"), link.end - 1)
    if _MARKS.match(link.text[0]) and "scheme" not in link.spans:
        leading = Trait("shape", f"a leading {quoted(link.text[0])}", "leading")
        yield Suspect(leading, replacing(link.start, link.start, "a"), link.start)
    after_scheme = link.spans["scheme"][1] - 1 if "scheme" in link.spans else link.start
    if link.is_ip:
        after_scheme = link.spans["host"][1]
    places = defaultdict(list)
    for found in _TWO_MARKS.finditer(source, after_scheme, link.end):
        places[source[found.start() : found.start() + 2]].append(found.start())
    for pair, starts in places.items():
        run = next(run for run in _MARKS.finditer(source, link.start, link.end) if run.end() > starts[0])
        group = character("holds", pair[0] if pair[0] != "/" else pair[1]).group
        part = {"host": "host", "user": _user_name(link)}.get(link.part_at(starts[0]), "")
        trait = Trait("holds", quoted(pair), group, part)
        apart = Change([Edit(start + 1, start + 1, "a") for start in starts])
        shorter = Change([Edit(start + 1, start + 2) for start in starts])
        yield Suspect(trait, [apart, shorter], starts[0], quoted(run[0]))


def _characters(link: LinkParts) -> Iterator[Suspect]:
    source = link.source
    places: dict[Trait, list[int]] = defaultdict(list)
    escapes: dict[Trait, list[Span]] = defaultdict(list)
    for (start, end), part in _free_text(link):
        for found in _NOT_PLAIN.finditer(source, start, end):
            if part != "host" or found[0] != ".":
                places[character("holds", found[0], part)].append(found.start())
        for found in _ESCAPE.finditer(source, start, end):
            if found[0] != "%41":
                escapes[Trait("holds", quoted(found[0]), "%", part)].append(found.span())
    for trait, spans in escapes.items():
        yield Suspect(trait, [Change([Edit(*span, "%41") for span in spans])], spans[0][0])
    for trait, offsets in places.items():
        char = source[offsets[0]]
        # A bracket without its partner would end the link.
        partners = places.get(character("holds", _PARTNERS[char], trait.part), []) if char in _PARTNERS else []
        undo = [Change([Edit(at, at + 1, "a") for at in offsets + partners])]
        if trait.part == "host":  # A host may not mix all scripts, nor end in just any label.
            undo += replacing(*link.spans["host"], PLAIN_HOST)
        yield Suspect(trait, [*undo, Change([Edit(at, at + 1) for at in offsets + partners])], offsets[0])
    for (start, end), part in _free_text(link):
        if digits := [found.start() for found in _DIGIT.finditer(source, start, end) if len(found[0]) == 1]:
            letters = Change([Edit(at, at + 1, "a") for at in digits])
            yield Suspect(Trait("holds", "a digit", "digits", part), [letters], digits[0])


def _capitals(link: LinkParts) -> Iterator[Suspect]:
    spans: dict[str, Span] = {part: span for part, span in link.spans.items() if part != "user"}
    if "user" in link.spans:
        spans[_user_name(link)] = link.spans["user"]
    if link.tld:
        start, end = spans["host"]
        spans["TLD"] = end - len(link.labels[-1]), end
        spans["host"] = start, spans["TLD"][0]
    for name, (start, end) in spans.items():
        text = link.source[start:end]
        if (plain := _ESCAPE.sub("", text)) != plain.lower():
            yield Suspect(Trait("capitals", f"the {name}"), replacing(start, end, text.lower()), start)


def _scheme_and_user(link: LinkParts) -> Iterator[Suspect]:
    if "scheme" in link.spans and (scheme := link.text_of("scheme").lower()) != "https://":
        start, end = link.spans["scheme"]
        trait = Trait("scheme", quoted(scheme), "mailto" if scheme == "mailto:" else "")
        yield Suspect(trait, replacing(start, end, "" if link.kind == "address" else "https://"), start)
    if link.kind != "address" and "user" in link.spans:
        start, end = link.spans["user"]
        yield Suspect(Trait("shape", "a user name", "user"), replacing(start, end + 1), start)


def _host_and_port(link: LinkParts) -> Iterator[Suspect]:
    if "port" in link.spans:
        start, end = link.spans["port"]
        if link.text_of("port") != ":8080":
            yield Suspect(Trait("port", quoted(link.text_of("port"))), replacing(start, end, ":8080"), start)
        # Without its port, a bare IP address may be taken for a version.
        undo = [*replacing(start, end), *replacing(link.spans.get("host", (start, end))[0], end, PLAIN_HOST)]
        yield Suspect(Trait("shape", "a port", "port"), undo, start)
    if "host" not in link.spans:
        at = link.spans["scheme"][1] if "scheme" in link.spans else link.start
        yield Suspect(Trait("shape", "no host", "no host"), replacing(at, at, PLAIN_HOST), at)
        return
    (start, end), labels = link.spans["host"], link.labels
    if link.text_of("host").endswith("."):
        yield Suspect(Trait("shape", "a dot after the host", "root"), replacing(end - 1, end), end - 1)
    shape = _host_shape(link)
    if shape == "an IPv4 address" and link.text_of("host") != _PLAIN_IP:
        yield Suspect(Trait("ip", quoted(link.text_of("host"))), replacing(start, end, _PLAIN_IP), start)
    if shape:
        yield Suspect(Trait("shape", shape, shape), replacing(start, end, PLAIN_HOST), start)
    single = [found.end() - 1 for found in _LABEL.finditer(link.source, start, end) if len(found[0]) == 2]
    if single and not link.is_ip:
        longer = Change([Edit(at, at, "aa") for at in single])
        yield Suspect(Trait("shape", "a label of one character", "short label"), [longer], start)
    if link.tld and link.tld != "com" and link.tld.isprintable():
        tld_start = link.source.rindex(labels[-1], start, end)
        trait = Trait("tld" if is_tld(link.tld) else "unknown tld", quoted(f".{link.tld}"))
        yield Suspect(trait, replacing(tld_start, tld_start + len(labels[-1]), "com"), tld_start)
    if labels[0] == "www" and len(labels) > 2:
        yield Suspect(Trait("shape", "`www.`", "www"), replacing(start, start + len("www.")), start)


def _host_shape(link: LinkParts) -> str:
    labels = link.labels
    if labels[0].startswith("["):
        return "an IPv6 address" if labels[-1].endswith("]") else "a `[` at the start of the host"
    if link.is_ip:
        with suppress(ValueError):
            IPv4Address(link.text_of("host"))
            return "an IPv4 address"
        return "a host that ends in a number and is no IP address"
    if len(labels) == 1:
        return "a host of one label"
    if any(label.lower().startswith("xn--") for label in labels):
        return "an `xn--` label"
    return ""


def _parts(link: LinkParts) -> Iterator[Suspect]:
    for part in ("fragment", "query"):
        if part in link.spans:
            start, end = link.spans[part]
            yield Suspect(Trait("part", part, part), [*replacing(start, start + 1, "/"), *replacing(start, end)], start)
    if "path" in link.spans and link.spans["path"][1] == link.end:
        start, end = link.spans["path"]
        yield Suspect(A_PATH, replacing(start, end), start)


def _words(link: LinkParts) -> Iterator[Suspect]:
    """A target may know a word, such as a file's extension. Other letters of the same length tell."""
    for (start, end), part in _free_text(link):
        if part == "host":
            end -= len(link.tld)
        for word in _WORD.finditer(link.source, start, end):
            if word[0].strip("a") and word[0] not in ("example", "ann", "www") and word[0].isalpha():
                undo = replacing(*word.span(), "a" * len(word[0]))
                yield Suspect(Trait("word", quoted(word[0]), part=part), undo, word.start(), simplifies=False)


def _kind(link: LinkParts) -> Iterator[Suspect]:
    if link.kind != "url" and "host" in link.spans:
        start = link.spans["host"][0]
        yield Suspect(Trait("kind", KIND_NAMES[link.kind], link.kind), replacing(link.start, start, "https://"))


def _plain_traits(link: LinkParts) -> Iterator[Suspect]:
    """A title must not claim all links if the fault needs one of these."""
    if "host" not in link.spans:
        return
    start, end = link.spans["host"]

    def plain(trait: Trait, undo: list[Change]) -> Suspect:
        return Suspect(trait, undo, simplifies=False)

    if tail := tail_of(link):
        text = link.source[slice(*tail)]
        unclosed = [closer for opener, closer in ("()", "[]", "{}") if text.count(opener) > text.count(closer)]
        unclosed += [quote for quote in "\"'" if text.count(quote) % 2]
        if unclosed:
            closed = replacing(link.end, link.end, f"{unclosed[0]}a")
            yield plain(Trait("shape", "no closing partner", "unclosed"), closed)
    if link.kind != "address" and "path" not in link.spans:
        at = link.spans["port"][1] if "port" in link.spans else end
        lacks = "no path or query" if "fragment" in link.spans and "query" not in link.spans else ""
        yield Suspect(Trait("shape", "no path", "no path"), replacing(at, at, "/a"), wording=lacks, simplifies=False)
    if "path" in link.spans and link.spans["path"][1] == link.end and _NOT_PLAIN.search(link.text_of("path")[1:]):
        at = link.spans["path"][0] + 1
        yield plain(A_PATH, replacing(at, at, "a?"))
    if link.kind == "bare host" and link.labels[0].lower() != "www" and not link.is_ip:
        if len(link.labels) == 2:
            yield plain(TWO_LABELS, replacing(start, start, "aaa."))
        yield plain(NO_WWW, replacing(start, start, "www."))
    if link.scheme == "https":
        yield plain(Trait("scheme", "`https://`"), replacing(link.start, link.start + len("https"), "http"))
    if link.tld == "com":
        yield plain(Trait("tld", "`.com`"), replacing(end - len("com"), end, "net"))
    if link.kind == "url" and "user" not in link.spans:
        yield plain(Trait("kind", KIND_NAMES["url"], "url"), replacing(link.start, start))

"""Find the suspects inside a link. Undoing all of them leaves `https://example.com`.

An undo keeps as much as it can. A mark becomes a letter, so the link keeps its length, and a query becomes a path
segment, so the link keeps its marks. A cure then says one thing only.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from ipaddress import IPv4Address

from linkproof.diagnosis.failure import Failure
from linkproof.diagnosis.shrinking import Edit
from linkproof.diagnosis.traits import (
    PAIRS,
    Change,
    Size,
    Suspect,
    Trait,
    character,
    oversized,
    quoted,
    replacing,
    script_of,
    single,
)
from linkproof.model.case import Span
from linkproof.model.link_parts import LinkKind, LinkParts, Part, is_tld
from linkproof.model.text import is_invisible

PLAIN_HOST = "example.com"
PLAIN_LINK = f"https://{PLAIN_HOST}"

_PLURALS: dict[LinkKind, str] = {"url": "URLs", "bare host": "bare hosts", "address": "addresses"}
_PLAIN_IP = "203.0.113.7"
_TAIL: tuple[Part, ...] = ("path", "query", "fragment")
_PARTNERS = {"(": ")", ")": "(", "[": "]", "]": "[", "{": "}", "}": "{"}
_NOT_PLAIN = re.compile("[^A-Za-z0-9]")
_WORD = re.compile("[A-Za-z0-9]+")
_TWO_MARKS = re.compile(r"(?=([!-/:-@\[-`{-~]{2}))")
_MARK = re.compile(r"[^\w\s]|_")
_SHORT_PATH = re.compile(r"/\w?")
_LABEL = re.compile(r"[^.]+\.")
_ESCAPE = re.compile("%[0-9A-Fa-f]{2}")
_DIGIT = re.compile(f"{_ESCAPE.pattern}|[0-9]")  # An escape matches too, so that its digits are passed over.


def shortcuts(link: LinkParts) -> Iterator[Change]:
    """Yield changes that undo many suspects at once, the boldest first. They only save questions."""
    tail = tail_of(link)
    if link.text not in (PLAIN_LINK, f"{PLAIN_LINK}/a"):
        yield from replacing(link.start, link.end, PLAIN_LINK)
        if tail:
            yield from replacing(link.start, link.end, f"{PLAIN_LINK}/a")
        if len(link.text) > 30:
            yield from replacing(link.start, link.end, _plain_link_of(len(link.text)))
    if "host" in link.spans and link.text_of("host") != PLAIN_HOST:
        start, end = link.spans["host"]
        if link.text_of("host").endswith("."):
            end -= 1  # That dot is a suspect of its own.
        yield from replacing(start, end, PLAIN_HOST)
        if link.text_of("host").startswith("["):
            yield from replacing(start, end, "[::1]")
        if link.tld and (name_end := end - len(link.labels[-1]) - 1) > start:
            yield from replacing(start, name_end, "example")
        for label in list(_LABEL.finditer(link.source, start, end))[:-1]:
            yield from replacing(*label.span())
    if "user" in link.spans:
        yield from replacing(*link.spans["user"], "ann")
        yield Change([Edit(*word.span(), "ann") for word in _WORD.finditer(link.source, *link.spans["user"])])
    if tail:
        yield from replacing(*tail, "/a")
        yield Change([Edit(*word.span(), "a") for word in _WORD.finditer(link.source, *tail)])
        if link.source[slice(*tail)] != link.source[slice(*tail)].lower():
            yield from replacing(*tail, "/A")


def tail_of(link: LinkParts) -> Span | None:
    """Return the span of all that follows the host and port."""
    starts = [link.spans[part][0] for part in _TAIL if part in link.spans]
    return (starts[0], link.end) if starts else None


def split_label(failure: Failure) -> Iterator[Suspect]:
    """Yield the label in which the target's link ends."""
    if failure.slip == "splits a label":
        text, cut = failure.text, failure.edge[0]
        start, rest = text.rfind(".", 0, cut) + 1, _WORD.match(text, cut)
        end = rest.end() if rest else cut
        trait = Trait(f"{quoted(text[start - 1 : cut])} of {quoted(text[start - 1 : end])}", "words")
        yield Suspect(trait, [*replacing(cut, end), *_other_tlds(text, start, end)], cut, simplifies=False)


def segments(failure: Failure) -> list[Suspect]:
    start, end = failure.link.spans.get("path", (0, 0))
    slashes = [at for at in range(start, end - 1) if failure.text[at] == "/"]

    def first_segments(number: int) -> Change:
        if number == len(slashes):  # Plain segments tell the number from a run of marks, such as `://`.
            return Change([Edit(start, end, "/a" * number)])
        return Change([Edit(at, at + 1, "a") for at in slashes[number:]])

    return oversized(Size("over {} path segments", len(slashes), 2, first_segments))


def last_mark(failure: Failure) -> Iterator[Suspect]:
    link = failure.link
    if _MARK.match(link.text[-1:]) and (tail_of(link) or not link.is_ip):
        yield Suspect(character(link.text[-1]), replacing(link.end, link.end, "a"), link.end - 1)


def first_mark(failure: Failure) -> Iterator[Suspect]:
    link = failure.link
    if _MARK.match(link.text) and "scheme" not in link.spans and not link.is_ip:
        yield Suspect(character(link.text[0]), replacing(link.start, link.start, "a"), link.start)


def pairs_of_marks(failure: Failure) -> Iterator[Suspect]:
    """Yield each two marks in a row, since a mark may be harmless alone."""
    link, starts = failure.link, defaultdict(list)
    after_scheme = link.spans["scheme"][1] - 1 if "scheme" in link.spans else link.start
    for found in _TWO_MARKS.finditer(link.source, link.spans["host"][1] if link.is_ip else after_scheme, link.end):
        starts[Trait(quoted(found[1]), "runs of marks", _place(link, link.part_at(found.start())))].append(
            found.start()
        )
    for trait, offsets in starts.items():
        apart = Change([Edit(at + 1, at + 1, "a") for at in offsets])
        yield Suspect(trait, [apart, Change([Edit(at + 1, at + 2) for at in offsets])], offsets[0])


def characters(failure: Failure) -> Iterator[Suspect]:
    link, text = failure.link, failure.text
    syntax = [link.spans[part][0] for part in _TAIL if part in link.spans]
    for place, (start, end) in _free_text(link).items():
        for escape in dict.fromkeys(_ESCAPE.findall(text, start, end)):
            if escape != "%41":
                undo = replacing(start, end, text[start:end].replace(escape, "%41"))
                yield Suspect(Trait(quoted(escape), "escapes", place), undo, text.index(escape, start))
        alike = defaultdict(list)
        for found in _NOT_PLAIN.finditer(text, start, end):
            if found.start() not in syntax and (found[0] != "." or place != "in the host"):
                alike[script_of(found[0])].append(found.start())
        for offsets in alike.values():
            char = text[offsets[0]]
            both = offsets + alike.get(_PARTNERS.get(char, ""), [])  # A bracket without its partner would end the link.
            undo = [Change([Edit(at, at + 1, "a") for at in both]), Change([Edit(at, at + 1) for at in both])]
            if place == "in the host":  # A host may not mix all scripts, nor end in just any label.
                tld = link.tld if link.tld.isascii() and link.tld.isalpha() else "com"
                undo[1:1] = replacing(start, end, f"example.{tld}")
            # A list of the characters that a link may hold is nearly always a list of ASCII.
            group = character(char).group if char.isascii() or is_invisible(char) else "non-ASCII characters"
            at = next((at for at in offsets if at in failure.edge), offsets[0])
            yield Suspect(Trait(_name_of_character(link, at), group, place), undo, at)
        if digits := [found.start() for found in _DIGIT.finditer(text, start, end) if len(found[0]) == 1]:
            yield Suspect(
                Trait("a digit", "digits", place), [Change([Edit(at, at + 1, "a") for at in digits])], digits[0]
            )


def _name_of_character(link: LinkParts, at: int) -> str:
    """Set apart a `?`, `#` or `%` that is no syntax, since "stops at `?`" would be read of one that is."""
    char, part = link.source[at], link.part_at(at)
    if (char, part) in (("?", "query"), ("#", "fragment")):
        return f"a second {quoted(char)}"
    if (char, part) == ("?", "fragment"):
        return "a `?` after a `#`"
    return "a lone `%`" if char == "%" and part in _TAIL and not _ESCAPE.match(link.source, at) else quoted(char)


def capitals(failure: Failure) -> Iterator[Suspect]:
    link = failure.link
    spans = {_name(link, part): span for part, span in link.spans.items()}
    if link.tld:
        start, end = spans["host"]
        spans["TLD"] = end - len(link.labels[-1]), end
        spans["host"] = start, spans["TLD"][0]
        if link.labels[0].lower() == "www" and len(link.labels) > 2:  # Many targets take it for a scheme.
            spans["`www`"], spans["host"] = (start, start + 3), (start + 3, spans["TLD"][0])
    for name, (start, end) in spans.items():
        text = link.source[start:end]
        if (plain := _ESCAPE.sub("", text)) != plain.lower():
            yield Suspect(Trait(f"the {name}", "parts"), replacing(start, end, text.lower()), start)


def scheme(failure: Failure) -> Iterator[Suspect]:
    link = failure.link
    if "scheme" not in link.spans:
        return
    (start, end), written = link.spans["scheme"], link.text_of("scheme")
    name = quoted(written.lower())
    if written.lower() == "https://":
        yield Suspect(single(name), replacing(start, end, _in_case_of(written, "http://")), end - 1, simplifies=False)
    elif link.kind == "address":
        yield Suspect(single(name), replacing(start, end), end - 1)
    else:  # What follows `javascript:` may be no host.
        undo = [*replacing(start, end, _in_case_of(written, "https://")), *replacing(start, link.end, PLAIN_LINK)]
        yield Suspect(Trait(name, "schemes"), undo, end - 1)


def odd_port(failure: Failure) -> Iterator[Suspect]:
    link = failure.link
    if link.text_of("port") not in ("", ":8080"):
        yield Suspect(Trait(quoted(link.text_of("port")), "ports"), replacing(*link.spans["port"], ":8080"))


def odd_ip(failure: Failure) -> Iterator[Suspect]:
    link = failure.link
    if _host_shape(link) == "an IPv4 address" and link.text_of("host") != _PLAIN_IP:
        yield Suspect(Trait(quoted(link.text_of("host")), "addresses"), replacing(*link.spans["host"], _PLAIN_IP))


def port(failure: Failure) -> Iterator[Suspect]:
    if "port" in (spans := failure.link.spans):
        start, end = spans["port"]
        # Without its port, a bare IP address may be taken for a version.
        undo = [*replacing(start, end), *replacing(spans.get("host", spans["port"])[0], end, PLAIN_HOST)]
        yield Suspect(single("port"), undo, start)


def shapes(failure: Failure) -> Iterator[Suspect]:
    link = failure.link
    if link.kind != "address" and "user" in link.spans:
        start, end = link.spans["user"]
        yield Suspect(single("a user name"), replacing(start, end + 1), start)
    if "host" not in link.spans:
        at = link.spans["scheme"][1] if "scheme" in link.spans else link.start
        yield Suspect(single("no host"), replacing(at, at, PLAIN_HOST), at)
        return
    start, end = link.spans["host"]
    if link.text_of("host").endswith("."):
        yield Suspect(single("a dot after the host"), replacing(end - 1, end), end - 1)
    if shape := _host_shape(link):
        yield Suspect(single(shape), replacing(start, end, PLAIN_HOST), start)
    short = [found.end() - 1 for found in _LABEL.finditer(link.source, start, end) if len(found[0]) == 2]
    if short and not link.is_ip:
        yield Suspect(single("a label of one character"), [Change([Edit(at, at, "aa") for at in short])], start)
    if _SHORT_PATH.fullmatch(link.text_of("path")):  # Simplifying makes one, and some patterns want more.
        longer = replacing(link.spans["path"][0] + 1, link.spans["path"][0] + 1, "docs")
        yield Suspect(single("a path of at most one letter"), longer, simplifies=False)
    if link.labels[0].lower() == "www" and len(link.labels) > 2:
        yield Suspect(single("`www.`"), replacing(start, start + len("www.")), start)


def tld(failure: Failure) -> Iterator[Suspect]:
    return iter(()) if _is_unlisted(failure) else _tld(failure.link)


def unlisted_tld(failure: Failure) -> Iterator[Suspect]:
    return _tld(failure.link) if _is_unlisted(failure) else iter(())


def words(failure: Failure) -> Iterator[Suspect]:
    """Yield each word, since a target may know it, as it may a file's extension."""
    link = failure.link
    for place, (start, end) in _free_text(link).items():
        for word in _WORD.finditer(link.source, start, end - len(link.tld) if place == "in the host" else end):
            if word[0].strip("a") and word[0] not in ("ann", "www") and word[0].isalpha():
                undo = replacing(*word.span(), "a" * len(word[0]))
                yield Suspect(Trait(quoted(word[0]), "words", place), undo, word.start(), simplifies=False)


def lengths(failure: Failure) -> list[Suspect]:
    link, sizes = failure.link, []
    if "user" in link.spans:
        sizes.append(_length(f"a {_name(link, 'user')} of over {{}} characters", link.spans["user"], 3))
    if "host" in link.spans and not link.is_ip:
        (start, end), labels = link.spans["host"], link.labels

        def last_characters(number: int) -> Change:
            return Change([Edit(start, end - number + 1, "a")])

        def last_labels(number: int) -> Change:
            if number == len(labels):  # Short labels tell the number from the length of one.
                return Change([Edit(start, end - len(labels[-1]), "aa." * (number - 1))])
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

    return oversized(*sizes, Size("over {} characters", len(link.text), 30, first_characters))


def parts(failure: Failure) -> Iterator[Suspect]:
    link = failure.link
    for part in ("fragment", "query"):
        if part in link.spans:
            start, end = link.spans[part]
            yield Suspect(single(part), [*replacing(start, start + 1, "/"), *replacing(start, end)], start)
    if tail := tail_of(link):  # Simplifying makes a path of a query or a fragment, so these count as one.
        yield Suspect(single("path"), replacing(*tail), tail[0] if "path" in link.spans else -1)


def unclosed(failure: Failure) -> Iterator[Suspect]:
    link, (start, end) = failure.link, tail_of(failure.link) or (0, 0)
    tail = link.source[start:end]
    for opener, closer in PAIRS:
        if tail.count(opener) % 2 if opener == closer else tail.count(opener) > tail.count(closer):
            closed = replacing(link.end, link.end, f"{closer}a")
            yield Suspect(character(opener), closed, start + tail.index(opener), simplifies=False)


def lacks(failure: Failure) -> Iterator[Suspect]:
    link = failure.link
    if "host" not in link.spans:
        return
    start, end = link.spans["host"]
    if len(link.labels) == 2:
        yield Suspect(single("a subdomain"), replacing(start, start, "aaa."), simplifies=False)
    if link.labels[0].lower() != "www" and link.kind != "address":
        with_www = replacing(start, end, f"www.{link.text_of('host') if link.tld else PLAIN_HOST}")
        yield Suspect(single("`www.`"), with_www, simplifies=False)
    if "path" not in link.spans:
        _, at = link.spans.get("port", (start, end))
        with_path = replacing(at, at, "/path")  # Some patterns want more than one character there.
        yield Suspect(single("a path"), [] if link.kind == "address" else with_path, simplifies=False)


def link_kind(failure: Failure) -> Iterator[Suspect]:
    link = failure.link
    if "host" in link.spans and (link.kind != "url" or "user" not in link.spans):
        undo = replacing(link.start, link.spans["host"][0], "" if link.kind == "url" else "https://")
        yield Suspect(single(_PLURALS[link.kind]), undo, simplifies=link.kind != "url")


def _is_unlisted(failure: Failure) -> bool:
    """Return whether a false link ends in no TLD at all, which takes another fix than a TLD that misleads."""
    return failure.mismatch.symptom == "spurious" and not is_tld(failure.link.tld)


def _tld(link: LinkParts) -> Iterator[Suspect]:
    if link.tld and link.tld.isprintable():
        start = link.source.rindex(link.labels[-1], *link.spans["host"])
        undo, name = _other_tlds(link.source, start, start + len(link.labels[-1])), quoted(f".{link.tld}")
        yield Suspect(single(name) if link.tld == "com" else Trait(name, "TLDs"), undo, start, link.tld != "com")


def _other_tlds(text: str, start: int, end: int) -> list[Change]:
    """Return the changes of a label into a plain TLD. There are two, as a target may be wrong even on `.com`."""
    others = [other for other in ("com", "org") if other != text[start:end].lower()]
    return [Change([Edit(start, end, _in_case_of(text[start:end], other))]) for other in others]


def _in_case_of(written: str, plain: str) -> str:
    """Keep capitals where there were some, since they are a suspect of their own."""
    return plain if written == written.lower() else plain.upper()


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
        return "a host that has no dot"
    if any(label.lower().startswith("xn--") for label in labels):
        return "an `xn--` label"
    return ""


def _free_text(link: LinkParts) -> dict[str, Span]:
    """Return each stretch that is not syntax, by its place."""
    stretches = {_place(link, part): link.spans[part] for part in ("user", "host") if part in link.spans}
    if link.is_ip:
        del stretches["in the host"]
    if tail := tail_of(link):
        stretches[""] = tail
    return stretches


def _name(link: LinkParts, part: Part) -> str:
    if part == "user":
        return "local part" if link.kind == "address" else "user name"
    return part


def _place(link: LinkParts, part: Part) -> str:
    return f"in the {_name(link, part)}" if part in ("user", "host") else ""


def _plain_link_of(length: int) -> str:
    return f"{PLAIN_LINK}/".ljust(length, "a")


def _length(name: str, span: Span, plain: int) -> Size:
    start, end = span
    # The last character that stays becomes a letter, since a link or a label may not end in every mark.
    return Size(name, end - start, plain, lambda length: Change([Edit(start + length - 1, end, "a")]))

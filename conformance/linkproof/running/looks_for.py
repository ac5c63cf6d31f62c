"""Ask a target which links without a scheme it finds. The estimates of its errors do not show that."""

from typing import NamedTuple

from linkproof.judging.matching import text_of
from linkproof.targets.pool import TargetPool

_WITH_SCHEME, _WITH_WWW = "https://quillmere.com/atlas", "www.quillmere.com/atlas"
# The oldest generic ones, those of countries, and those that were added from 2014 on.
_TLDS = ("com", "org", "net", "co.uk", "be", "de", "io", "ru", "jp", "app", "blog", "online", "xyz")


class LooksFor(NamedTuple):
    label: str
    detail: str


def looks_for(pool: TargetPool) -> LooksFor | None:
    """Return None if the target finds not even a URL with a scheme."""

    def finds(link: str) -> bool:
        text = f"See {link} today"
        reply = pool.ask_text("links", text)
        host = link.removesuffix("/atlas")
        return isinstance(reply, tuple) and any(host in text_of(item, text) for item in reply)

    found = [tld for tld in _TLDS if finds(f"quillmere.{tld}/atlas")]
    missed = [tld for tld in _TLDS if tld not in found]
    if not missed:
        return LooksFor("any TLD", f"it links a bare host under each that we tried: {', '.join(found)}")
    if found:
        label = "many TLDs" if len(found) > len(missed) else "a few TLDs"
        return LooksFor(label, f"it links a bare host under {', '.join(found)}, but not {', '.join(missed)}")
    if finds(_WITH_WWW):
        return LooksFor("www.", f"it links `{_WITH_WWW}`, but no other bare host that we tried")
    return LooksFor("schemes only", f"it does not link `{_WITH_WWW}`") if finds(_WITH_SCHEME) else None

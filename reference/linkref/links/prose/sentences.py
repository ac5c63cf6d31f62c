"""End a host where the next sentence follows it with no space (STOP-SENTENCE).

`https://example.com.It was great` would lead to `example.com.it`. The small letters of `com`, the capital of `It` and
the words after it tell that from `example.com.au`, `Example.Co.Uk` and `WWW.EXAMPLE.COM.BR`.
"""

import re

from linkref.links.prose.weight import word_list
from linkref.links.tlds import CLASSIC_TLDS, default_tlds

ELLIPSIS = "..."
_MORE_WORDS = re.compile(r",?[ '’][^\W_]")
_END_OF_A_WORD = re.compile(r"[.,:;!?]*+(?:\s|\Z)|['’]")


def before_next_sentence(text: str, link_start: int, start: int, end: int) -> int:
    """Return the end of the host in the run text[start:end]."""
    run = text[start:end]
    if ELLIPSIS in run and _usual_tld(host := run.partition(ELLIPSIS)[0]):
        return start + len(host)
    host, _, word = run.rstrip(".").rpartition(".")
    if not word.istitle() or not word.isalpha() or word.lower() in CLASSIC_TLDS or not (tld := _usual_tld(host)):
        return end
    word_end = start + len(host) + len(".") + len(word)
    may_be_code = link_start == start and not host.startswith("www.")
    if may_be_code and tld not in CLASSIC_TLDS:
        return end
    if may_be_code or word.lower() in default_tlds():
        is_sentence = word.lower() in word_list("everyday_words") and _MORE_WORDS.match(text, word_end)
    else:
        is_sentence = _END_OF_A_WORD.match(text, word_end)
    return start + len(host) if is_sentence else end


def _usual_tld(host: str) -> str | None:
    """Return the TLD of a host that is likely to be whole. `co` is mostly followed by a country."""
    name, _, tld = host.rpartition(".")
    is_usual = tld in CLASSIC_TLDS or (tld != "co" and tld in word_list("popular_tlds"))
    return tld if is_usual and name.lower() not in ("", "www") else None

"""Weigh a doubtful host: is it a site, or two words that lack a space? (BARE-WEIGHT)

The TLD, the name before it and the sentence around it each add a weight, and a sum below zero is no link.

    went home.to sleep   `to` is a rare TLD and a word (-1), `home` is a word (-3), the sentence goes on (-1)
    last.fm is down      `fm` is in wide use (+4), `last` is a word (-3), the sentence goes on (-1)
"""

import re
from functools import cache
from pathlib import Path

from linkref.links.tlds import default_tlds
from linkref.links.validate import labels_of

_ENDINGS = ("s", "es", "d", "ed", "ing", "ly")
_LONG_NAME = 7
_ITEM_NUMBER = re.compile("[0-9]{1,2}")
_TICKER = re.compile(r"(?:[A-Z]{2,4}|[A-Z]+[0-9]+|[0-9]{4,6})\.[A-Z]{2}")
_THAI_ABBREVIATION = re.compile("[ก-ฮ]{1,4}")  # It has no vowels, and ends in a dot.
_INITIAL = re.compile("[A-Za-z]")
_AMOUNT = re.compile("[0-9]+[a-z]{0,3}")
_DRAWN_OUT = re.compile(r"([a-z])\1\1")  # As in `sooo`.
_NEWSGROUP_OR_PACKAGE = re.compile(r"(?:alt|comp|misc|rec|sci|soc|com|org)\.[^.]+\.")
_SERVICE = re.compile(r"(?:api|app|blog|docs|en|ftp|imap|irc|m|mail|news|pop|shop|smtp|web|wiki)\.[^.]+\.")

_REACH = 16
_POINTING_WORD = re.compile(
    r"(?i)\b(?:visit(?:e|a|ez)?|acesse|(?:web)?si(?:te|tio|to)"
    r"|url|link|page|blog|domain|host|server|ping|curl|wget)(?: is|:)? ?\Z"
)
_PREPOSITION = re.compile(r"(?i)\b(?:at|on|to|from|via|auf|bei|en|em|no|sur|su|op|på|di|на) \Z")
_PORT_OR_QUERY = re.compile(r":[0-9]|\?\w+=")
_SENTENCE_GOES_ON = re.compile(r"[ '’]\w")
_ENCLOSURES = frozenset({'""', "''", "``", "()", "[]", "<>", "{}", "“”", "‘’", "«»", "**", "__"})


@cache
def word_list(name: str) -> frozenset[str]:
    """Read one of the lists beside this module."""
    lines = Path(__file__).with_name(f"{name}.txt").read_text(encoding="utf-8").splitlines()
    return frozenset(word for line in lines if not line.startswith("#") for word in line.split())


def is_too_light(text: str, start: int, end: int, ascii_host: str) -> bool:
    host, tld = text[start:end], ascii_host.rpartition(".")[2]
    if tld not in default_tlds():  # The caller has listed it, and so expects such hosts.
        return False
    weight = _of_tld(tld) + _of_name(host) + _of_first_label(ascii_host)
    if weight > 0:  # The sentence takes off no more than 1.
        return False
    return weight + _of_sentence(text, start, end) < 0


def _of_tld(tld: str) -> int:
    is_popular = tld in word_list("popular_tlds") or tld.startswith("xn--")
    if tld in word_list("everyday_words"):
        return 1 if is_popular else -1
    return 4 if is_popular else 1


def _of_name(host: str) -> int:
    name = labels_of(host)[-2]
    if _TICKER.fullmatch(host) or _ITEM_NUMBER.fullmatch(name) or _THAI_ABBREVIATION.fullmatch(name):
        return -4
    if _is_everyday_word(name.lower()) or _INITIAL.fullmatch(name) or _AMOUNT.fullmatch(name):
        return -3
    return 1 if len(name) >= _LONG_NAME else 0


def _is_everyday_word(word: str) -> bool:
    words = word_list("everyday_words")
    if word in words or _DRAWN_OUT.search(word):
        return True
    if not word.endswith(_ENDINGS):
        return False
    stems = (word.removesuffix(ending) for ending in _ENDINGS)
    return any(len(stem) > 2 and stem in words for stem in stems)


def _of_first_label(ascii_host: str) -> int:
    if _NEWSGROUP_OR_PACKAGE.match(ascii_host):
        return -5
    return 3 if _SERVICE.match(ascii_host) else 0


def _of_sentence(text: str, start: int, end: int) -> int:
    before, after = text[max(start - _REACH, 0) : start], text[end : end + _REACH]
    is_alone = not before.rpartition("\n")[2].strip() and not after.partition("\n")[0].strip()
    if _POINTING_WORD.search(before) or _PORT_OR_QUERY.match(after):
        total = 3
    elif is_alone or before[-1:] + after[:1] in _ENCLOSURES:
        total = 2
    elif _PREPOSITION.search(before):
        total = 1
    else:
        total = 0
    return total - 1 if _SENTENCE_GOES_ON.match(after) else total

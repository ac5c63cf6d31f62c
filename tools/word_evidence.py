"""Count what docs/spec-words.md cites from real pages for the word rules.

    python tools/word_evidence.py

Each is the number of words with a trait, among those that linkref finds in Debian's HTML documentation.
"""

from collections import Counter
from collections.abc import Callable

import regex

import corpora
import linkref
from linkref.cli.streams import html_source

PACKAGES = ("debian-handbook", "apache2-doc", "postgresql-doc-15", "python3.11-doc")
EVERY = 5  # One page in five is read.


def has(pattern: str) -> Callable[[str], object]:
    return regex.compile(pattern, regex.VERSION1).search


# By profile. Each looks at the source of a word.
TRAITS = {
    "html": {
        "markup inside": has("<"),
        "a reference inside": has("&"),
        "a capital": has(r"^[^<&]*\p{Lu}"),
        "a letter beyond ASCII": has(r"[\p{L}--\p{ASCII}]"),
        "a combining mark": has(r"\p{M}"),
        "an apostrophe inside": has("^[^<]*['’]"),
        "a hyphen inside": has("^[^<]*-"),
        "Han, kana or Hangul": has(r"^[\p{Han}\p{Hiragana}\p{Katakana}\p{Hangul}]"),
        "an invisible character inside": has(r"\p{Cf}|&(?:shy|zwn?j);"),
    },
    "uax29": {"a dot, comma or underscore inside": has("^[^<]*[.,_]")},
}
INLINE_END_TAG = regex.compile("</(?:a|b|code|em|i|span|strong)>")


def count(source: str) -> Counter[str]:
    counts = Counter({"pages": 1})
    for profile, traits in TRAITS.items():
        words = linkref.find_words(source, profile=profile)
        counts[f"{profile} words"] = len(words)
        for written, number in Counter(source[word.start : word.end] for word in words).items():
            counts.update({name: number for name, applies in traits.items() if applies(written)})
        if profile == "html":
            counts["in alt or meta"] = sum(word.origin in ("alt", "meta") for word in words)
            counts["another plain form"] = sum(word.plain != word.text for word in words)
            counts["an inline end tag next"] = sum(bool(INLINE_END_TAG.match(source, word.end)) for word in words)
    return counts


if __name__ == "__main__":
    pages = [path for package in PACKAGES for path in corpora.package_files(package, ".html")[::EVERY]]
    for name, number in sum((count(html_source(str(path), None)) for path in pages), Counter()).items():
        print(f"{number:>10,}  {name}")

"""Build fixtures/combined: ordinary things in every combination, which nobody thinks of writing down.

usage: PYTHONPATH=tools python -m combinations

A *line* is one small input with its answer marked. The answer comes from the way in which the line was put together, or
from the standard's walk as walk.py writes it out. No extractor has a say. A *pack* is a list of lines that test the
same thing, and becomes one case or a few. A *family* is a function that yields packs, and becomes one file. Each
line is asked alone, unless its pack `is_whole`.
"""

from combinations import alphabets, hosts, markers, marks, markup, neighbours, pages, spellings
from combinations.packs import to_file

FAMILIES = {
    "links": {
        "pairs": marks.pairs,
        "runs": marks.runs,
        "brackets": marks.brackets,
        "escapes": marks.escapes,
        "twice": marks.twice,
        "edges": neighbours.edges,
        "wrapped": neighbours.wrapped,
        "touching": neighbours.touching,
        "in-html": neighbours.in_html,
        "spellings": spellings.links_in_odd_pages,
        "angles": markup.angles,
        "markdown": markup.markdown,
        "remarks": markup.remarks,
        "numbers": neighbours.numbers,
        "no-links": neighbours.no_links,
        "long": neighbours.long_texts,
        "hosts": hosts.hosts,
        "addresses": hosts.addresses,
        "alphabets": alphabets.letters,
        "look-alikes": alphabets.look_alikes,
    },
    "autolink": {
        "pages": pages.markup_around_links,
        "spellings": spellings.odd_anchors,
        "markers": markers.links_with_markers,
    },
    "words": {
        "between": pages.between_words,
        "alphabets": pages.words_of_alphabets,
        "references": pages.references,
        "elements": pages.elements,
    },
    "search": {
        "folding": pages.folding,
        "queries": pages.queries,
    },
}


def build() -> dict[str, str]:
    """Return the text of each file, by its name."""
    return {
        f"{op}-{name}.yaml": to_file(op, name, packs())
        for op, families in FAMILIES.items()
        for name, packs in families.items()
    }

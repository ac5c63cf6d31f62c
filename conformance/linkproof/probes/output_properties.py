"""The properties of `autolink`: each OUT rule holds on any input, and not only on the vectors.

The inputs are links and words, strewn with the signs that matter in HTML. Like the vectors they hold only harmless
markers. A target that takes HTML also gets such text inside real markup.
"""

import html
from collections.abc import Iterator
from functools import partial

from hypothesis import strategies as st

from linkproof.judging.judge import judge
from linkproof.model.case import Case
from linkproof.probes import Subject
from linkproof.probes.properties import Property, Violation

_NAMES = {
    "OUT-ESCAPE": "no tag comes from the text",
    "OUT-ATTRIBUTE": "the input adds no attribute, and ends no tag",
    "OUT-SCHEME": "no href runs script or embeds data",
    "OUT-LABEL": "no label names another host",
    "OUT-TEXT": "the reader sees the input",
    "OUT-ANCHOR": "anchors are closed, and not nested",
    "OUT-MARKUP": "the markup is kept, and nothing is linked inside it",
}

_STARTS = [
    *("https://example.com/", "https://example.com", "www.example.org/", "example.net/?q=", "ann@example.com"),
    *("https://mybank.com@example.org/", "https://mybank.com.example.org/#", "https://bücher.de/", "mailto:"),
    *("javascript:", "JavaScript://example.com/%0A", "data:text/html,", "vbscript://example.com/", "#", "@"),
]
_SIGNS = [
    *("a", "b/", "one/two/three/four/five/", *".,()?#=&<>\"'`\\", "é", "😀"),
    *('"title="y', "'title='y", '">y', "'>y", ">y", "<b>y", "</b>", "<!--y", "${y}"),
    *("&amp;", "&lt;b&gt;y", "&quot;title=&quot;y", "&#;", "&copy", "%3Cb%3Ey", "%22title=%22y", "%20title=y"),
]
_SIGN_RUNS = st.lists(st.sampled_from(_SIGNS), max_size=4).map("".join)
_WORDS = st.tuples(st.sampled_from(["", *_STARTS]), _SIGN_RUNS).map("".join)
_SPACED_WORDS = st.tuples(_WORDS, st.sampled_from(["", " ", " ", "  ", "\n"])).map("".join)
_TEXTS = st.lists(_SPACED_WORDS, min_size=1, max_size=4).map("".join)

_PLACES = [
    *("{}", "<b>{}</b>", "<p>{}</p>", "<code>{}</code>", '<a href="/a">{}</a>', '<a href="/a"><i>{}</i></a>'),
    *('<img alt="{}">', "<img alt='{}'>", "<!-- {} -->", "<script>{}</script>", "<style>{}</style>"),
]
_PIECES = st.builds(str.format, st.sampled_from(_PLACES), _TEXTS.map(html.escape) | st.just("https://example.com/a"))
_PAGES = st.lists(_PIECES, min_size=1, max_size=3).map(" ".join)


def output_properties(subject: Subject) -> Iterator[Property]:
    """Yield a property for each rule that can hold for what the target takes."""
    if "autolink" not in subject.ops:
        return
    target, profile = subject.pool.target, subject.pool.profile("links")
    target.try_markup(profile)
    empty = {profile: ()}
    texts = _TEXTS.map(lambda text: target.adapt_case(Case("", "autolink", text, empty)))
    pages = _PAGES.map(lambda page: Case("", "autolink", page, empty, takes="html"))
    for rule, name in _NAMES.items():
        if target.takes == "html":
            cases = pages if rule == "OUT-MARKUP" else texts | pages
        elif rule == "OUT-MARKUP":
            continue
        else:
            cases = texts
        yield Property("autolink", name, cases, partial(_violation, subject, rule))


def _violation(subject: Subject, rule: str, case: Case) -> Violation | None:
    verdict = judge(case, subject.pool.ask(case), subject.pool.profile("links"), ignored_rules=set(_NAMES) - {rule})
    if verdict.outcome == "error" and rule == "OUT-MARKUP":  # No other property gives it markup to choke on.
        return Violation("It gave no valid answer.", [verdict])
    return Violation(f"It {verdict.flaws[0].title}.", [verdict]) if verdict.flaws else None

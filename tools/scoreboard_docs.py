"""Write the tables and the picture of docs/scoreboard.md, from the page that tools/scoreboard.py wrote.

python tools/scoreboard_docs.py [PAGE]            rewrites them; the picture needs Playwright and Chromium
python tools/scoreboard_docs.py [PAGE] --check    exits 1 if the tables differ from the page in what no clock decides
"""

import argparse
import re
import shutil
import sys
from pathlib import Path

import turbohtml

DOCS = Path(__file__).resolve().parent.parent / "docs" / "scoreboard.md"
PICTURE = DOCS.with_suffix(".png")
_GENERATED = re.compile(r"(?s)(?P<start><!-- generated: (?P<name>\w+) -->\n).*?(?=<!-- end -->)")
_BY_THE_CLOCK = ("#", "worst 10 KB")  # A stall changes a rank.


def rewritten(docs: str, page: str) -> str:
    parsed = turbohtml.parse(page)
    setups = zip(parsed.select(".setups dt"), parsed.select(".setups dd"), strict=True)
    libraries = [[name.text.split()[0], _as_markdown(setup)] for name, setup in setups]
    parts = {
        "ranks": "\n".join(map(_ranking, parsed.select("section:has(.ranking)"))),
        "libraries": _table(["library", "what is called"], libraries),
    }
    return _GENERATED.sub(lambda found: f"{found['start']}\n{parts[found['name']]}\n", docs)


def _ranking(section: turbohtml.Element) -> str:
    titles = [_title(header) for header in section.select("thead th:not(.first-cause)")]
    rows = []
    for row in section.select("tbody tr"):
        rank, *cells = map(_figure, row.select("td:not(.first-cause)"))
        skips = [note.text.split()[0] for note in row.select(".name small") if "skipped" in note.text]
        rows.append([rank, row.select(".name a")[0].text, *cells, *(skips or ["0"])])
    return f"{section.select('h2')[0].text}:\n\n{_table([*titles, 'skipped'], rows)}"


def _table(titles: list[str], rows: list[list[str]]) -> str:
    return "".join(f"| {' | '.join(row)} |\n" for row in [titles, ["---"] * len(titles), *rows])


def _title(header: turbohtml.Element) -> str:
    kind = header.attr("data-text")
    return f"{kind}: {header.attr('data-sort')}" if kind else header.text


def _figure(cell: turbohtml.Element) -> str:
    return f"**{cell.text}**" if cell.select(".warning") else cell.text


def _as_markdown(element: turbohtml.Element) -> str:
    return turbohtml.parse(re.sub("</?code>", "`", element.inner_html)).select("body")[0].text


def claims(docs: str) -> set[str]:
    """Return each cell of the tables that any machine should reproduce, with its table, target and column."""
    found = set()
    for caption, table in re.findall(r"(?m)^(.*)\n\n((?:\|.*\n)+)", docs):
        titles, _, *rows = (line.strip("| ").split(" | ") for line in table.splitlines())
        for row in rows:
            cells = {title: cell for title, cell in zip(titles, row, strict=True) if title not in _BY_THE_CLOCK}
            name = cells.pop(next(iter(cells))).split()[0]  # The version of Node's ICU varies.
            found.update(f"{caption} {name}, {title}: {cell}" for title, cell in cells.items())
    return found


def take_picture(page: Path) -> None:
    """Save the plots and their key."""
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        tab = browser.new_page(viewport={"width": 1130, "height": 800}, device_scale_factor=1.5)
        tab.goto(page.resolve().as_uri())
        tab.locator("figure").first.screenshot(path=PICTURE)


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("page", nargs="?", type=Path, default=Path("scoreboard.html"))
    parser.add_argument("--check", action="store_true")
    arguments = parser.parse_args()
    old = DOCS.read_text(encoding="utf-8")
    new = rewritten(old, arguments.page.read_text(encoding="utf-8"))
    if not arguments.check:
        DOCS.write_text(new, encoding="utf-8")
        take_picture(arguments.page)
        print(f"Wrote {DOCS} and {PICTURE}")
    elif (said := claims(old)) != (shown := claims(new)):
        lines = [f"{claim} ({'the docs' if claim in said else 'the run'})" for claim in sorted(said ^ shown)]
        sys.exit("\n".join([*lines, "docs/scoreboard.md is out of date. Run: python tools/scoreboard_docs.py"]))


if __name__ == "__main__":
    main()

"""What docs/scoreboard.md shows of the page that tools/scoreboard.py wrote.

python tools/scoreboard_docs.py table [PAGE]      prints the ranked tables as Markdown
python tools/scoreboard_docs.py picture [PAGE]    retakes docs/scoreboard.png; needs Playwright and Chromium
"""

import shutil
import sys
from pathlib import Path

import turbohtml

PICTURE = Path(__file__).resolve().parent.parent / "docs" / "scoreboard.png"


def table(page: Path) -> None:
    for section in turbohtml.parse(page.read_text(encoding="utf-8")).select("section:has(.ranking)"):
        titles = [header.text for header in section.select("[data-sort]")]
        rows = [["#", "target", *titles, "skipped"], ["--:", "---", *["--:"] * (len(titles) + 1)]]
        for row in section.select("tbody tr"):
            figures = [cell.text.split()[0] for cell in row.select(".figure")]
            skips = [note.text.split()[0] for note in row.select(".name small") if "skipped" in note.text]
            rows.append([row.select(".rank")[0].text, row.select(".name a")[0].text, *figures, *(skips or ["0"])])
        print(f"{section.select('h2')[0].text}:\n", *(f"| {' | '.join(row)} |" for row in rows), "", sep="\n")


def picture(page: Path) -> None:
    """The first ranked table and its key."""
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        tab = browser.new_page(viewport={"width": 1240, "height": 800})
        tab.goto(page.resolve().as_uri())
        height = tab.locator(".meanings").first.evaluate("key => key.getBoundingClientRect().bottom + 12")
        tab.screenshot(path=PICTURE, full_page=True, clip={"x": 0, "y": 0, "width": 1240, "height": height})
    print(f"Wrote {PICTURE}")


def main(command: str = "", page: str = "scoreboard.html") -> None:
    if command not in ("table", "picture"):
        sys.exit(__doc__)
    (table if command == "table" else picture)(Path(page))


if __name__ == "__main__":
    main(*sys.argv[1:])

"""The run's page and the scoreboard, in Chromium."""

import json
import os
import shutil
import subprocess
import sys
from itertools import combinations
from pathlib import Path

import pytest

from conftest import Project

pytestmark = pytest.mark.peers

PHONE, DESKTOP = {"width": 340, "height": 700}, {"width": 1200, "height": 800}
AWKWARD = "⸠https://a.com/x⸡.\r\n\0\u202e</script><img src=x>" + " pad" * 300
CASES = [
    {"id": "two", "rule": "END-SOFT", "marked": "⸠https://a.com⸡ and ⸠https://b.com⸡.", "weight": 0.3},
    {"id": "rtl", "rule": "END-SOFT", "marked": "אחד שתיים ⸠https://a.com/אב/גד⸡. שלוש ארבע"},
    {"id": "awkward", "rule": "END-SOFT", "marked": AWKWARD, "why": "<i>why</i>"},
    {"id": "wide", "rule": "SCHEME", "marked": f"⸠https://a.com/{'a' * 300}⸡."},
    *({"id": f"dot{n}", "rule": "END-SOFT", "marked": f"⸠https://a.com/{n}⸡."} for n in range(8)),
    {"id": "mail", "rule": "MAIL-LOCAL", "marked": "⸠a@b.com⸡", "needs": ["email"], "weight": 0.1},
    {"id": "raise", "rule": "END-HARD", "marked": "raise"},
    {"id": "none", "rule": "END-HARD", "marked": "https://"},
    {"id": "plain", "rule": "END-INCLUDE", "marked": "⸠https://a.com⸡", "weight": 0.6},
    {"id": "ip", "rule": "END-INCLUDE", "marked": "⸠https://1.2.3.4⸡", "needs": ["ip"]},
]
WEIGHED = [
    {"id": "url", "marked": "⸠https://a.com⸡", "weight": 0.8, "chat_weight": 0.5},
    {"id": "path", "marked": "⸠https://a.com/路⸡", "weight": 0.1, "chat_weight": 0.1},
    {"id": "bare", "marked": "⸠b.com⸡", "needs": ["bare-host"], "weight": 0.1, "chat_weight": 0.4},
    {"id": "number", "marked": "3.5", "false_links": {"documents": 2, "chat": 0.05}},
]
GREEDY = """
    import re
    def find_links(text):
        if text == "raise":
            raise ValueError("\\ud800</script>")
        return re.findall(r"https://\\S*", text)
"""
CAREFUL = "import re\nfind_links = re.compile(r'https://[\\w./]*\\w').findall"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    site = Project(tmp_path_factory.mktemp("pages"))
    suite = ["--suite", site.vectors(*CASES)]
    site.write("greedy.py", GREEDY)
    site.write("their lib/careful.py", CAREFUL)
    site.write("their lib/linkproof.toml", "target = 'careful:find_links'\nwithout = 'ip'")
    site.linkproof("check", "greedy", *suite, "--html", "run.html")
    site.linkproof("compare", "greedy", "their lib", "reference", *suite, "--html", "board.html")

    site.write("dotted.py", "import re\nfind_links = re.compile(r'\\S+[.]\\S+').findall")
    site.write("strict.py", "import re\nfind_links = re.compile(r'https://\\S+').findall")
    site.write("modest/linkproof.toml", "target = 'lib'\nwithout = 'bare-host'")
    site.write("modest/lib.py", "import re\nfind_links = re.compile(r'https://[a-z.]+').findall")
    site.write("modest/about.toml", "language = 'Other'")
    choice = ["--suite", site.vectors(*WEIGHED, name="weighed.yaml"), "--html", "choice.html"]
    site.linkproof("compare", "dotted", "strict", "modest", *choice)

    site.write("changing.py", CAREFUL.replace("w')", "w(?<!/7)')"))
    gated = ["check", "changing", *suite, "--baseline", "b.json"]
    site.linkproof(*gated, "--update-baseline")
    site.write("changing.py", CAREFUL.replace("w')", "w(?<!/3)')"))
    site.linkproof(*gated, "--html", "gated.html")

    site.write("notes.txt", "See https://a.com/x.\n")
    site.linkproof("diff", "greedy", "notes.txt", "--against", "reference", "--verbatim", "--html", "diff.html")
    return site


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


@pytest.fixture(scope="module")
def tab(browser):
    return browser.new_page(permissions=["clipboard-read", "clipboard-write"])


@pytest.fixture
def visit(site, tab):
    """Give a function that opens a page afresh. No page may ask for anything else, break its own policy, or throw."""
    trouble = []
    listeners = {
        "request": lambda request: request.is_navigation_request() or trouble.append(request.url),
        "console": lambda message: trouble.append(message.text),
        "pageerror": lambda error: trouble.append(error),
    }
    for event, listener in listeners.items():
        tab.on(event, listener)

    def visit(address, size=DESKTOP, scheme="light"):
        tab.goto("about:blank")
        tab.set_viewport_size(size)
        tab.emulate_media(color_scheme=scheme)
        tab.goto(address if "://" in address else f"{site.path.as_uri()}/{address}")
        return tab

    yield visit
    for event, listener in listeners.items():
        tab.remove_listener(event, listener)
    assert not trouble


def texts(scope, selector):
    return [" ".join(text.split()) for text in scope.locator(f"{selector} >> visible=true").all_inner_texts()]


def case(page, id):
    return page.locator(f"article[data-case='links/{id}']")


def copied(scope, what):
    scope.get_by_role("button", name=f"Copy {what}").click()
    scope.get_by_role("button", name="Copied").last.wait_for()
    return scope.page.evaluate("navigator.clipboard.readText()")


def rerun(site, command):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    return subprocess.run(command, shell=True, cwd=site.path, env={**site.env, "PATH": path}, capture_output=True)


def cell(page, rule, column):
    return page.locator(f"tr[data-rule={rule}]:visible td a").nth(column)


def wait_until_closed(page):
    page.wait_for_url(lambda url: "target=" not in url)
    page.locator("dialog").wait_for(state="hidden")


# A run's page


def test_a_run_opens_with_its_causes_ranked_and_collapsed(visit):
    page = visit("run.html", PHONE)
    causes = texts(page, ".cause summary")
    assert causes[0].startswith("1. keeps a final . 300 wrong links per 1,000 in documents; 12 cases; must and")
    assert "100 wrong links" in causes[1]
    assert not texts(page, "article") and page.locator(".cause").first.bounding_box()["y"] < PHONE["height"] - 100
    page.locator(".cause summary").first.click()
    assert len(texts(page, "article")) == 5
    page.get_by_role("button", name="Show 7 more cases").click()
    assert len(texts(page, "article")) == 12 and page.evaluate("document.activeElement.tagName") == "ARTICLE"


def test_each_filter_narrows_the_cases_and_outlives_a_reload(visit):
    page = visit("run.html")
    steps = [
        (lambda: page.get_by_label("Feature").select_option("email"), ["mail"]),
        (lambda: page.get_by_label("Rule").select_option("END-HARD"), ["none", "raise"]),
        (lambda: page.get_by_label("Text").fill("שתיים"), ["rtl"]),
        (lambda: page.get_by_label("Text").fill("valueERROR"), ["raise"]),
        (lambda: page.get_by_label("Text").fill("email"), ["mail"]),
        (lambda: page.get_by_label("Text").fill("no & such=text"), []),
        (lambda: (page.get_by_label("Level").select_option("should"), page.get_by_label("Text").fill("/aa")), ["wide"]),
    ]
    for step, ids in steps:
        page.get_by_role("button", name="Clear").click()
        step()
        assert sorted(texts(page, "article h3 a")) == [f"links/{id}" for id in ids]
    page.reload()
    assert texts(page, "article h3 a") == ["links/wide"] and page.get_by_label("Text").input_value() == "/aa"
    page.get_by_label("Level").select_option("must")
    assert page.get_by_role("status").inner_text() == "No failing case matches the filter."


def test_a_heading_counts_what_the_filter_leaves(visit):
    assert texts(visit("run.html#q=dot7"), ".causes h2") == ["Fix first: 1 cause of 1 case in the filter"]


def test_a_feature_takes_in_the_cases_that_do_not_declare_it(site, visit):
    suite = site.vectors({"id": "false", "marked": "a@b.com"}, {"id": "other", "marked": "b.com"}, name="f.yaml")
    site.linkproof("check", "dotted", "--suite", suite, "--html", "feature.html")
    assert texts(visit("feature.html#feature=email"), "article h3 a") == ["links/false"]


def test_a_page_says_so_only_if_its_baseline_finds_nothing_new(site):
    flags = ["check", "greedy", "--suite", "v.yaml", "--baseline", "g.json"]
    site.linkproof(*flags, "--update-baseline")
    site.linkproof(*flags, "--html", "green.html")
    assert ["No new failures" in site.read(f"{name}.html") for name in ("green", "gated", "run")] == [
        True,
        False,
        False,
    ]


def test_a_diff_explains_its_filler_before_its_examples(site):
    site.linkproof("diff", "greedy", "notes.txt", "--against", "reference", "--html", "filler.html")
    assert site.read("filler.html").index("have filler") < site.read("filler.html").index("<article")


def test_a_cases_link_leads_a_colleague_to_it(visit):
    link = copied(case(visit("run.html#q=dot7"), "dot7"), "link")
    assert link.endswith("run.html#case=links/dot7")
    page = visit(link, PHONE)
    assert page.evaluate("document.activeElement.dataset.case") == "links/dot7"
    assert 0 <= case(page, "dot7").bounding_box()["y"] < PHONE["height"] / 2 + 100
    assert case(visit("run.html#case=links/mail&rule=END-SOFT"), "mail").is_visible() and page.url.endswith("/mail")
    assert "links/<b> is not among" in visit("run.html#case=links/<b>").get_by_role("alert").inner_text()


@pytest.mark.parametrize("address", ["run.html#case=links/awkward", "board.html#target=greedy&case=links/awkward"])
def test_an_input_is_copied_exactly_and_its_command_reruns_it(site, visit, address):
    page, exact = visit(address), AWKWARD.replace("⸠", "").replace("⸡", "")
    article = case(page, "awkward")
    assert "⟨CR⟩⟨LF⟩⟨U+0000⟩⟨U+202E⟩</script><img src=x>" in article.locator(".input").inner_text()
    assert "<i>why</i>" in article.inner_text() and not page.locator("img, i").count()
    assert copied(article, "input") == json.loads(article.locator(".json").text_content()) == exact
    done = rerun(site, copied(article, "command"))
    assert b"FAILED links/awkward" in done.stdout and b"0 of 1 passed" in done.stdout
    article.locator(".input").select_text()
    page.keyboard.press("Control+c")
    assert page.evaluate("navigator.clipboard.readText()") == exact


def test_copying_works_where_the_browser_has_no_clipboard_api(visit):
    page = visit("run.html#case=links/mail")
    page.evaluate("navigator.clipboard.writeText = undefined")
    assert copied(case(page, "mail"), "input") == "a@b.com"


def test_only_what_is_wrong_is_red(visit):
    def red(page):
        return page.evaluate("""() => [...document.querySelectorAll("body *:not(.key *, .proof *)")].filter((one) => {
            const [r, g, b] = getComputedStyle(one).backgroundColor.match(/\\d+/g).map(Number);
            return one.checkVisibility() && r > g + 25 && g < b + 25;
        }).map((one) => one.textContent.slice(0, 14))""")

    assert red(visit("run.html#q=links/two")) == ["FAILED: 2 of 1", "https://b.com.", "."]
    assert red(visit("diff.html#q=a.com")) == []
    page = visit("gated.html#case=links/dot7")
    titles = [title.split(":")[0] for title in texts(page, "h2")[:4]]
    assert titles == ["Since the baseline", "Regressions", "Fix first, of the known failures", "Fixed"]
    assert page.locator("#fixed li.chosen").is_visible() and len(red(page)) == 1
    assert texts(case(visit("run.html#q=none"), "none"), ".expected") == ["https://(nothing)"]


def test_right_to_left_words_stand_alike_in_all_three_lines(visit):
    article = case(visit("run.html#case=links/rtl"), "rtl")
    lefts = [
        [round(word.bounding_box()["x"]) for word in article.locator(f".{line} bdi").all()]
        for line in ("input", "expected", "actual")
    ]
    assert len(lefts[0]) == 6 and lefts[0] == sorted(lefts[0]) == lefts[1] == lefts[2]


def test_a_diff_names_its_targets_and_has_no_levels_or_command(visit):
    page = visit("diff.html#q=a.com")
    assert texts(page, "article dt") == ["input", "reference", "greedy"]
    assert "notes.txt:1" in texts(page, "article a")[0]
    assert not page.locator("select").count() and texts(page, ".tools button") == ["Copy input", "Copy link"]


def test_a_search_finds_a_place_that_is_no_example(site, visit):
    for number in range(8):
        site.write(f"many/file{number}.txt", "See https://a.com/x.\n")
    site.write("many/hidden.txt", "A secret word.\n")  # Filler hides this difference, so it is given with no text.
    pattern = r"https://\S+|secret"
    site.linkproof("diff", "--regex", pattern, "many", "--against", "reference", "--examples", 1, "--html", "many.html")
    assert "in text that is not shown" in site.read("many.html")
    page = visit("many.html#q=file7")
    assert texts(page, ".places li") == ["many/file7.txt:1"] and not texts(page, "article")
    assert texts(page, "#matches") == ["1 place in 1 cause matches the filter."]


# The scoreboard


def test_the_scoreboard_opens_with_the_ranking_on_a_phone(visit):
    page = visit("board.html", PHONE)
    assert texts(page, ".ranking thead th") == [
        "#",
        "target",
        "looks for",
        "UTS #58",
        "wrong links per 1,000, in documents",
        "should",
    ]
    assert texts(page, ".ranking tbody tr")[1:] == [
        "2 their lib 1 skipped: lacks ip schemes only 87.5% 100 100%",
        "3 greedy schemes only 12.5% 400 0.0%",
    ]
    assert texts(page, ".meanings dt") == ["looks for", "UTS #58", "wrong links", "should", "estimates", "skipped"]


def test_a_cell_counts_failures_and_opens_only_its_own(visit):
    page = visit("board.html")
    assert texts(page, "tr[data-rule=END-SOFT] td") == ["11", "✓", "✓", "11"]
    cell(page, "MAIL-LOCAL", 2).click()
    assert page.url.endswith("#target=greedy&rule=MAIL-LOCAL")
    assert texts(page, "dialog h2, dialog h3 a") == ["greedy: MAIL-LOCAL", "links/mail"]
    assert len(texts(page, "dialog .actual")) == 1 and not texts(page, "dialog .by")


def test_a_target_opens_its_causes_and_a_folders_command_reruns_there(site, visit):
    page = visit("board.html")
    page.get_by_role("link", name="their lib").click()
    page.locator("dialog summary").click()
    assert b"FAILED links/mail" in rerun(site, copied(case(page, "mail"), "command")).stdout
    page.get_by_role("link", name="links/mail").click()
    page.go_back()
    page.locator("dialog details[open] article").wait_for()


def test_a_case_shows_who_else_fails_it(visit):
    page = visit("board.html#target=greedy&case=links/mail")
    page.get_by_role("link", name="2 of 3 targets").click()
    assert texts(page, "dialog dd.by") == ["their lib, greedy"]
    assert "passes this case" in visit("board.html#target=reference&case=links/mail").inner_text("dialog")
    assert "nothing for gone, END-SOFT" in visit("board.html#target=gone&rule=END-SOFT").inner_text("dialog")


def test_back_closes_a_panel_and_closing_leaves_no_steps_behind(visit):
    page = visit("board.html#level=must")
    cell(page, "END-SOFT", 2).click()
    page.go_back()
    wait_until_closed(page)
    page.go_forward()
    page.get_by_role("link", name="links/two").click()
    page.reload()
    assert texts(page, "dialog h2") == ["greedy: links/two"]
    page.get_by_role("button", name="Close").click()
    wait_until_closed(page)
    assert page.url.endswith("#level=must")
    page.go_back()
    assert page.url == "about:blank"


def test_a_panel_that_an_address_opened_closes_onto_its_cell(visit):
    page = visit("board.html#target=greedy&case=links/two")
    page.keyboard.press("Escape")
    wait_until_closed(page)
    assert page.evaluate("document.activeElement.hash") == "#target=greedy&rule=END-SOFT"


def test_a_click_on_the_backdrop_closes_the_panel_and_opens_no_other(visit):
    page = visit("board.html")
    cell(page, "END-SOFT", 2).click()
    beneath = page.locator("tr[data-rule=END-HARD]:visible th a").bounding_box()
    page.mouse.click(beneath["x"] + 4, beneath["y"] + 4)
    wait_until_closed(page)
    assert "rule=" not in page.url


def test_the_keyboard_reaches_a_cell_in_a_few_keys_and_the_focus_follows_the_panel(visit):
    page = visit("board.html")
    for key in ["Tab", "Tab", "Tab", "Tab", "ArrowDown", "ArrowDown", "End", "Enter"]:
        page.keyboard.press(key)
    assert texts(page, "dialog:modal h2") == ["greedy: END-SOFT"]
    page.keyboard.press("Tab")
    assert page.evaluate("document.activeElement.closest('dialog article').dataset.case") == "links/two"
    page.keyboard.press("Escape")
    wait_until_closed(page)
    assert page.evaluate("document.activeElement.hash") == "#target=greedy&rule=END-SOFT"


def test_the_level_and_the_order_outlive_a_reload(visit):
    page = visit("board.html")
    page.get_by_label("Level").select_option("should")
    page.get_by_role("button", name="UTS #58").click()
    page.reload()
    assert texts(page, ".matrix tbody th") == ["all rules", "SCHEME"] and texts(page, "[aria-sort]") == ["UTS #58"]


def test_a_reader_chooses_the_text_and_the_language_and_the_numbers_follow(visit):
    def rows():
        return [" ".join(row.split()[:2]) for row in texts(page, ".ranking tbody tr")]

    page = visit("choice.html")
    assert rows() == ["1 dotted", "2 strict", "3 modest"] and "in chat" in texts(page, ".order")[0]
    assert texts(page, "td.of-false") == ["50", "0", "0"]
    page.get_by_label("Rank for").select_option("documents")
    assert rows() == ["1 strict", "2 modest", "3 dotted"] and texts(page, "td.of-false") == ["0", "0", "2,000"]
    page.get_by_label("Language").select_option("Python")
    page.reload()
    assert rows() == ["1 strict", "2 dotted"]
    page.get_by_role("button", name="wrong links").click()
    assert rows() == ["1 dotted", "2 strict"]
    assert texts(page, ".order") == ["Best first, by wrong links, in documents. Only Python."]
    page.get_by_role("button", name="wrong links").click()
    assert rows() == ["1 strict", "2 dotted"]


def test_what_to_fix_first_follows_the_kind_of_text(site, visit):
    site.write("both.py", "import re\nfind_links = re.compile(r'https://\\S+|\\d[.]\\d').findall")
    site.linkproof("compare", "both", "--suite", "weighed.yaml", "--html", "kinds.html")
    firsts = []
    for kind in ("chat", "documents"):
        firsts += texts(visit(f"kinds.html#text={kind}"), "td.first-cause")
        assert texts(visit(f"kinds.html#text={kind}&target=both"), "dialog .title")[0] == firsts[-1]
    assert ["false" in title for title in firsts] == [False, True]


def test_the_plot_marks_the_unbeaten_and_no_labels_overlap(site, visit):
    twins = [f"--regex=https://\\S+|q{{{number}}}z" for number in range(9, 21)]
    site.linkproof("compare", "dotted", "strict", "modest", *twins, "--suite", "weighed.yaml", "--html", "plot.html")
    page = visit("plot.html", PHONE)
    labels = page.locator(".plot:visible .dot text").all()
    beaten = page.locator(".plot:visible .dot:not(.unbeaten) text").all_text_contents()
    assert len(labels) == 15 and beaten == ["modest"]
    boxes = [label.evaluate("one => { const {x, y, width} = one.getBBox(); return [x, y, width] }") for label in labels]
    for (x, y, width), (other_x, other_y, other_width) in combinations(boxes, 2):
        assert abs(y - other_y) >= 11 or x + width <= other_x or other_x + other_width <= x


def test_a_lack_that_leads_the_ranking_leads_the_panel_and_a_skip_is_no_pass(visit):
    page = visit("choice.html")
    assert texts(page, "td.first-cause")[2] == "lacks bare-host"
    page.get_by_role("link", name="modest").click()
    assert texts(page, "dialog .title")[0] == "lacks bare-host"
    assert "skips this case" in visit("choice.html#target=modest&case=links/bare").inner_text("dialog")


def test_the_level_narrows_a_panel_and_the_totals(visit):
    page = visit("board.html#level=should")
    assert texts(page, ".total td") == ["1", "0", "0", "1"]
    page.get_by_role("link", name="greedy").click()
    assert texts(page, "dialog h3") == ["Fix first: 1 cause of 1 case at the level should"]
    page.locator("dialog summary").click()
    case(page, "wide").wait_for()
    assert texts(page, "dialog article h3 a") == ["links/wide"]


@pytest.mark.parametrize("address", ["run.html#case=links/mail", "board.html#target=greedy&case=links/mail"])
def test_a_case_gives_its_id_and_says_where_to_run_its_command(visit, address):
    article = case(visit(address), "mail")
    assert copied(article, "ID") == "links/mail" and "in the folder where this page was made" in article.inner_text()


# Both


def test_both_are_readable_without_script(site, browser):
    page = browser.new_page(java_script_enabled=False)
    page.goto((site.path / "run.html").as_uri() + "#case=links/dot7")
    assert "-k links/dot7" in case(page, "dot7").inner_text() and not texts(page, "form, button")
    page.goto((site.path / "board.html").as_uri())
    cell(page, "END-SOFT", 2).click()
    assert texts(case(page, "two"), "dd.by, .wrong") == ["greedy", "https://b.com."]
    page.get_by_role("link", name="greedy").click()
    assert "keeps a final" in texts(page, "#failures li")[0]
    page.close()


OPENED = [
    "run.html#q=w",
    "gated.html#q=dot",
    "diff.html#q=a",
    "board.html",
    "choice.html",
    "board.html#target=greedy&rule=SCHEME",
]


def test_nothing_but_a_wide_table_scrolls_sideways_on_a_phone(visit):
    spills = "one => one.scrollWidth > one.clientWidth"
    for address in OPENED:
        page = visit(address, PHONE)
        assert not any(one.evaluate(spills) for one in page.locator("html, #panel").all()), address


CONTRASTS = """() => {
    const rgb = (colour) => colour.match(/[\\d.]+/g).map(Number);
    const light = (colour) => [0.2126, 0.7152, 0.0722].reduce((sum, weight, index) => {
        const value = colour[index] / 255;
        return sum + weight * (value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4);
    }, 0.05);
    const behind = (one) => {
        const colour = rgb(getComputedStyle(one).backgroundColor);
        return colour[3] === 0 ? behind(one.parentElement) : colour;
    };
    return [...document.querySelectorAll("body *")]
        .filter((one) => [...one.childNodes].some((node) => node.nodeType === 3 && node.data.trim()))
        .map((one) => {
            const [ink, page] = [light(rgb(getComputedStyle(one).color)), light(behind(one))];
            return [Math.max(ink / page, page / ink), page, one.outerHTML.slice(0, 80)];
        });
}"""


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_all_text_has_a_contrast_of_4_5(visit, scheme):
    for address in ("run.html#q=none", "gated.html", "diff.html", "board.html#rule=END-SOFT"):
        contrasts = visit(address, scheme=scheme).evaluate(CONTRASTS)
        assert min(contrasts)[0] >= 4.5, (address, min(contrasts))
        assert (contrasts[0][1] < 0.5) == (scheme == "dark")


def test_the_policy_lets_no_other_script_run(site, browser):
    forged = site.read("run.html").replace("</body>", "<script>document.title = 'ran'</script></body>")
    page = browser.new_page()
    page.goto((site.path / site.write("forged.html", forged.encode())).as_uri())
    assert page.title() == "linkproof: greedy" and page.get_by_label("Text").is_visible()
    page.close()

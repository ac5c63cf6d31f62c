"""Small extractors, each one flaw away from `good`. Tests copy this file into their project."""

import html
import os
import re
import signal
import sys
import time
from pathlib import Path

_LINK = re.compile(r"https?://[!#-;=?-~]*[\w/]", re.ASCII)


def good(text):
    return list(_LINK.finditer(text))


def keeps_stop(text):
    return re.findall(rf"{_LINK.pattern}\.?", text, re.ASCII)


def two_flaws(text):
    return [link for link in keeps_stop(text) if not re.search(r":\d", link)]


def only_in_brackets(text):
    return re.findall(rf"(?<=\(){_LINK.pattern}", text)


def nothing(text):
    return []


def raises(text):
    if "BOOM" in text:
        raise ValueError(f"cannot read {text[:20]!r}")
    return good(text)


def dies(text):
    return os._exit(3) if "BOOM" in text else good(text)


def hangs(text):
    return time.sleep(60) if "BOOM" in text else good(text)


def raises_on_two_lines(text):
    return 1 / 0 if "ONE" in text and "TWO" in text else good(text)


def interrupts(text):
    """Act as a user who presses Ctrl-C once the target has reached this word and the other has caught up."""
    if "BOOM" in text:
        time.sleep(0.5)
        os.kill(os.getppid(), signal.SIGINT)
        time.sleep(60)
    return keeps_stop(text)


def edits_meanwhile(text):
    if "EDIT" in text:
        with Path("r.yaml").open("a") as file:
            file.write("# Written during the run.\n")
    return keeps_stop(text)


def as_html(text, href=lambda link: link):
    parts = re.split(f"({_LINK.pattern})", text)
    anchors = (f'<a href="{html.escape(href(part))}">{html.escape(part)}</a>' for part in parts)
    return "".join(anchor if index % 2 else html.escape(parts[index]) for index, anchor in enumerate(anchors))


def as_html_with_no_scheme(text):
    return as_html(text, lambda link: link.partition("://")[2])


def words(page):
    return re.findall(r"\w+(?:-\w+)*", re.sub("<[^>]*>", " ", page).lower())


def words_split_at_hyphens(page):
    return [part for word in words(page) for part in word.split("-")]


_BARE = re.compile(r"https?://[!#-;=?-~]*[\w/]|www\.[\w.]*\w", re.ASCII)


def with_urls(text, url=lambda link: link if "://" in link else f"https://{link}"):
    return [{"start": link.start(), "end": link.end(), "url": url(link[0])} for link in _BARE.finditer(text)]


def with_no_urls(text):
    return with_urls(text, lambda link: None)


def with_some_urls(text):
    return with_urls(text, lambda link: link if "://" in link else None)


def with_http_urls(text):
    return with_urls(text, lambda link: link if "://" in link else f"http://{link}")


def with_wrong_urls(text):
    return with_urls(text, lambda link: link.partition("?")[0] if "://" in link else f"https://{link}")


def backwards(text):
    return good(text)[::-1]


def strings_backwards(text):
    return [link[0] for link in backwards(text)]


def hangs_on_long_text(text):
    return time.sleep(60) if len(text) > 20_000 else good(text)


def leaves_anchors_open(text):
    return re.sub(r"(\?[^<>]*)</a>", r"\1", as_html(text))


def links_elsewhere(text):
    """For a link with a query, give an anchor that shows nothing of the input, and drop the text around it."""
    return '<a href="https://other.example/">elsewhere</a> Rewritten.' if "?" in text else as_html(text)


_earlier = []


def quotes_everything(text):
    """Fail on a `$`, and tell all that was ever read."""
    _earlier.append(text)
    if "$" in text:
        print(*_earlier, file=sys.stderr)
        raise ValueError(f"cannot read {text} after {_earlier[0]}")
    return keeps_stop(text)


def misses_one_host(text):
    return [link for link in good(text) if "intranet" not in link[0]]


def bare_hosts(text):
    return re.findall(r"(?<!\S)\w+\.\S+", text)


def misses_ports(text):
    return [link for link in good(text) if not re.search(r":\d", link[0])]


def lower_case(text):
    return [link[0].lower() for link in good(text)]


def lower_case_twin(text):
    return lower_case(text)


def with_decoded_urls(text):
    return [{**link, "url": link["url"].replace("%41", "A").replace("%5A", "Z")} for link in with_urls(text)]


def with_urls_backwards(text):
    return with_urls(text)[::-1]


def raises_on_a_query(text):
    return 1 / 0 if "?" in text else good(text)


def words_as_written(page):
    return re.findall(r"\w+(?:-\w+)*", re.sub("<[^>]*>", " ", page))


def knows_two_tlds(text):
    return list(re.finditer(r"https://[\w./]*\w|\b\w+\.(?:com|green)\b", text))

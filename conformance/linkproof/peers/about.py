"""What the scoreboard tells of each library: its language, and how we set it up."""

import json
import shlex

from msgspec import Struct

from linkproof.peers import NODE_WORKER, peer_path


class About(Struct, frozen=True, rename="kebab", forbid_unknown_fields=True):
    """A library's description. A folder that `compare` is given may have one in its about.toml."""

    language: str = ""
    setup: str = ""
    # If the setup finds other links than the library's defaults do, these settings name a target that has the defaults.
    as_installed: dict[str, str] = {}


def _python(setup: str, as_installed: str = "", **settings: str) -> About:
    target = {"target": f"{peer_path(as_installed)}:as_installed", **settings} if as_installed else {}
    return About("Python", setup, target)


def _node(setup: str, as_installed: str = "") -> About:
    config = {"package": as_installed, "isBuiltIn": True, "hasDefaults": True}
    command = shlex.join(["node", str(NODE_WORKER), json.dumps(config)])
    return About("JavaScript", setup, {"adapter": command} if as_installed else {})


_SCHEMES = "ftps, sftp, ws and wss"

ABOUT = {
    "reference": _python("linkref, as installed."),
    "urlextract": _python("Addresses are on, and the limit on links is off.", "urlextract"),
    "linkify-it-py": _python(f"It has the full TLD list, `fuzzy_ip`, and {_SCHEMES}.", "linkify-it-py"),
    "twitter-text-parser": _python("As installed."),
    "django": _python("`urlize`, as installed."),
    "turbohtml": _python(f"`LinkDetector`, with {_SCHEMES}.", "turbohtml"),
    "bleach": _python(
        f"It has `parse_email`, the full TLD list, and {_SCHEMES}.", "bleach", returns="html", takes="html"
    ),
    "mkdocs": _python("Its HTML parser and the Python lunr, with no stemming or stop words."),
    "linkify-it": _node(f"It has `fuzzyLink`, `fuzzyIP`, `urlAuth`, the full TLD list, and {_SCHEMES}.", "linkify-it"),
    "linkifyjs": _node(f"It has {_SCHEMES} as custom protocols.", "linkifyjs"),
    "autolinker": _node("Phone numbers are off, and the input is read as plain text.", "autolinker"),
    "twitter-text": _node("As installed."),
    "anchorme": _node("`list`, with the input read as plain text."),
    "beautifulsoup4": _python('`get_text(" ")`, with `html.parser`.'),
    "html2text": _python("Markdown's decoration is off, and `alt` is on."),
    "cheerio": _node("`load(page).text()`."),
    "cmark-gfm": About("C", "It has `--extension autolink`, and reads the input as Markdown."),
}

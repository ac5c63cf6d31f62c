"""What a report tells of each library: its language, and the call and settings that are judged."""

from msgspec import Struct


class About(Struct, frozen=True, rename="kebab", forbid_unknown_fields=True):
    """A library's description. A folder that `compare` is given may have one in its about.toml."""

    language: str = ""
    setup: str = ""
    as_installed: dict[str, str] = {}  # Not read. Files that were written for 0.3.0 may have it.


def with_setup(name: str, setup: str) -> str:
    return f"{name}, as {setup}" if setup else name


_SCHEMES = "ftps, sftp, ws and wss"

# A name has an entry with `+all` only if there is something to turn on.
ABOUT = {
    "reference": About("Python", "`linkref`"),
    "one-line-regex": About("Python", "a pattern for a scheme, `www.`, an address, or a host under com, org or net"),
    "anchorme": About("JavaScript", "`anchorme.list(text)`"),
    "anchorme+all": About("JavaScript", "`anchorme.list(text, false)`, which also looks inside tags"),
    "autolinker": About("JavaScript", "`Autolinker.link(html)`"),
    "autolinker+all": About("JavaScript", "`parseText(text)`, without phone numbers"),
    "bleach": About("Python", "`bleach.linkify(html)`"),
    "bleach+all": About("Python", f"`Linker` with `parse_email`, all TLDs, {_SCHEMES}"),
    "cmark-gfm": About("C", "`cmark-gfm --extension autolink`"),
    "django": About("Python", "`urlize(text)`"),
    "linkify-it": About("JavaScript", "`new LinkifyIt().match(text)`"),
    "linkify-it+all": About("JavaScript", f"`match` with `fuzzyLink`, `fuzzyIP`, `urlAuth`, all TLDs, {_SCHEMES}"),
    "linkify-it-py": About("Python", "`LinkifyIt().match(text)`"),
    "linkify-it-py+all": About("Python", f"`match` with `fuzzy_ip`, all TLDs, {_SCHEMES}"),
    "linkifyjs": About("JavaScript", "`linkify.find(text)`"),
    "linkifyjs+all": About("JavaScript", f"`find` with {_SCHEMES}"),
    "turbohtml": About("Python", "`LinkDetector().find(text)`"),
    "turbohtml+all": About("Python", f"`LinkDetector` with {_SCHEMES}"),
    "twitter-text": About("JavaScript", "`extractUrlsWithIndices(text)`"),
    "twitter-text-parser": About("Python", "`extract_urls_with_indices(text)`"),
    "urlextract": About("Python", "`URLExtract().find_urls(text)`"),
    "urlextract+all": About("Python", "`find_urls` with `extract_email` and no `limit`"),
    "beautifulsoup4": About("Python", "`get_text()`, with `html.parser`"),
    "beautifulsoup4+all": About("Python", '`get_text(" ")`, with `html.parser`'),
    "cheerio": About("JavaScript", "`load(page).text()`"),
    "html2text": About("Python", "`html2text(page)`"),
    "html2text+all": About("Python", "`HTML2Text` with `alt` text, and without Markdown's decoration"),
    "mkdocs": About("Python", "its HTML parser and the Python lunr, before stemming and stop words"),
}

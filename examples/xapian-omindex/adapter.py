"""A linkproof adapter for Xapian's omindex: it indexes each page, and reads the terms back by their positions."""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

import xapian

TITLE_PREFIX = "S"
GREETING = {
    "name": "xapian-omindex",
    "version": xapian.version_string(),
    "ops": ["words"],
    "options": [],
    "without": ["alt-text", "cjk"],  # Its CJK n-grams are off by default.
}


def find_words(page: str) -> list[str]:
    with tempfile.TemporaryDirectory() as folder:
        site, database = Path(folder, "site"), str(Path(folder, "database"))
        site.mkdir()
        (site / "page.html").write_bytes(page.encode("utf-8-sig"))  # With no mark, omindex assumes ISO 8859-1.
        command = ["omindex", "--db", database, "--url", "/", "--stemmer", "none", "--empty-docs", "index", site]
        subprocess.run(command, check=True, stdout=sys.stderr)
        document = xapian.Database(database).get_document(1)
        terms = [(position, entry.term.decode()) for entry in document.termlist() for position in entry.positer]
    words = (term.removeprefix(TITLE_PREFIX) for _, term in sorted(terms))
    return [word for word in words if not "A" <= word[0] <= "Z"]  # Other prefixes mark the file's name and the like.


for line in sys.stdin.buffer:
    request = json.loads(line)
    reply = GREETING if "linkproof" in request else {"id": request["id"], "result": find_words(request["input"])}
    print(json.dumps(reply), flush=True)

"""MkDocs's indexer as with `prebuild_index: python`: its HTML parser, then lunr's tokenizer and trimmer.

Stemming and stop words come after the words are separated, so they are left out.
"""

from lunr.tokenizer import Tokenizer
from lunr.trimmer import trimmer
from mkdocs.contrib.search.search_index import ContentParser

LINKPROOF = {"without": ["attributes", "cjk", "joiners"]}


def find_words(source: str) -> list[str]:
    parser = ContentParser()
    parser.feed(source)
    parser.close()
    # MkDocs's SearchIndex turns no-break spaces into spaces before lunr sees the text.
    words = (str(trimmer(token)) for token in Tokenizer(parser.stripped_html.replace("\u00a0", " ")))
    return [word for word in words if any(map(str.isalnum, word))]

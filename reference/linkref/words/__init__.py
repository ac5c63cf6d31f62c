"""Turn markup into text with a source map, split the text into words, and search those."""

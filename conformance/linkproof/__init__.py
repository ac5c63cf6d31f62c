"""linkproof checks any link extractor or HTML word separator. It runs one way: suite, target, judge, report."""

from linkref import __version__ as __version__

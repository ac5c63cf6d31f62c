"""linkproof checks any link extractor or HTML word separator. It runs one way: suite, target, judge, report."""

__version__ = "0.4.0"  # It is linkref's too, which pytest's plugin must not wait to import.

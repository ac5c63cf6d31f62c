"""Check any link extractor or HTML word separator. The flow is one way: suite, target, judge, report."""

__version__ = "0.2.0"

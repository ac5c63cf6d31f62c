"""A Result against a baseline, and the baseline's file."""

"""A Result against a baseline, and reads and writes the baseline's file."""

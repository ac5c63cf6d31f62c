"""Comparison of an answer with the expected one: whether it is right, and where it differs."""

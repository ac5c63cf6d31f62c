"""Targets on the user's own text, as a stream: where two differ, and which answers are worth recording."""

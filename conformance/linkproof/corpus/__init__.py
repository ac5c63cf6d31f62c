"""Run targets on the user's own text, as a stream. Read its modules in this order.

both     asking (a batch gives answers), masking and filler (what may be shown), pools, shapes, vectors, origins
diff     places (a mismatch and its text), tally (counts), examples (masked verdicts), diffing (causes)
record   sampling (which snippets to keep), recording (what changes in the file)
"""

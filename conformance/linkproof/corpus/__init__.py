"""Run targets on the user's own text, as a stream. Read its modules in this order.

both     asking (a batch gives answers), placing, masking and filler (what may be shown), pools
diff     differences (two answers give disagreements), tally (counts), examples, diagnosing, diffing (causes)
record   shapes, sampling (which snippets to keep), vectors, origins, recording (what changes in the file)
"""

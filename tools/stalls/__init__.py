"""Run `growth` on extractors that are known to be slow or sound, and fail if it judges one wrongly.

usage: PYTHONPATH=tools python -m stalls [NAME…]

Each slow extractor has a *witness*, a family on which it stalls. The witness is timed first, to show that the stall is
real. The search is then run without it, and stops at the first stall that it finds.
"""

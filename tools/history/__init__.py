"""Measure how many of the bugs that real libraries shipped, and later fixed, the suite catches.

usage: PYTHONPATH=tools python -m history [--work FOLDER] [LIBRARY…]

fixes.yaml lists the fixes. Both releases of each are installed from PyPI or npm, and must answer its `example`
differently; otherwise the bug does not show in them, and it is not counted.

- A wrong answer is caught if a case, or one line of a packed case, fits the pattern `shows`, is wrong in the release
  before the fix, and gets another answer from the release with it. A baseline of either is then red on the other.
- Slow input is caught if `growth` finds a family that fits `shows` in the release before, and that family is linear
  or three times as fast with the fix.
"""

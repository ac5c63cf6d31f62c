"""Find links in text.

To follow the `uts58` profile, read scan.py beside "The scan" in docs/spec.md. It calls on these:

    anchors.py    finds the next place at which a link may be
    hosts.py      finds where a host starts and ends
    authority.py  tells a host from credentials
    validate.py   says whether a host is valid
    terminate.py  finds where a link ends, which is the algorithm of UTS #58

The heuristics of the `prose` profile are in prose/. The scan reaches them only through the hooks of hooks.py, which do
nothing under `uts58`.
"""

"""Find out why a target fails, by asking it again.

A failure has *suspects*: traits of its input, such as a port or a final `)`, each with the edit that undoes it.

    See (https://quillmere.org:8080) now     the target misses this link
    https://example.com:8080)                it still does, once all else is undone
    https://example.com:8080                 with the `)` undone too it is right, so that is the culprit
    See (https://quillmere.org:8080 now      and the same edit cures the original, so no other bug was met on the way

The second and third lines are the proof. The right answer to each new input comes from an oracle: linkref, or the other
target of a comparison. Dropping the port cures the short input as well, so the port is a condition, and the title is
"misses links with a port directly before `)`".

    traits.py                             what a suspect is, and how characters are named
    link_suspects.py, context_suspects.py  the suspects in a link, and around it
    page_suspects.py                      the suspects in a page or a query
    experiments.py                        one question to the target and the oracle, within a budget
    investigation.py                      the steps above for one failure, with simplifying.py and concluding.py
    offsets.py                            one experiment for targets that count offsets in their own way
    proving.py                            all failures of a run, most of which share a culprit with an earlier one
    titles.py                             diagnoses in words
"""

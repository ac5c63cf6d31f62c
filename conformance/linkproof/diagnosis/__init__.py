"""Find out why a target fails, by asking it again.

A failure has *suspects*: traits of its input, such as a port or a final `)`, each with the edit that undoes it.

    See (https://quillmere.org/docs) now     the target misses this link
    https://example.com/a)                   it still does, once all else is undone
    https://example.com/a                    with the `)` undone too it is right, so that is the *culprit*

The last two lines are the *proof*. The right answer to each new input comes from an oracle: linkref, or the other
target of a comparison. The path could not be undone, so it is a *condition*. The culprit is then tried on ordinary
links, to learn its *reach*. All this is one failure's *blame*. The failures that are blamed alike are one *cause*, here
with the title "misses links directly before `)`, if they have a path".

    kinds.py          the table of traits: how each kind is found, and how it is worded
    *_suspects.py     the functions in that table, for a link, its context and a page
    failure.py        what a wrong answer shows by itself
    experiments.py    one question to the target and the oracle, within a budget
    investigation.py  the steps above for one failure, with simplifying.py and generalising.py
    reach.py          the forms of links, and the words for a set of them
    offsets.py        one experiment for targets that count offsets in their own way
    proving.py        all failures of a run, most of which share a culprit with an earlier one
    causes.py         blames into causes, with titles.py and notes.py
"""

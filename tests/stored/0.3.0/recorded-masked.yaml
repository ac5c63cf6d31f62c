# The cases with a `sum` are from `linkproof record`. Their answers are recorded, not judged: some may be wrong.
# A `masked` case has filler for its words. Any other holds pieces of your own text: read it before you share it.
# Recording again keeps your comments, and each case that you add or edit. To drop a case for good, delete it
# and leave its ID in a comment.
---
op: links
cases:
  - id: recorded.82e06b4d67  # sum fe3d65, masked
    why: "Recorded from letters/ann.txt:3."
    marked: {prose: " ⸠https://zzzzz.rogers/zzzzzz⸡, "}
  - id: recorded.cd7914ef5e  # sum 98bf36, masked
    why: "Recorded from letters/ann.txt:3."
    marked: {prose: " (⸠https://www.zzzzzzz.net/zzzzz⸡)."}
  - id: recorded.cae81de4af  # sum 81f8c2, masked
    why: "Recorded from letters/ann.txt:4."
    marked: {prose: " \"⸠https://zzz.green\"⸡."}
  - id: recorded.7a63d63be6  # sum 0126ac, masked
    why: "Recorded from letters/bob.txt:1."
    marked: {prose: " <⸠https://zzzzzzz.com/zzzzzzz?zzz=1#zzz⸡>."}

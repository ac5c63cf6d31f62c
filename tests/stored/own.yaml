version: 1
op: links
cases:
  - id: mine.stop
    rule: END-SOFT
    why: The full stop belongs to the sentence.
    marked: "See ⸠https://example.com/a⸡."
  - id: mine.opener
    rule: END-OPEN
    needs: [bare-host]
    marked: {uts58: "⸠example.com/a(⸡", prose: ["⸠example.com/a⸡(", "⸠example.com⸡/a("]}
  - id: name
    rule: BARE-NAME
    input: self.id
    spans: []
---
op: words
cases:
  - id: mine.break
    rule: WORD-BREAK
    marked: "⸠North⸡<br>⸠south⸡"
    words: [north, south]
  - id: mine.no-rule
    input: one two
    words: [one, two]

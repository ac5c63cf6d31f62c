---
op: escape
cases:
  - id: fuzz.fc4ca4eb1e
    why: "Breaks the property: an escaped URL is found whole, and means the same. The uts58 walk does not find all of the escaped URL. The property gives no answer to save, so this one is linkref's: check it against the rules."
    input: "https://example.com/%22"
    output: {prose: "https://example.com/%22"}
---
op: links
cases:
  - id: fuzz.49b317b86c
    why: "Breaks the property: a planted link is found. The link is not found whole, or not alone."
    needs: [idn, more-schemes]
    marked: {prose: "⸠ftp://bücher.de⸡ "}
  - id: fuzz.ff050beef6
    rule: END-SOFT
    why: "Breaks the property: trailing Soft characters change nothing. The link is not found whole, or not alone."
    needs: [email, idn]
    marked: {prose: "⸠a@bücher.de⸡\""}
  - id: fuzz.4e24dea20d
    rule: END-CLOSE
    why: "Breaks the property: wrapping brackets change nothing. The link is not found whole, or not alone."
    marked: {prose: "[⸠https://example.com⸡]"}
---
op: search
cases:
  - id: fuzz.5061903016
    why: "Breaks the property: a search for a planted word hits it. A search for a word of the page does not hit all of it. The property gives no answer to save, so this one is linkref's: check it against the rules."
    query: "aaaa"
    marked: {html: "<p>⸠aaa&shy;a⸡ </p>"}
---
op: shrink
cases:
  - id: fuzz.b0da93856d
    rule: END-SOFT
    why: "Breaks the property: trailing Soft characters change nothing. The link is not found whole, or not alone."
    marked: {prose: "⸠https://example.com/a⸡\""}
---
op: words
cases:
  - id: fuzz.9921a688f8
    rule: WORD-SHY
    why: "Breaks the property: soft hyphens change no word. These are not the page's words."
    marked: {html: "<p>⸠aaa&shy;a⸡ </p>"}
    words: {html: ["aaaa"]}
  - id: fuzz.c2f3f6df6b
    rule: WORD-BREAK
    why: "Breaks the property: inline tags change no word. These are not the page's words."
    marked: {html: "<p>⸠aaa<b></b>a⸡ </p>"}
    words: {html: ["aaaa"]}

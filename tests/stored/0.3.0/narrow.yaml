op: links
cases:
  - {id: plain, marked: "⸠https://example.com/a⸡"}
  - {id: reserved, marked: "⸠https://example.com/a;b=c⸡"}
  - {id: address, needs: [email], marked: "⸠ann@example.com⸡"}
---
op: links
family: narrow
cases:
  - {id: lines, marked: "⸠https://example.com/a-⸡\n⸠https://example.com/?a=b,c⸡"}

"""An adapter that declares no options, and reads one."""

import json
import sys

from mylib import LINK

for request in map(json.loads, sys.stdin):
    if "linkproof" in request:
        reply = {"name": "adapter", "without": ["email", "html"]}
    else:
        text = request["input"]
        for stop in request["options"].get("stop", ""):
            text = text.replace(stop, " ")
        reply = {"id": request["id"], "result": [link.span() for link in LINK.finditer(text)]}
    print(json.dumps(reply), flush=True)

// A linkproof adapter for xurls. Put your extractor in place of finder.
package main

import (
	"encoding/json"
	"os"

	"mvdan.cc/xurls/v2"
)

var version string // Set by build.sh.

type request struct {
	Linkproof int
	ID        int
	Input     string
}

func main() {
	finder := xurls.Relaxed()
	requests, replies := json.NewDecoder(os.Stdin), json.NewEncoder(os.Stdout)
	for {
		var r request
		if requests.Decode(&r) != nil {
			return
		}
		if r.Linkproof != 0 {
			replies.Encode(map[string]any{"name": "xurls", "version": version, "offsets": "utf8", "options": []string{}})
		} else {
			replies.Encode(map[string]any{"id": r.ID, "result": finder.FindAllStringIndex(r.Input, -1)})
		}
	}
}

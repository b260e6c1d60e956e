package main

import (
	"fmt"
	"strings"

	"github.com/gophermcp/gopher-mcp/conformance/fake"
	"github.com/gophermcp/gopher-mcp/conformance/lab/internal/corpus"
)

func furnishHole(hole *fake.Server) {
	hole.Serve("/", corpus.Item(hole, 'i', "Notes from the tide pools", "")+
		corpus.Item(hole, '0', "2026-03-20 The lowest tide of the year", "/low-tide.txt")+
		corpus.Item(hole, '0', "2026-01-11 A crab moves house", "/crab.txt")+
		corpus.Terminator)
	hole.Serve("/low-tide.txt", "The sea went out so far that the kelp lay flat.\r\n.\r\n")
	hole.Serve("/crab.txt", "It tried three shells and went back to the first.\r\n.\r\n")
}

func furnishCapsule(capsule *fake.Server) {
	page := func(path string, lines ...string) {
		capsule.Serve(path, corpus.GemtextHeader+strings.Join(lines, "\n")+"\n")
	}
	page("/",
		"# The lighthouse",
		"=> /manual The keeper's manual",
		"=> /log/ The log",
		"=> /cellar/ The cellar")
	page("/log/",
		"# Lighthouse log",
		"=> fog.gmi 2026-02-14 Three days of fog",
		"=> lens.gmi 2025-12-02 Polishing the lens")
	page("/log/fog.gmi", "# Three days of fog", "The foghorn ran all night, and the gulls did not mind.")
	page("/log/lens.gmi", "# Polishing the lens", "It took six cloths and most of a morning.")
	page("/cellar/", "# The cellar", "The spare foghorn is kept here.")

	capsule.Serve("/robots.txt", "20 text/plain\r\nUser-agent: *\nDisallow: /cellar/\n")
	capsule.Serve("/manual", "31 /manual.txt\r\n")
	capsule.Serve("/manual.txt", "20 text/plain\r\n"+manual())
}

// manual is a long text that ends in one rule worth finding, which a line break cuts in two.
func manual() string {
	var text strings.Builder
	text.WriteString("The keeper's manual\n\n")
	for night := 1; night <= 365; night++ {
		fmt.Fprintf(&text, "Night %d. Light the lamp at dusk, and put it out at dawn.\n", night)
	}
	return text.String() + `
Bad weather

In a gale, bar the seaward door and bring the boat up the slip. In frost,
wipe the panes with spirit every hour. When the far buoy is lost, sound the
foghorn twice a minute.
`
}

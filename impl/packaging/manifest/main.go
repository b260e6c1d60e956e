// Command manifest prints the manifest.json of an MCP bundle, or the server.json for the MCP registry.
package main

import (
	"encoding/json"
	"flag"
	"log"
	"os"
)

const (
	name        = "gopher-mcp"
	title       = "Gopher and Gemini"
	description = "Read, search and follow the small internet: Gopher, Gemini, Spartan, Nex and Finger."
)

func main() {
	version := flag.String("version", "", "the release's version, without a v")
	goos := flag.String("os", "", "for a bundle: the binary's GOOS")
	entryPoint := flag.String("entry-point", "", "for a bundle: the binary's name in it")
	checksums := flag.String("checksums", "", "for the registry: the release's checksums.txt")
	flag.Parse()

	if *checksums != "" {
		printJSON(listingOf(*version, *checksums))
	} else {
		printJSON(bundleOf(*version, *goos, *entryPoint))
	}
}

func printJSON[T any](value T, err error) {
	if err != nil {
		log.Fatal(err)
	}
	out := json.NewEncoder(os.Stdout)
	out.SetIndent("", "  ")
	if err := out.Encode(value); err != nil {
		log.Fatal(err)
	}
}

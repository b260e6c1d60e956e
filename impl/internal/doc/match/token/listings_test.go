package token

import (
	"strings"
	"testing"

	"github.com/gophermcp/gopher-mcp/impl/internal/doc"
	"github.com/gophermcp/gopher-mcp/impl/internal/doc/doctest"
)

func TestListingsAreTheLinksToTheSameServer(t *testing.T) {
	lines := []struct {
		text      string
		isListing bool
	}{
		{"Prose", false},
		{"=> gemini://home.example/a A", true},
		{"=> gemini://home.example/log/b B", true},
		{"x", false},
		{"=> gemini://home.example/ Up", true},
		{"=> gemini://home.example.org/ Another host", false},
		{"=> gemini://home.example:1966/ Another port", false},
		{"=> spartan://home.example/ Another scheme", false},
	}
	var body strings.Builder
	for _, line := range lines {
		body.WriteString(line.text + "\n")
	}
	listings := ListingsOf(doctest.Page(home, body.String()))
	start := 0
	for _, line := range lines {
		last := start + len(line.text) - 1
		if listings.Hold(start) != line.isListing || listings.Hold(last) != line.isListing {
			t.Errorf("%q is on the wrong side of %v", line.text, listings)
		}
		start += len(line.text + "\n")
	}
}

func TestAllOfAFeedIsAListing(t *testing.T) {
	for top, isFeed := range map[string]bool{
		"<feed>":                 true,
		"\n <rss version='2.0'>": true,
		"<rdf:RDF>":              true,
		doc.Fence + "<feed>":     true,
		"<?xml version='1.0'?>\n<!-- " + strings.Repeat("x", 900) + " -->\n<feed>": true,

		"<feedback>":         false,
		"<html><feed>":       false,
		"Atom has a\n<feed>": false,
	} {
		body := top + "\ntea"
		if ListingsOf(doctest.Page(home, body)).Hold(len(body)-1) != isFeed {
			t.Errorf("%.30q is a feed: %t", top, !isFeed)
		}
	}
}

func TestTheMemoryToIndexAPageGrowsWithItsTextAndItsDifferentWords(t *testing.T) {
	page := Columns{Prose: strings.Repeat("p", 1000), Listings: strings.Repeat("l", 100), different: 2}
	if got, want := page.IndexingBytes(), 3*1100+2*300; got != want {
		t.Errorf("got %d, want %d", got, want)
	}
	large := doctest.Page(home, "green tea"+strings.Repeat(" ", smallPageBytes)+"tea")
	if got := OfPage(t.Context(), large, "").different; got != 2 {
		t.Errorf("the page has %d different words, want 2", got)
	}
}

package search

import (
	"cmp"
	"context"
	"strings"

	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/impl/internal/crawl"
	"github.com/gophermcp/gopher-mcp/impl/internal/doc/match"
	"github.com/gophermcp/gopher-mcp/impl/internal/text"
)

const snippetMargin = 100

// finding is a hit or, on a map, just a page.
type finding struct {
	model.Hit
	inTitle bool
}

// examine keeps a page that matches. Its strings are copied, so as not to hold on to the document.
func (s *search) examine(page crawl.Page) {
	document := page.Document
	title := page.Label
	if document != nil {
		title = cmp.Or(document.Title(), page.Label, document.Caption())
	}
	found := finding{Hit: model.Hit{URL: strings.Clone(page.URL), Title: strings.Clone(title)}}
	if s.phrase == nil {
		s.findings = append(s.findings, found)
		return
	}

	found.inTitle = s.phrase.IsIn(title)
	for place := range s.phrase.Matches(context.Background(), document, document.Whole()) {
		if found.Matches == 0 {
			passage := match.Widen(document.Text.String(), place, document.Whole(), snippetMargin)
			words := strings.Fields(document.Text.String()[passage.Start:passage.End])
			found.Snippet = strings.Clone(text.Abridge(strings.Join(words, " "), 6*snippetMargin))
			found.Offset = document.Text.Char(passage.Start)
		}
		found.Matches++
	}
	if found.Matches == 0 && s.phrase.IsIn(document.Title()) { // HTML's is not part of the text
		found.Matches = 1
		found.Snippet = found.Title
	}
	if found.Matches > 0 {
		s.findings = append(s.findings, found)
	}
}

// byRank puts a match in the title first, and then more matches.
func byRank(a, b finding) int {
	switch {
	case a.inTitle == b.inTitle:
		return cmp.Compare(b.Matches, a.Matches)
	case a.inTitle:
		return -1
	}
	return 1
}

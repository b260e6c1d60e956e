package library

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/gophermcp/gopher-mcp/impl/internal/doc"
	"github.com/gophermcp/gopher-mcp/impl/internal/doc/match"
	"github.com/gophermcp/gopher-mcp/impl/internal/text"
)

const (
	passagesRead = 2
	clusterBytes = 240
	snippetBytes = 400
)

// reader scores pages by reading their best passages.
type reader struct {
	*tally
	query  match.Query
	finder *match.Finder
}

func newReader(query match.Query, counts *tally) *reader {
	return &reader{counts, query, query.Finder()}
}

type judgedHit struct {
	Hit
	score float64
}

func (r *reader) judge(t *tx, c candidate) (judgedHit, error) {
	p := r.pages[c.page]
	stored, err := scanPage(t.row(`SELECT `+pageColumns+` FROM pages WHERE id = ?`, p.id))
	if err != nil {
		return judgedHit{}, err
	}
	hit := Hit{URL: stored.URL, Title: stored.Title, Read: stored.Read, Snippet: stored.Title}
	for term, counts := range r.counts {
		if counts[c.page] == 0 {
			hit.Missing = append(hit.Missing, r.query.Terms[term].Text)
		}
	}
	parts := make([]int32, p.passages)
	for i := range parts {
		parts[i] = int32(i + 1)
	}
	slices.SortStableFunc(parts, func(a, b int32) int {
		return cmp.Compare(r.rowWeights[p.firstRow+b], r.rowWeights[p.firstRow+a])
	})
	var closest match.Cluster
	for i, part := range parts {
		if i >= passagesRead {
			hit.Matches += int(r.rowCounts[p.firstRow+part])
			continue
		}
		read, err := t.passage(p.id + int64(part))
		if err != nil {
			return judgedHit{}, err
		}
		occurrences := slices.Collect(r.finder.In(wordsOf(read.text, stored.URL)))
		for _, o := range occurrences {
			if o.Term != match.Wording && o.Start < read.ownBytes {
				hit.Matches++
			}
		}
		if cluster := match.BestCluster(occurrences, r.rarity, clusterBytes); cluster.Weight > closest.Weight {
			closest = cluster
			hit.Snippet, hit.Offset = snippet(read, cluster.Span)
		}
	}
	hit.Matches = max(hit.Matches, 1)
	return judgedHit{hit, float64(c.score) + 0.5*closest.Weight}, nil
}

// snippet returns the sentences around a span on one line, and the character of the page at which they start.
func snippet(p passage, around doc.Span) (string, int) {
	margin := max(0, snippetBytes-(around.End-around.Start)) / 2
	span := match.Widen(p.text, around, doc.Span{End: len(p.text)}, margin)
	line := strings.Join(strings.Fields(p.text[span.Start:span.End]), " ")
	return text.Abridge(line, 2*snippetBytes), p.firstChar + utf8.RuneCountInString(p.text[:span.Start])
}

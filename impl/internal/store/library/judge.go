package library

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/gophermcp/gopher-mcp/impl/internal/doc"
	"github.com/gophermcp/gopher-mcp/impl/internal/doc/match"
	"github.com/gophermcp/gopher-mcp/impl/internal/text"
	"github.com/gophermcp/gopher-mcp/impl/internal/uri"
)

const (
	// passagesRead is how many of a page's best passages are read. Its first is read as well, if it has a term.
	passagesRead = 2
	snippetBytes = 400
)

// judge scores pages by reading them.
type judge struct {
	*tally
	finder  *match.Finder
	weights []float64 // of each clue
}

func newJudge(counts *tally) *judge {
	return &judge{counts, counts.query.Finder(), counts.query.Weights(counts.rarity)}
}

type judgedHit struct {
	Hit
	score float64
}

// evidence is what the title and the passages that were read show.
type evidence struct {
	clues   []sighting
	matches int
	// The best cluster in prose counts for the score. One in links may still be the snippet.
	closest, closestInLinks placedCluster
}

type sighting struct {
	inProse, inLinks int
	earliness        float64 // 1 for the page's first word, and less the later it first comes
}

type placedCluster struct {
	match.Cluster
	in passage
}

func (j *judge) read(t *tx, page int) (judgedHit, error) {
	p := j.pages[page]
	stored, err := scanPage(t.row(`SELECT `+pageColumns+` FROM pages WHERE id = ?`, p.id))
	if err != nil {
		return judgedHit{}, err
	}
	e := &evidence{clues: make([]sighting, len(j.weights))}
	for rank, part := range j.bestPassages(p) {
		if rank >= passagesRead && part > 1 {
			e.matches += int(j.rowCounts[p.firstRow+part])
			continue
		}
		read, err := t.passage(p.id + int64(part))
		if err != nil {
			return judgedHit{}, err
		}
		j.examine(e, read, stored.URL)
	}
	j.examineTitle(e, stored.Title)

	hit := Hit{URL: stored.URL, Title: stored.Title, Read: stored.Read, Matches: max(e.matches, 1)}
	hit.Snippet, hit.Offset = e.snippet()
	hit.Snippet = cmp.Or(hit.Snippet, hit.Title)
	for term, counts := range j.counts {
		if counts[page] == 0 {
			hit.Missing = append(hit.Missing, j.query.Terms[term].Text)
		}
	}
	return judgedHit{hit, j.score(page, e)}, nil
}

// bestPassages returns the numbers of a page's passages that have a term, the best first.
func (j *judge) bestPassages(p scopedPage) (parts []int32) {
	for part := int32(1); part <= p.passages; part++ {
		if j.rowCounts[p.firstRow+part] > 0 {
			parts = append(parts, part)
		}
	}
	slices.SortStableFunc(parts, func(a, b int32) int {
		a += p.firstRow
		b += p.firstRow
		return cmp.Or(cmp.Compare(j.rowWeights[b], j.rowWeights[a]), cmp.Compare(j.rowCounts[b], j.rowCounts[a]))
	})
	return parts
}

func (j *judge) examine(e *evidence, p passage, url string) {
	own := uri.Split(url)
	ownLink := doc.LinkMarker + " " + own.Scheme + ":" + own.Authority + "/"
	var inProse, inLinks []match.Occurrence
	for o := range j.finder.In(wordsOf(p.text, url)) {
		line := p.text[strings.LastIndexByte(p.text[:o.Start], '\n')+1:]
		isLink := strings.HasPrefix(line, ownLink)
		if isLink {
			inLinks = append(inLinks, o)
		} else {
			inProse = append(inProse, o)
		}
		if o.Start >= p.ownBytes {
			continue
		}
		if o.Clue < len(j.query.Terms) {
			e.matches++
		}
		seen := &e.clues[o.Clue]
		if isLink {
			seen.inLinks++
			continue
		}
		seen.inProse++
		if strings.HasPrefix(line, "#") {
			seen.earliness = max(seen.earliness, headingWorth)
		}
		if p.firstChar == 0 {
			seen.earliness = max(seen.earliness, openingWords/float64(openingWords+o.Position))
		}
	}
	e.closest.keepBetter(match.BestCluster(inProse, j.weights, clusterBytes), p)
	e.closestInLinks.keepBetter(match.BestCluster(inLinks, j.weights, clusterBytes), p)
}

// examineTitle lets a title that is not part of the text count as the text's opening.
func (j *judge) examineTitle(e *evidence, title string) {
	for o := range j.finder.In(match.Words(title)) {
		seen := &e.clues[o.Clue]
		seen.inProse = max(seen.inProse, 1)
		seen.earliness = 1
	}
}

func (c *placedCluster) keepBetter(other match.Cluster, in passage) {
	if other.Weight > c.Weight {
		*c = placedCluster{other, in}
	}
}

// snippet returns the sentences around the best cluster on one line, and the character at which they start.
func (e *evidence) snippet() (line string, offset int) {
	best := e.closest
	if e.closestInLinks.Weight > best.Weight {
		best = e.closestInLinks
	}
	all := best.in.text
	margin := max(0, snippetBytes-(best.End-best.Start)) / 2
	span := match.Widen(all, best.Span, doc.Span{End: len(all)}, margin)
	line = strings.Join(strings.Fields(all[span.Start:span.End]), " ")
	return text.Abridge(line, 2*snippetBytes), best.in.firstChar + utf8.RuneCountInString(all[:span.Start])
}

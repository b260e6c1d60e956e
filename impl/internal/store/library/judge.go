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
	// lists marks a page that has one of the terms only in its links to other pages, as an index does.
	lists bool
	// unread are the IDs of the passages that have a term, and that Matches does not count yet.
	unread []int64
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
	related          int // words in prose
	asTyped          bool
	earliness        float64 // 1 for the page's first word, and less the later it first comes
}

func (s sighting) isOnlyInLinks() bool { return s.inLinks > 0 && s.inProse == 0 }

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
	var unread []int64
	for rank, part := range j.bestPassages(p) {
		if rank >= passagesRead && part > 1 {
			unread = append(unread, p.id+int64(part))
			continue
		}
		read, err := t.passage(p.id + int64(part))
		if err != nil {
			return judgedHit{}, err
		}
		j.examine(e, read, stored.URL)
	}
	j.examineTitle(e, stored.Title)

	hit := Hit{URL: stored.URL, Title: stored.Title, Read: stored.Read, Matches: e.matches}
	hit.Snippet, hit.Offset = e.snippet()
	hit.Snippet = cmp.Or(hit.Snippet, hit.Title)
	for term := range j.counts {
		if !j.has(page, term) {
			hit.Missing = append(hit.Missing, j.query.Terms[term].Text)
		}
	}
	lists := slices.ContainsFunc(e.clues[:len(j.counts)], sighting.isOnlyInLinks)
	return judgedHit{hit, j.score(page, e), lists, unread}, nil
}

// finish counts the matches in the rest of a page, which is worth the time only for a hit that is returned.
func (j *judge) finish(t *tx, judged judgedHit) (Hit, error) {
	hit := judged.Hit
	for _, id := range judged.unread {
		p, err := t.passage(id)
		if err != nil {
			return Hit{}, err
		}
		for o := range j.finder.In(wordsOf(p.text, hit.URL)) {
			if j.isMatch(o, p) {
				hit.Matches++
			}
		}
	}
	hit.Matches = max(hit.Matches, 1) // its title has the terms, or the query has none
	return hit, nil
}

func (j *judge) isMatch(o match.Occurrence, in passage) bool {
	return o.Clue < len(j.query.Terms) && o.Form != match.Related && o.Start < in.ownBytes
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
	for o := range j.finder.WithRelated(wordsOf(p.text, url)) {
		line := p.text[strings.LastIndexByte(p.text[:o.Start], '\n')+1:]
		isLink := strings.HasPrefix(line, ownLink)
		if j.isMatch(o, p) {
			e.matches++
		}
		switch {
		case o.Form == match.Related:
		case isLink:
			inLinks = append(inLinks, o)
		default:
			inProse = append(inProse, o)
		}
		switch {
		case o.Start >= p.ownBytes:
		case !isLink:
			e.clues[o.Clue].addProse(o.Form, earlinessOf(o, line, p))
		case o.Form != match.Related:
			e.clues[o.Clue].inLinks++
		}
	}
	e.closest.keepBetter(match.BestCluster(inProse, j.weights, clusterBytes), p)
	e.closestInLinks.keepBetter(match.BestCluster(inLinks, j.weights, clusterBytes), p)
}

func earlinessOf(o match.Occurrence, line string, in passage) (earliness float64) {
	if in.firstChar == 0 {
		earliness = openingWords / (openingWords + float64(o.Position))
	}
	if strings.HasPrefix(line, "#") {
		earliness = max(earliness, headingWorth)
	}
	return earliness
}

func (s *sighting) addProse(form match.Form, earliness float64) {
	if form == match.Related {
		s.related++
		earliness *= relatedWorth
	} else {
		s.inProse++
	}
	s.asTyped = s.asTyped || form == match.AsTyped
	s.earliness = max(s.earliness, earliness)
}

// examineTitle lets a title that is not part of the text count as the text's opening.
func (j *judge) examineTitle(e *evidence, title string) {
	for o := range j.finder.In(match.Words(title)) {
		seen := &e.clues[o.Clue]
		seen.inProse = max(seen.inProse, 1)
		seen.asTyped = seen.asTyped || o.Form == match.AsTyped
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

package library

import (
	"math"

	"github.com/gophermcp/gopher-mcp/impl/internal/doc/match"
)

// tally is what the index says about a query's terms, for each page of a scope.
type tally struct {
	*scope
	rarity []float64 // of each term
	// counts has, for each term and page, at least how often the text has it, or just 1 if only the title does.
	counts   [][]uint8
	excluded []bool    // for each page
	named    []float32 // for each page, the rarities of the terms in its title and labels
	// For each row: the rarities of its terms, and at least how often it has them.
	rowWeights []float32
	rowCounts  []uint8
}

func (t *tx) tally(query match.Query, pages *scope) (*tally, error) {
	y := &tally{
		scope:      pages,
		excluded:   make([]bool, len(pages.pages)),
		named:      make([]float32, len(pages.pages)),
		rowWeights: make([]float32, pages.rows),
		rowCounts:  make([]uint8, pages.rows),
	}
	for _, term := range query.Without {
		err := y.eachMatch(t, "passage_words", expression(term.Spellings), func(page, _ int) { y.excluded[page] = true })
		if err != nil {
			return nil, err
		}
	}
	for _, term := range query.Terms {
		if err := y.addTerm(t, term); err != nil {
			return nil, err
		}
	}
	if len(query.Terms)+len(query.Without) == 0 {
		y.excluded = nil
	}
	return y, nil
}

func (y *tally) addTerm(t *tx, term match.Term) error {
	counts := make([]uint8, len(y.pages))
	var rows []int32
	var titled []int
	holders := 0
	count := func(page, part, times int) {
		if part > 0 {
			row := int(y.pages[page].firstRow) + part
			counts[page] = plus(counts[page], times)
			y.rowCounts[row] = plus(y.rowCounts[row], times)
		}
	}
	lastPage := -1
	err := y.eachMatch(t, "passage_words", expression(term.Spellings), func(page, part int) {
		if page != lastPage {
			holders++
			lastPage = page
		}
		if part == 0 {
			titled = append(titled, page)
		} else {
			rows = append(rows, y.pages[page].firstRow+int32(part))
		}
		count(page, part, 1)
	})
	counted := 1
	for level := 0; level < len(repeats) && err == nil; level++ {
		err = y.eachMatch(t, "passage_words", expression(repeated(term.Spellings, level)), func(page, part int) {
			count(page, part, repeats[level]-counted)
		})
		counted = repeats[level]
	}
	if err != nil {
		return err
	}

	rarity := math.Log(1 + (float64(len(y.pages)-holders)+0.5)/(float64(holders)+0.5))
	y.rarity = append(y.rarity, rarity)
	y.counts = append(y.counts, counts)
	for _, row := range rows {
		y.rowWeights[row] += float32(rarity)
	}
	for _, page := range titled {
		counts[page] = max(counts[page], 1)
		y.named[page] += float32(rarity)
	}
	return y.eachMatch(t, "label_words", expression(term.Spellings), func(page, _ int) {
		y.named[page] += float32(rarity)
	})
}

func plus(count uint8, more int) uint8 { return uint8(min(int(count)+more, math.MaxUint8)) }

// candidates returns the pages that have every term, and those that have some or are named by some.
func (y *tally) candidates() (full, partial []candidate) {
	for page, excluded := range y.excluded {
		held := 0
		for _, counts := range y.counts {
			if counts[page] > 0 {
				held++
			}
		}
		switch {
		case excluded:
		case held == len(y.counts):
			full = append(full, candidate{page, y.roughScore(page)})
		case held > 0 || y.named[page] > 0:
			partial = append(partial, candidate{page, y.roughScore(page)})
		}
	}
	return full, partial
}

func (y *tally) roughScore(page int) float32 {
	p := y.pages[page]
	var bm25 float64
	for term, counts := range y.counts {
		bm25 += y.rarity[term] * y.saturate(float64(counts[page]), p)
	}
	var bestRow float32
	for _, weight := range y.rowWeights[p.firstRow : p.firstRow+p.passages+1] {
		bestRow = max(bestRow, weight)
	}
	return float32(bm25) + 0.3*bestRow + 0.3*y.named[page]
}

// saturate is BM25's worth of a count on a page of some length.
func (s *scope) saturate(count float64, p scopedPage) float64 {
	const k1, b = 1.2, 0.75
	return count * (k1 + 1) / (count + k1*(1-b+b*float64(p.bytes)/s.typicalBytes))
}

package library

import (
	"math"
	"slices"

	"github.com/gophermcp/gopher-mcp/impl/internal/doc/match"
)

// maxCorrected is for how many terms a correction is tried, which takes hundreds of look-ups.
const maxCorrected = 2

// tally is what the index says about a query's terms, for each page of a scope.
type tally struct {
	*scope
	query  match.Query // with the spellings that were used
	rarity []float64   // of each term
	// corrected lists the terms that no page has, and whose counts are those of what may have been meant.
	corrected []int
	// counts has, for each term and page, at least how often the text has it, or just 1 if only the title does.
	counts   [][]uint8
	excluded []bool // for each page
	// For each page: the rarities of the terms in its title, and of those in its labels.
	titled, labelled []float32
	// For each row: the rarities of its terms, and at least how often it has them.
	rowWeights []float32
	rowCounts  []uint8
}

func (t *tx) tally(query match.Query, pages *scope) (*tally, error) {
	y := &tally{
		scope:      pages,
		query:      query,
		excluded:   make([]bool, len(pages.pages)),
		titled:     make([]float32, len(pages.pages)),
		labelled:   make([]float32, len(pages.pages)),
		rowWeights: make([]float32, pages.rows),
		rowCounts:  make([]uint8, pages.rows),
	}
	for _, term := range query.Without {
		rows, err := y.matches(t, "passage_words", term.Spellings)
		if err != nil {
			return nil, err
		}
		for _, row := range rows {
			y.excluded[row.page] = true
		}
	}
	y.query.Terms = nil
	for _, term := range query.Terms {
		if err := y.addTerm(t, term); err != nil {
			return nil, err
		}
	}
	return y, nil
}

// lookUp returns a term with the spellings under which it was found, and the rows that have them.
func (y *tally) lookUp(t *tx, term match.Term) (match.Term, []row, error) {
	rows, err := y.matches(t, "passage_words", term.Spellings)
	if err != nil || len(rows) > 0 {
		return term, rows, err
	}
	split := term.Split()
	if rows, err = y.matches(t, "passage_words", split.Spellings); err != nil || len(rows) > 0 {
		return split, rows, err
	}
	corrected, ok := term.Corrected()
	if !ok || term.Framing || len(y.corrected) == maxCorrected {
		return term, nil, nil
	}
	y.corrected = append(y.corrected, len(y.query.Terms))
	if rows, err = y.matches(t, "passage_words", corrected.Spellings); err != nil || len(rows) > 0 {
		return corrected, rows, err
	}
	return term, nil, nil
}

// has reports whether a page has a term as it was typed, in any form.
func (y *tally) has(page, term int) bool {
	return y.counts[term][page] > 0 && !slices.Contains(y.corrected, term)
}

func (y *tally) addTerm(t *tx, term match.Term) error {
	term, rows, err := y.lookUp(t, term)
	if err != nil {
		return err
	}
	rarity := y.rarityOf(rows)
	if term.Framing {
		rarity = min(rarity, framingRarity)
	}
	counts := make([]uint8, len(y.pages))
	y.query.Terms = append(y.query.Terms, term)
	y.rarity = append(y.rarity, rarity)
	y.counts = append(y.counts, counts)

	y.count(counts, rows, 1)
	counted := 1
	for level, least := range repeats {
		repeating, err := y.matches(t, "passage_words", repeated(term.Spellings, level))
		if err != nil {
			return err
		}
		y.count(counts, repeating, least-counted)
		counted = least
	}
	for _, row := range rows {
		if row.isTitle() {
			counts[row.page] = max(counts[row.page], 1)
			y.titled[row.page] += float32(rarity)
		} else {
			y.rowWeights[y.indexOf(row)] += float32(rarity)
		}
	}
	labelled, err := y.matches(t, "label_words", term.Spellings)
	for _, row := range labelled {
		y.labelled[row.page] += float32(rarity)
	}
	return err
}

// rarityOf is BM25's inverse document frequency, within the scope, of a term that those rows have.
func (y *tally) rarityOf(rows []row) float64 {
	holders := 0.0
	for i, row := range rows {
		if i == 0 || row.page != rows[i-1].page {
			holders++
		}
	}
	return math.Log(1 + (float64(len(y.pages))-holders+0.5)/(holders+0.5))
}

func (y *tally) count(counts []uint8, rows []row, times int) {
	for _, row := range rows {
		if !row.isTitle() {
			index := y.indexOf(row)
			counts[row.page] = plus(counts[row.page], times)
			y.rowCounts[index] = plus(y.rowCounts[index], times)
		}
	}
}

func plus(count uint8, more int) uint8 { return uint8(min(int(count)+more, math.MaxUint8)) }

// candidates returns the pages that have every term, and those that have some or are named by some.
func (y *tally) candidates() (full, partial []candidate) {
	if len(y.query.Terms)+len(y.query.Without) == 0 {
		return nil, nil
	}
	for page, excluded := range y.excluded {
		held := 0
		for _, counts := range y.counts {
			if counts[page] > 0 {
				held++
			}
		}
		switch {
		case excluded:
		case held == len(y.counts) && len(y.corrected) == 0:
			full = append(full, candidate{page, y.roughScore(page)})
		case held > 0 || y.labelled[page] > 0:
			partial = append(partial, candidate{page, y.roughScore(page)})
		}
	}
	return full, partial
}

// roughScore takes the terms of a page's best passage to stand close together.
func (y *tally) roughScore(page int) float32 {
	p := y.pages[page]
	var bm25 float64
	for term, counts := range y.counts {
		bm25 += y.rarity[term] * y.saturate(float64(counts[page]), p)
	}
	bestPassage := slices.Max(y.rowWeights[p.firstRow : p.firstRow+p.passages+1])
	named := openingWeight*y.titled[page] + labelWeight*y.labelled[page]
	return float32(bm25) + named + clusterWeight*bestPassage
}

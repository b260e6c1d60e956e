package library

// A page's score is its BM25, and these signals on top. Each is a sum of the rarities of the terms that show it.
const (
	openingWeight = 1.25 // for a term that opens the page or is in its title; half of it after openingWords
	clusterWeight = 1.25 // the best run of clusterBytes
	pairWeight    = 1.25 // words that follow each other as they do in the query
	labelWeight   = 0.5  // the labels of links to the page, and its file name
	asTypedWeight = 0.25 // the very form of the word that the query has

	clusterBytes = 160
	openingWords = 40
	// framingRarity is the most that a word such as "author" weighs in a question, however few pages have it.
	framingRarity = 1
	// relatedWorth is how much a word counts that only shares its root with a term.
	relatedWorth = 0.25
	// headingWorth is how much of openingWeight a term gets in any heading.
	headingWorth = 0.5
	// linkWorth is how much a word counts in a link to the same server. It describes that page, not this one.
	linkWorth = 0.1
)

// saturate is BM25's worth of a count on a page of some length.
func (s *scope) saturate(count float64, p scopedPage) float64 {
	const k1, b = 1.2, 0.75
	return count * (k1 + 1) / (count + k1*(1-b+b*float64(p.bytes)/s.typicalBytes))
}

// score weighs what was read of a page.
func (j *judge) score(page int, e *evidence) float64 {
	score := labelWeight*float64(j.labelled[page]) + clusterWeight*e.closest.Weight
	for clue, seen := range e.clues {
		weight := j.weights[clue]
		if clue >= len(j.counts) {
			score += pairWeight * weight * float64(min(seen.inProse, 1))
			continue
		}
		// The index knows of the whole page, and the passages that were read tell how much of that is in links.
		count := float64(j.counts[clue][page])
		if read := float64(seen.inProse + seen.inLinks); read > 0 {
			count = max(count, read) * (float64(seen.inProse) + linkWorth*float64(seen.inLinks)) / read
		}
		count += relatedWorth * float64(seen.related)
		score += weight * j.saturate(count, j.pages[page])
		score += openingWeight * weight * seen.earliness
		if seen.asTyped {
			score += asTypedWeight * weight
		}
	}
	return score
}

package library

// A page's score is its BM25, and these signals on top. Each is a sum of the rarities of the terms that show it.
const (
	titleWeight   = 0.75
	labelWeight   = 0.25 // the labels of links to the page, and its file name
	clusterWeight = 0.75 // the best run of clusterBytes
	pairWeight    = 1    // words that follow each other as they do in the query
	openingWeight = 1    // for a term that opens the page; half of it after openingWords

	clusterBytes = 160
	openingWords = 80
	// headingWorth is how much of openingWeight a term gets in any heading.
	headingWorth = 0.5
	// linkWorth is how much a word counts in a link to the same server. It describes that page, not this one.
	linkWorth = 0.1
)

// saturate is BM25's worth of a count on a page of some length.
func (s *scope) saturate(count float64, p scopedPage) float64 {
	const k1, b = 2, 0.6
	return count * (k1 + 1) / (count + k1*(1-b+b*float64(p.bytes)/s.typicalBytes))
}

// score weighs what was read of a page.
func (j *judge) score(page int, e *evidence) float64 {
	score := float64(j.named[page]) + clusterWeight*e.closest.Weight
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
		score += weight * j.saturate(count, j.pages[page])
		score += openingWeight * weight * seen.earliness
	}
	return score
}

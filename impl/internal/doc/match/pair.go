package match

import "slices"

// pair is two words that follow each other in a query. A text that has them so too is likelier to be what was meant,
// and one that has the query word for word has every pair.
type pair struct {
	Spelling
	terms []int // those that its words belong to; a stop word belongs to none
}

func pairsOf(fields []field, terms []Term) (pairs []pair) {
	for i := 1; i < len(fields); i++ {
		before := fields[i-1]
		after := fields[i]
		if before.excluded || after.excluded || after.orPrevious {
			continue
		}
		words := []string{before.words[len(before.words)-1], after.words[0]}
		p := pair{Spelling: Spelling{Stems: stems(words), Prefix: after.prefix && len(after.words) == 1}}
		for _, stem := range p.Stems {
			hasStem := func(t Term) bool { return slices.Contains(t.Spellings[0].Stems, stem) }
			if term := slices.IndexFunc(terms, hasStem); term >= 0 {
				p.terms = append(p.terms, term)
			}
		}
		if !slices.ContainsFunc(pairs, func(other pair) bool { return p.equals(other.Spelling) }) {
			pairs = append(pairs, p)
		}
	}
	return pairs
}

// Weights returns the weight of each clue, given the rarity of each term. The clues of a query are its terms,
// and then the pairs of words that follow each other in it.
func (q Query) Weights(rarities []float64) []float64 {
	weights := slices.Clone(rarities)
	for _, p := range q.pairs {
		switch len(p.terms) {
		case 2:
			weights = append(weights, min(rarities[p.terms[0]], rarities[p.terms[1]])/2)
		case 1:
			weights = append(weights, min(rarities[p.terms[0]], 1)/2)
		default:
			weights = append(weights, 0)
		}
	}
	return weights
}

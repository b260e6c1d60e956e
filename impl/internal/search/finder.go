package search

import (
	"iter"
	"slices"

	"github.com/gophermcp/gopher-mcp/impl/internal/doc"
	"github.com/gophermcp/gopher-mcp/impl/internal/doc/match"
	"github.com/gophermcp/gopher-mcp/impl/internal/doc/match/token"
)

// CountIn returns how many of the query's terms a short text has, such as the label of a link.
func (q Query) CountIn(line string) int { return len(newFinder(q.terms).termsIn(line)) }

// occurrence is a place where a text has a term.
type occurrence struct {
	doc.Span
	term int
}

// finder finds terms in texts. It is for one goroutine.
type finder struct {
	terms int
	steps []step
	known map[string][]int // the steps that a word matches
}

// step is one word of one spelling of a term.
type step struct {
	token.Pattern
	term            int
	isFirst, isLast bool
}

func newFinder(terms []term) *finder {
	f := &finder{terms: len(terms), known: map[string][]int{}}
	for i, t := range terms {
		for _, spelling := range t.spellings {
			for at, pattern := range spelling {
				f.steps = append(f.steps, step{pattern, i, at == 0, at == len(spelling)-1})
			}
		}
	}
	return f
}

func (f *finder) termsIn(line string) map[int]bool {
	found := map[int]bool{}
	for o := range f.in(match.Words(line)) {
		found[o.term] = true
	}
	return found
}

// progress says that a step matched the word with that number, in a spelling that began at the byte start.
type progress struct{ word, start int }

// in yields the occurrences among words, in the order in which they end.
func (f *finder) in(words iter.Seq[match.Word]) iter.Seq[occurrence] {
	return func(yield func(occurrence) bool) {
		reached := make([]progress, len(f.steps))
		lastEnds := map[int]int{} // of each term, which may match a word and its alias too
		number := 1               // so that no word follows the zero progress
		for word := range words {
			if !word.IsAlias {
				number++
			}
			for _, i := range slices.Backward(f.stepsOf(word.Folded)) {
				s := f.steps[i]
				isAlone := s.isFirst && s.isLast
				switch {
				case word.IsAlias && !isAlone: // as in the index, it is in no phrase
					continue
				case s.isFirst:
					reached[i] = progress{number, word.Start}
				case reached[i-1].word == number-1:
					reached[i] = progress{number, reached[i-1].start}
				default:
					continue
				}
				if !s.isLast || lastEnds[s.term] == word.End {
					continue
				}
				lastEnds[s.term] = word.End
				if !yield(occurrence{doc.Span{Start: reached[i].start, End: word.End}, s.term}) {
					return
				}
			}
		}
	}
}

func (f *finder) stepsOf(folded []byte) []int {
	const maxKnown = 50_000
	matching, known := f.known[string(folded)]
	if known {
		return matching
	}
	word := string(folded)
	for i, s := range f.steps {
		if s.Matches(word) {
			matching = append(matching, i)
		}
	}
	if len(f.known) == maxKnown {
		clear(f.known)
	}
	f.known[word] = matching
	return matching
}

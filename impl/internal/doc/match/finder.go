package match

import (
	"bytes"
	"iter"
	"slices"
	"strings"
)

// Occurrence is a place where a text holds a clue of a query.
type Occurrence struct {
	Clue       int // an index into the query's Weights, which start with those of its terms
	Start, End int
	Position   int // how many words come before its last word
}

// Finder finds the clues of a query in texts. It is for one goroutine.
type Finder struct {
	stemmer  Stemmer
	byStem   map[string][]wanted // by their last stem
	prefixes []wanted
	starts   map[[2]byte]bool // of every stem above, which spares most words the stemming
	recent   []seenWord       // a ring, as long as the longest spelling
}

type wanted struct {
	clue int
	Spelling
}

type seenWord struct {
	stem  string
	start int
}

// Finder returns a finder for the query's clues.
func (q Query) Finder() *Finder {
	f := &Finder{byStem: map[string][]wanted{}, starts: map[[2]byte]bool{}}
	for i, term := range q.Terms {
		for _, spelling := range term.Spellings {
			f.want(wanted{i, spelling})
		}
	}
	for i, p := range q.pairs {
		if len(p.terms) > 0 {
			f.want(wanted{len(q.Terms) + i, p.Spelling})
		}
	}
	for form, base := range irregularForms() {
		if f.starts[startOf(base)] {
			f.starts[startOf(form)] = true
		}
	}
	return f
}

func (f *Finder) want(w wanted) {
	for _, stem := range w.Stems {
		f.starts[startOf(stem)] = true
	}
	if len(w.Stems) > len(f.recent) {
		f.recent = make([]seenWord, len(w.Stems))
	}
	if w.Prefix {
		f.prefixes = append(f.prefixes, w)
		return
	}
	last := w.Stems[len(w.Stems)-1]
	f.byStem[last] = append(f.byStem[last], w)
}

func startOf[Text string | []byte](word Text) (start [2]byte) {
	copy(start[:], word)
	return start
}

// In yields the occurrences among words, in the order in which they end.
func (f *Finder) In(words iter.Seq[Word]) iter.Seq[Occurrence] {
	return func(yield func(Occurrence) bool) {
		if len(f.recent) == 0 {
			return
		}
		position := -1
		var found []Occurrence
		for word := range words {
			stem := f.stemIfWanted(word.Folded)
			if !word.Compound {
				position++
				f.recent[position%len(f.recent)] = seenWord{stem, word.Start}
			}
			if stem == "" {
				continue
			}
			found = found[:0]
			for _, w := range f.byStem[stem] {
				found = f.appendIfWhole(found, w, word, position)
			}
			for _, w := range f.prefixes {
				if strings.HasPrefix(stem, w.Stems[len(w.Stems)-1]) {
					found = f.appendIfWhole(found, w, word, position)
				}
			}
			for _, occurrence := range found {
				if !yield(occurrence) {
					return
				}
			}
		}
	}
}

// stemIfWanted returns "" for a word that cannot be part of any clue.
func (f *Finder) stemIfWanted(folded []byte) string {
	startsWord := func(w wanted) bool { return bytes.HasPrefix(folded, []byte(w.Stems[len(w.Stems)-1])) }
	if f.starts[startOf(folded)] || slices.ContainsFunc(f.prefixes, startsWord) {
		return f.stemmer.Stem(folded)
	}
	return ""
}

// appendIfWhole adds an occurrence if the words before last are the rest of the spelling.
func (f *Finder) appendIfWhole(found []Occurrence, w wanted, last Word, position int) []Occurrence {
	before := w.Stems[:len(w.Stems)-1]
	first := position - len(before)
	if first < 0 || last.Compound && len(before) > 0 {
		return found
	}
	for i, stem := range before {
		if f.recent[(first+i)%len(f.recent)].stem != stem {
			return found
		}
	}
	if slices.ContainsFunc(found, func(other Occurrence) bool { return other.Clue == w.clue }) {
		return found
	}
	occurrence := Occurrence{Clue: w.clue, Start: last.Start, End: last.End, Position: position}
	if len(before) > 0 {
		occurrence.Start = f.recent[first%len(f.recent)].start
	}
	return append(found, occurrence)
}

// IsIn reports whether a line, such as the label of a link, holds any term.
func (f *Finder) IsIn(line string) bool {
	for range f.In(Words(line)) {
		return true
	}
	return false
}

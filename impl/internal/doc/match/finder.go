package match

import (
	"iter"
	"slices"
	"strings"
)

// Occurrence is a place where a text holds a clue of a query.
type Occurrence struct {
	Clue       int // an index into the query's Weights, which start with those of its terms
	Start, End int
	Position   int // how many words come before its last word
	Form       Form
}

// Form says how like the query's word the word in a text is.
type Form uint8

// The forms, for a query that has "programs".
const (
	AsTyped   Form = iota // programs, and any occurrence of a clue that is not one bare word
	Inflected             // programming, or another spelling
	Related               // programmer, which does not hold the term, but hints at it
)

// maxCompared bounds the work for each word of a text: a longer phrase is known by so many of its last words.
const maxCompared = 16

// Finder finds the clues of a query in texts. It is for one goroutine.
type Finder struct {
	terms  []Term
	wanted []wanted
	starts [1 << 16]bool // the first two bytes of every word that could be wanted, which spares most the stemming
	known  map[string]*knownWord
	recent [maxCompared]seenWord // a ring
}

type wanted struct {
	clue int
	Spelling
}

type knownWord struct {
	stem      string
	ends      []wanted // the spellings that end with it, in the order of their clues
	relatedTo []int    // indexes of terms
}

type seenWord struct {
	stem  string
	start int
}

// Finder returns a finder for the query's clues.
func (q Query) Finder() *Finder {
	f := &Finder{terms: q.Terms, known: map[string]*knownWord{}}
	for i, term := range q.Terms {
		for _, spelling := range term.Spellings {
			f.want(i, spelling)
		}
	}
	for i, p := range q.pairs {
		if len(p.terms) > 0 {
			f.want(len(q.Terms)+i, p.Spelling)
		}
	}
	for form, base := range irregularForms() {
		if f.starts[startOf(base)] {
			f.starts[startOf(form)] = true
		}
	}
	return f
}

func (f *Finder) want(clue int, spelling Spelling) {
	spelling.Stems = spelling.Stems[max(0, len(spelling.Stems)-maxCompared):]
	f.wanted = append(f.wanted, wanted{clue, spelling})
	for _, stem := range spelling.Stems {
		f.starts[startOf(stem)] = true
	}
	if last := spelling.last(); spelling.Prefix && len(last) == 1 {
		for second := range 256 {
			f.starts[startOf([]byte{last[0], byte(second)})] = true
		}
	}
}

func (s Spelling) last() string { return s.Stems[len(s.Stems)-1] }

func startOf[Text string | []byte](word Text) uint16 {
	if len(word) == 1 {
		return uint16(word[0])
	}
	return uint16(word[0]) | uint16(word[1])<<8
}

// IsIn reports whether a line, such as the label of a link, holds any term.
func (f *Finder) IsIn(line string) bool {
	for range f.In(Words(line)) {
		return true
	}
	return false
}

// In yields the occurrences among words, in the order in which they end. None is Related.
func (f *Finder) In(words iter.Seq[Word]) iter.Seq[Occurrence] {
	return func(yield func(Occurrence) bool) {
		for o := range f.WithRelated(words) {
			if o.Form != Related && !yield(o) {
				return
			}
		}
	}
}

// WithRelated is In with the words that are only related to a term.
func (f *Finder) WithRelated(words iter.Seq[Word]) iter.Seq[Occurrence] {
	return func(yield func(Occurrence) bool) {
		position := -1
		for word := range words {
			known := f.lookUp(word.Folded)
			if !word.Compound {
				position++
				f.recent[position%maxCompared] = seenWord{known.stem, word.Start}
			}
			lastClue := -1
			for _, w := range known.ends {
				if w.clue == lastClue {
					continue
				}
				start, isWhole := f.startOfSpelling(w.Spelling, word, position)
				if !isWhole {
					continue
				}
				lastClue = w.clue
				if !yield(Occurrence{w.clue, start, word.End, position, f.formOf(w.clue, word)}) {
					return
				}
			}
			for _, term := range known.relatedTo {
				if !yield(Occurrence{term, word.Start, word.End, position, Related}) {
					return
				}
			}
		}
	}
}

func (f *Finder) formOf(clue int, last Word) Form {
	if clue < len(f.terms) && f.terms[clue].word != "" && f.terms[clue].word != string(last.Folded) {
		return Inflected
	}
	return AsTyped
}

var unwanted knownWord

func (f *Finder) lookUp(folded []byte) *knownWord {
	if !f.starts[startOf(folded)] {
		return &unwanted
	}
	if known, ok := f.known[string(folded)]; ok {
		return known
	}
	const maxKnown = 20_000
	if len(f.known) == maxKnown {
		clear(f.known)
	}
	word := string(folded)
	known := &knownWord{stem: Stem(word)}
	for _, w := range f.wanted {
		if known.stem == w.last() || w.Prefix && strings.HasPrefix(known.stem, w.last()) {
			known.ends = append(known.ends, w)
		}
	}
	for i, term := range f.terms {
		isWanted := slices.ContainsFunc(known.ends, func(w wanted) bool { return w.clue == i })
		if !isWanted && term.word != "" && areRelated(term.Spellings[0].last(), known.stem) {
			known.relatedTo = append(known.relatedTo, i)
		}
	}
	f.known[word] = known
	return known
}

// startOfSpelling reports whether the words before last are the rest of the spelling, and where it then starts.
func (f *Finder) startOfSpelling(s Spelling, last Word, position int) (start int, isWhole bool) {
	before := s.Stems[:len(s.Stems)-1]
	if len(before) == 0 {
		return last.Start, true
	}
	first := position - len(before)
	if first < 0 || last.Compound {
		return 0, false
	}
	for i, stem := range before {
		if f.recent[(first+i)%maxCompared].stem != stem {
			return 0, false
		}
	}
	return f.recent[first%maxCompared].start, true
}

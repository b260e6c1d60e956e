package match

import (
	"slices"
	"strings"
	"unicode/utf8"
)

// Term is one thing to look for: a word, a phrase, a prefix, or a choice between them.
type Term struct {
	Text      string // as it was typed
	Spellings []Spelling
	// Framing marks a word such as "author" or "mention" in a question. The page that answers it seldom has that word.
	Framing bool

	word string // folded, if it is one bare word
}

// Spelling is one way in which a text can hold a term: these stems, in a row.
type Spelling struct {
	Stems  []string
	Prefix bool // the last one only has to start a stem
}

// terms returns the field as one term, unless it is a sentence in a script without spaces.
// Nothing shows where the words of that begin, so each pair of characters becomes a term.
func (f field) terms() []Term {
	const longestWord = 4
	if f.quoted || f.prefix || len(f.words) <= longestWord || classAt(f.words[0], 0) != unspaced {
		return []Term{f.term()}
	}
	var pairs []Term
	for i := range len(f.words) - 1 {
		pair := f.words[i : i+2]
		pairs = append(pairs, Term{Text: strings.Join(pair, ""), Spellings: []Spelling{{Stems: pair}}})
	}
	return pairs
}

func (f field) term() Term {
	term := Term{Text: f.text}
	term.addWords(f.words, f.prefix)
	if f.compound != "" {
		term.addWords([]string{f.compound}, f.prefix)
	}
	if len(f.words) == 1 && !f.quoted && !f.prefix {
		term.word = f.words[0]
		for _, variant := range regionalVariants(term.word) {
			term.addWords([]string{variant}, false)
		}
	}
	return term
}

func (t *Term) addWords(words []string, prefix bool) {
	if !prefix {
		t.addSpelling(Spelling{Stems: stems(words)})
		return
	}
	last := words[len(words)-1]
	before := stems(words[:len(words)-1])
	t.addSpelling(Spelling{Stems: append(slices.Clone(before), last), Prefix: true})
	for _, completion := range completions(last) {
		t.addSpelling(Spelling{Stems: append(slices.Clone(before), completion)})
	}
}

// allowJoined lets a text that has "website" hold both terms of "web site".
func allowJoined(first, second *Term, joined string) {
	spelling := Spelling{Stems: []string{Stem(joined)}}
	first.addSpelling(spelling)
	second.addSpelling(spelling)
}

const shortestHalf = 3

// Split returns the term with the spellings in which its word is two, as "website" is in "web site".
// There are many, and they cost time, so this is for a term that was not found.
func (t Term) Split() Term {
	t.Spellings = slices.Clone(t.Spellings)
	for at := shortestHalf; at <= len(t.word)-shortestHalf; at++ {
		halves := []string{t.word[:at], t.word[at:]}
		if utf8.RuneStart(t.word[at]) && !slices.ContainsFunc(halves, IsStopWord) {
			t.addSpelling(Spelling{Stems: stems(halves)})
		}
	}
	return t
}

// Corrected returns the term with the spellings that are one slip of the hand from its word, if that is a long one.
// Like Split, it is for a term that was not found.
func (t Term) Corrected() (corrected Term, ok bool) {
	const shortest, longest, kept = 6, 20, 2
	word := t.word
	if len(word) < shortest || len(word) > longest || !isEnglish(word) {
		return t, false
	}
	t.Spellings = slices.Clone(t.Spellings[:1])
	try := func(other string) { t.addWords([]string{other}, false) }
	for at := kept; at < len(word); at++ {
		before := word[:at]
		try(before + word[at+1:])
		if at+1 < len(word) {
			try(before + word[at+1:at+2] + word[at:at+1] + word[at+2:])
		}
		for letter := 'a'; letter <= 'z'; letter++ {
			try(before + string(letter) + word[at:])
			try(before + string(letter) + word[at+1:])
		}
	}
	return t, true
}

func (t *Term) addChoice(other Term) {
	t.Text += " OR " + other.Text
	t.word = ""
	t.Spellings = append(t.Spellings, other.Spellings...)
}

func (t *Term) addSpelling(spelling Spelling) {
	if !slices.ContainsFunc(t.Spellings, spelling.equals) {
		t.Spellings = append(t.Spellings, spelling)
	}
}

func (s Spelling) equals(other Spelling) bool {
	return s.Prefix == other.Prefix && slices.Equal(s.Stems, other.Stems)
}

func stems(words []string) []string {
	stemmed := make([]string, len(words))
	for i, word := range words {
		stemmed[i] = Stem(word)
	}
	return stemmed
}

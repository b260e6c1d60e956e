package doc

import (
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"
)

// KeepsWordsOf reports whether the document has at least 19 in 20 of another's words, each as often.
// All numbers count as one word, so that a clock or a counter is no change.
func (d *Document) KeepsWordsOf(other *Document) bool {
	const maxDistinct = 200_000 // beyond any book, and still little memory
	lost := map[string]int{}
	all := 0
	for word := range other.plainWords() {
		lost[word]++
		all++
		if len(lost) > maxDistinct {
			return false
		}
	}
	kept := 0
	for word := range d.plainWords() {
		if lost[word] > 0 {
			lost[word]--
			kept++
		}
	}
	return all > 0 && 20*kept >= 19*all
}

// plainWords yields each run of letters, and a 0 for each run of digits.
func (d *Document) plainWords() iter.Seq[string] {
	return func(yield func(string) bool) {
		for span := range d.Authored(d.Whole()) {
			rest := d.Text.String()[span.Start:span.End]
			for rest != "" {
				var word string
				if word, rest = cutPlainWord(rest); word != "" && !yield(word) {
					return
				}
			}
		}
	}
}

func cutPlainWord(text string) (word, rest string) {
	if rest = strings.TrimLeftFunc(text, unicode.IsLetter); rest != text {
		return text[:len(text)-len(rest)], rest
	}
	if rest = strings.TrimLeftFunc(text, unicode.IsDigit); rest != text {
		return "0", rest
	}
	_, size := utf8.DecodeRuneInString(text)
	return "", text[size:]
}

package doc

import (
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/gophermcp/gopher-mcp/impl/internal/text"
)

// Loss is what one text lacks of another. Numbers and signs count as words, since tables and drawings are made of them.
type Loss struct {
	Words, Of int
	// Ticks is how many of the Words may only be a clock or a counter: a few numbers that others have replaced.
	Ticks int
}

// IsSmall reports whether at least 19 words in 20 are kept.
func (l Loss) IsSmall() bool { return l.Of > 0 && 20*l.Words <= l.Of }

// LossFrom counts the words of another document that this one lacks, or has less often.
func (d *Document) LossFrom(other *Document) Loss {
	const maxDistinct = 200_000 // beyond any book, and still little memory
	const numbersOfClock = 8
	var all, kept, lostNumbers, newNumbers int
	lost := map[string]int{}
	for word := range other.plainWords() {
		lost[word]++
		all++
		if len(lost) > maxDistinct {
			return Loss{Words: all, Of: all}
		}
	}
	for word := range d.plainWords() {
		if lost[word] > 0 {
			lost[word]--
			kept++
		} else if isNumber(word) {
			newNumbers++
		}
	}
	for word, count := range lost {
		if isNumber(word) {
			lostNumbers += count
		}
	}
	return Loss{Words: all - kept, Of: all, Ticks: min(lostNumbers, newNumbers, numbersOfClock, kept)}
}

// DiffersInPlaceFrom reports whether only a line or two have changed, and stayed where they were, as a clock does.
func (d *Document) DiffersInPlaceFrom(other *Document) bool {
	const mostLines = 2
	ours, theirs := d.Text.String(), other.Text.String()
	changed := 0
	for ours != "" || theirs != "" {
		var our, their string
		our, ours = text.CutLine(ours)
		their, theirs = text.CutLine(theirs)
		if our != their {
			changed++
		}
	}
	return changed <= mostLines
}

func isNumber(word string) bool { return strings.ContainsFunc(word, unicode.IsDigit) }

// plainWords yields each run of letters, of digits, and of other signs.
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

func cutPlainWord(line string) (word, rest string) {
	for _, isOfKind := range []func(rune) bool{unicode.IsLetter, unicode.IsDigit, isSign} {
		if rest = strings.TrimLeftFunc(line, isOfKind); len(rest) < len(line) {
			return line[:len(line)-len(rest)], rest
		}
	}
	_, size := utf8.DecodeRuneInString(line)
	return "", line[size:]
}

func isSign(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !unicode.IsSpace(r) }

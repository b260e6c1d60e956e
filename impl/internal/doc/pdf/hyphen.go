package pdf

import (
	"iter"
	"strings"
	"unicode"

	"github.com/gophermcp/gopher-mcp/impl/internal/text"
)

// brokenWord is what PDFium puts for a hyphen at the end of a line, having joined the two lines.
const brokenWord = "\ufffe"

// joinBrokenWords drops each hyphen that only the end of a line called for.
// One stays if the document spells that word with a hyphen more often than without.
func joinBrokenWords(all string) string {
	votes := map[string]int{} // for the hyphen, by the word without it
	for _, broken := range hyphenated(all, brokenWord) {
		votes[broken.joined()] = 0
	}
	for _, compound := range hyphenated(all, "-") {
		vote(votes, compound.joined(), +1)
	}
	for word := range strings.FieldsFuncSeq(all, endsWord) {
		vote(votes, strings.ToLower(word), -1)
	}

	var joined strings.Builder
	joined.Grow(len(all))
	written := 0
	for at, broken := range hyphenated(all, brokenWord) {
		joined.WriteString(all[written:at])
		written = at + len(brokenWord)
		balance := votes[broken.joined()]
		if balance > 0 || balance == 0 && broken.looksCompound() {
			joined.WriteByte('-')
		}
	}
	joined.WriteString(all[written:])
	return joined.String()
}

func vote(votes map[string]int, word string, change int) {
	if _, isBroken := votes[word]; isBroken {
		votes[word] += change
	}
}

// halves are the letters and digits on each side of a hyphen.
type halves struct{ left, right string }

func (h halves) joined() string { return strings.ToLower(h.left + h.right) }

// looksCompound is true of Obi-Wan and PDP-11. No word is broken before a digit, or where its case goes up.
func (h halves) looksCompound() bool {
	startsWithDigit := strings.IndexFunc(h.right, unicode.IsDigit) == 0
	startsWithCapital := strings.IndexFunc(h.right, unicode.IsUpper) == 0
	return startsWithDigit || startsWithCapital && strings.ContainsFunc(h.left, unicode.IsLower)
}

// hyphenated yields where each hyphen is, and what it joins.
func hyphenated(all, hyphen string) iter.Seq2[int, halves] {
	return func(yield func(int, halves) bool) {
		for from := 0; strings.Contains(all[from:], hyphen); {
			at := from + strings.Index(all[from:], hyphen)
			from = at + len(hyphen)
			left := all[len(strings.TrimRightFunc(all[:at], text.IsAlphanumeric)):at]
			right := all[from : len(all)-len(strings.TrimLeftFunc(all[from:], text.IsAlphanumeric))]
			if !yield(at, halves{left, right}) {
				return
			}
		}
	}
}

func endsWord(r rune) bool { return !text.IsAlphanumeric(r) }

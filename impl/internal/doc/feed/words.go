package feed

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// wordRoom holds one word in lower case, which spares an allocation for each that is looked up.
type wordRoom [2 * maxToken]byte

// lower returns nothing for a word that is longer than any in our lists.
func (r *wordRoom) lower(word string) []byte {
	lowered := r[:0]
	if len(word) > maxToken {
		return lowered
	}
	for _, char := range word {
		lowered = utf8.AppendRune(lowered, unicode.ToLower(char))
	}
	return lowered
}

// wordsOf returns the first words and numbers of a text, in lower case. A link to a log or an archive has few.
func wordsOf(text string) []string {
	const longest = 120
	return strings.FieldsFunc(strings.ToLower(text[:min(len(text), longest)]), isDecoration)
}

func hasAny(words []string, wanted ...string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return slices.Contains(wanted, word) })
}

func isAlphanumeric(char rune) bool { return unicode.IsLetter(char) || unicode.IsDigit(char) }

func isDecoration(char rune) bool { return !isAlphanumeric(char) }

func hasWords(text string) bool { return strings.ContainsFunc(text, isAlphanumeric) }

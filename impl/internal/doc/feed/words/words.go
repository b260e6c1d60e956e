// Package words tells the words of a label from its decoration.
package words

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/gophermcp/gopher-mcp/impl/internal/text"
)

// Of returns the first words and numbers of a label, in lower case. A link to a log or an archive has few.
func Of(label string) []string {
	const longest = 120
	return strings.FieldsFunc(strings.ToLower(text.Prefix(label, longest)), IsDecoration)
}

// Include reports whether any of the wanted words is in the list.
func Include(list []string, wanted ...string) bool {
	return slices.ContainsFunc(list, func(word string) bool { return slices.Contains(wanted, word) })
}

// AreIn reports whether a label has any letter or digit.
func AreIn(label string) bool { return strings.ContainsFunc(label, text.IsAlphanumeric) }

// IsDecoration is true of all but letters and digits.
func IsDecoration(char rune) bool { return !text.IsAlphanumeric(char) }

// IsDigit knows only the digits of ASCII.
func IsDigit(char rune) bool { return '0' <= char && char <= '9' }

// Set is some words, each of which is known in lower case, with a capital and in capitals.
type Set map[string]bool

// NewSet takes words in lower case, with spaces between them.
func NewSet(list string) Set {
	set := Set{}
	for word := range strings.FieldsSeq(list) {
		_, first := utf8.DecodeRuneInString(word)
		set[word] = true
		set[strings.ToUpper(word)] = true
		set[strings.ToUpper(word[:first])+word[first:]] = true
	}
	return set
}

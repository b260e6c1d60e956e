// Package words tells the words of a label from its decoration.
package words

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Of returns the first words and numbers of a text, in lower case. A link to a log or an archive has few.
func Of(text string) []string {
	const longest = 120
	return strings.FieldsFunc(strings.ToLower(text[:min(len(text), longest)]), IsDecoration)
}

// Include reports whether any of the wanted words is in the list.
func Include(list []string, wanted ...string) bool {
	return slices.ContainsFunc(list, func(word string) bool { return slices.Contains(wanted, word) })
}

// AreIn reports whether a text has any letter or digit.
func AreIn(text string) bool { return strings.ContainsFunc(text, IsAlphanumeric) }

// IsAlphanumeric knows the letters and digits of every script.
func IsAlphanumeric(char rune) bool { return unicode.IsLetter(char) || unicode.IsDigit(char) }

// IsDecoration is true of all other characters.
func IsDecoration(char rune) bool { return !IsAlphanumeric(char) }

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

// Count returns how many words of a list are in the set.
func (s Set) Count(list []string) (count int) {
	for _, word := range list {
		if s[word] {
			count++
		}
	}
	return count
}

package html

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/gophermcp/gopher-mcp/impl/internal/text"
)

func isNumber(words string) bool { return words != "" && strings.Trim(words, "0123456789.,") == "" }

// raise writes ten squared as 10^2. The end of an ordinal or a title, and a sign such as * or [1], need no mark.
func raise(_ rune, words string) string {
	first, _ := utf8.DecodeRuneInString(words)
	endings := []string{"st", "nd", "rd", "th", "e", "er", "re", "ère", "ème", "me", "lle", "o"}
	isSum := len(words) > utf8.RuneLen(first) && strings.ContainsRune("-−+", first)
	if slices.Contains(endings, words) || !text.IsAlphanumeric(first) && !isSum {
		return words
	}
	if strings.ContainsAny(words[utf8.RuneLen(first):], "+-−/") {
		return "^(" + words + ")"
	}
	return "^" + words
}

// lower leaves H2O as it is, and marks only what would become part of a number.
func lower(before rune, words string) string {
	if unicode.IsDigit(before) {
		return "_" + words
	}
	return words
}

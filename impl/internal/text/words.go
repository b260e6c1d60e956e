package text

import "unicode"

// IsAlphanumeric knows the letters and digits of every script.
func IsAlphanumeric(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

// IsWords reports whether a line is mostly letters and digits, as art and rules are not.
func IsWords(line string) bool {
	balance := 0
	for _, r := range line {
		if IsAlphanumeric(r) || unicode.IsMark(r) {
			balance++
		} else if !unicode.IsSpace(r) {
			balance--
		}
	}
	return balance > 0
}

package pdf

import (
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// placeAccents puts on its letter each accent that TeX has drawn as a character of its own, just before it.
// Only their places on the page tell such a pair from one such as ˆC, so isOverNext is asked about each accent,
// by its offset in units of UTF-16.
func placeAccents(raw string, isOverNext func(offset int) bool) string {
	var placed strings.Builder
	placed.Grow(len(raw))
	offset := 0
	for raw != "" {
		first, size := utf8.DecodeRuneInString(raw)
		raw = raw[size:]
		next, nextSize := utf8.DecodeRuneInString(raw)
		if letter, ok := accented(first, next); ok && isOverNext(offset) {
			placed.WriteString(letter)
			raw = raw[nextSize:]
			offset += utf16.RuneLen(next)
		} else {
			placed.WriteRune(first)
		}
		offset += utf16.RuneLen(first)
	}
	return placed.String()
}

// accented returns the one character that is letter with a loose accent on it, if there is one.
func accented(accent, letter rune) (string, bool) {
	mark := combining(accent)
	if mark == 0 {
		return "", false
	}
	if letter == 'ı' {
		letter = 'i'
	}
	composed := norm.NFC.String(string([]rune{letter, mark}))
	return composed, utf8.RuneCountInString(composed) == 1
}

// combining returns the combining form of a loose accent, or 0.
func combining(accent rune) rune {
	switch accent {
	case '`':
		return '\u0300'
	case '´':
		return '\u0301'
	case 'ˆ':
		return '\u0302'
	case '˜':
		return '\u0303'
	case '¯':
		return '\u0304'
	case '˘':
		return '\u0306'
	case '˙':
		return '\u0307'
	case '¨':
		return '\u0308'
	case '˚':
		return '\u030a'
	case '˝':
		return '\u030b'
	case 'ˇ':
		return '\u030c'
	case '¸':
		return '\u0327'
	}
	return 0
}

package pdf

import (
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/gophermcp/gopher-mcp/impl/internal/text"
)

// brokenWord is what PDFium puts for a hyphen at the end of a line, having joined the two lines.
const brokenWord = "\ufffe"

// tidy turns the text of a page, as PDFium gives it, into sanitized text as it would be typed.
func tidy(raw string) string {
	joined := strings.ReplaceAll(raw, brokenWord, "")
	return strings.TrimSpace(placeAccents(text.Sanitize(text.UnixLines(joined))))
}

// placeAccents puts on its letter each accent that stands before it, as TeX draws them.
func placeAccents(raw string) string {
	var placed strings.Builder
	placed.Grow(len(raw))
	for raw != "" {
		first, size := utf8.DecodeRuneInString(raw)
		raw = raw[size:]
		next, nextSize := utf8.DecodeRuneInString(raw)
		if letter, ok := accented(first, next); ok {
			placed.WriteString(letter)
			raw = raw[nextSize:]
		} else {
			placed.WriteRune(first)
		}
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
	if accent == '´' && !strings.ContainsRune("aeiouyAEIOUY", letter) { // people type it´s
		return "", false
	}
	composed := norm.NFC.String(string([]rune{letter, mark}))
	return composed, utf8.RuneCountInString(composed) == 1
}

// combining returns the combining form of a loose accent, or 0. The grave is left out, since it is also a quote.
func combining(accent rune) rune {
	switch accent {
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

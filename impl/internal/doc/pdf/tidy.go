package pdf

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/gophermcp/gopher-mcp/impl/internal/text"
)

// tidy turns the text of a page, as PDFium gives it, into sanitized text as it would be typed.
func tidy(raw string) string {
	lines := strings.ReplaceAll(raw, "\r\n", "\n")
	lines = strings.ReplaceAll(lines, "\rc ", "© ") // TeX draws a circle, which its fonts keep at that code, around a c
	return strings.TrimSpace(text.Sanitize(text.UnixLines(spellLigatures(lines))))
}

// spellLigatures mends words in TeX's bitmap fonts, which name no characters. PDFium gives a ligature's code instead.
func spellLigatures(raw string) string {
	var spelled strings.Builder
	spelled.Grow(len(raw))
	for at := range len(raw) {
		letters := ligature(raw[at])
		if letters != "" && touchesLetters(raw[:at], letters, raw[at+1:]) {
			spelled.WriteString(letters)
		} else {
			spelled.WriteByte(raw[at])
		}
	}
	return spelled.String()
}

// ligature returns the letters at a code of TeX's encodings OT1 and T1, or "".
func ligature(code byte) string {
	switch code {
	case 0x0b, 0x1b:
		return "ff"
	case 0x0c, 0x1c:
		return "fi"
	case 0x0d, 0x1d:
		return "fl"
	case 0x0e, 0x1e:
		return "ffi"
	case 0x0f, 0x1f:
		return "ffl"
	}
	return ""
}

func touchesLetters(before, ligature, after string) bool {
	previous, _ := utf8.DecodeLastRuneInString(before)
	next, _ := utf8.DecodeRuneInString(after)
	endsAWord := ligature == "ff" && unicode.IsLetter(previous)
	return endsAWord || unicode.IsLower(next)
}

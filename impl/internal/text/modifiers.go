package text

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// A modifier is an invisible character that changes how its neighbours look. Emoji, Persian and the
// scripts of India need one or two in a row. A longer run has no use but to carry a hidden message.
const maxModifiers = 2

func isModifier(r rune) bool {
	switch r {
	case 0x200c, 0x200d, 0x034f: // joiners
		return true
	case 0x115f, 0x1160, 0x3164, 0xffa0: // Hangul fillers
		return true
	case 0x17b4, 0x17b5: // Khmer inherent vowels
		return true
	}
	return isSelector(r)
}

// isSelector reports whether r is a variation selector.
func isSelector(r rune) bool {
	switch {
	case r < 0xfe00:
		return 0x180b <= r && r <= 0x180f // Mongolian
	case r < 0xe0100:
		return r <= 0xfe0f
	}
	return r <= 0xe01ef
}

// dropModifierRuns removes each run of modifiers that writing has no use for.
func dropModifierRuns(text string) string {
	var clean strings.Builder
	copied := 0 // clean holds what is kept of the text before this byte
	for end := 0; ; {
		skipped := strings.IndexFunc(text[end:], isModifier)
		if skipped < 0 {
			break
		}
		start := end + skipped
		end = len(text) - len(strings.TrimLeftFunc(text[start:], isModifier))
		if !isUseful(text[:start], text[start:end]) {
			clean.WriteString(text[copied:start])
			copied = end
		}
	}
	if copied == 0 {
		return text
	}
	clean.WriteString(text[copied:])
	return clean.String()
}

// isUseful reports whether a run is short, and has a selector only directly after a character that it can vary.
func isUseful(before, run string) bool {
	if utf8.RuneCountInString(run) > maxModifiers {
		return false
	}
	first, size := utf8.DecodeRuneInString(run)
	if strings.ContainsFunc(run[size:], isSelector) {
		return false
	}
	if !isSelector(first) {
		return true
	}
	base, _ := utf8.DecodeLastRuneInString(before)
	return hasVariant(base, first)
}

// hasVariant reports whether a selector is of the kind that a character takes. After any other, it shows nothing
// and can only spell a hidden message.
func hasVariant(base, selector rune) bool {
	const (
		lastStandardized = 0xfe06
		textStyle        = 0xfe0e
		firstIdeographic = 0xe0100
		ideographicCount = 32 // the later ones can spell ASCII letters and digits
		myanmar          = 0x1000
	)
	switch {
	case base == utf8.RuneError || unicode.IsSpace(base):
		return false
	case selector >= firstIdeographic:
		return selector < firstIdeographic+ideographicCount && unicode.Is(unicode.Han, base)
	case selector >= textStyle:
		return canBeEmoji(base)
	case selector >= 0xfe00: // mathematics, ideographs, and some scripts from Myanmar on
		return selector <= lastStandardized && base >= myanmar
	}
	return unicode.Is(unicode.Mongolian, base)
}

func canBeEmoji(r rune) bool {
	if r < utf8.RuneSelf {
		return strings.ContainsRune("#*0123456789", r) // keycaps
	}
	return r == 'ℹ' || !unicode.IsLetter(r)
}

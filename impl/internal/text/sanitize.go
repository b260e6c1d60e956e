// Package text turns a server's bytes into text that is safe to show.
package text

import (
	"context"
	"encoding/binary"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Sanitize removes what could drive a terminal or hide words from a person: ANSI sequences, control,
// format and private-use characters, and runs of variation selectors or joiners. Tabs and line ends stay.
// A separator between two words, such as U+2028 or a form feed, leaves a space.
func Sanitize(text string) string { return SanitizeUntil(context.Background(), text) }

// SanitizeUntil is Sanitize for a long text. It may return nothing if ctx has ended.
func SanitizeUntil(ctx context.Context, text string) string {
	return sanitize(ctx, text, kept{layout: true, wordBreaks: true})
}

// Strip is Sanitize as the fetch tools are specified: a separator leaves nothing.
func Strip(text string) string { return sanitize(context.Background(), text, kept{layout: true}) }

// SanitizeField is Strip for a value that must stay on one line. Tabs go too.
func SanitizeField(text string) string { return sanitize(context.Background(), text, kept{}) }

// kept is what a sanitizer spares.
type kept struct{ layout, wordBreaks bool }

func sanitize(ctx context.Context, text string, keep kept) string {
	clean, hasModifier := dropHidden(ctx, text, keep)
	if hasModifier {
		return dropModifierRuns(clean)
	}
	return clean
}

func dropHidden(ctx context.Context, text string, keep kept) (_ string, hasModifier bool) {
	var clean strings.Builder
	copied := 0 // clean holds what is kept of the text before this byte
	watch := watch{ctx: ctx}
	for i := endOfASCII(text, 0); i < len(text); i = endOfASCII(text, i) {
		if watch.hasEnded(i) {
			return "", false
		}
		if keep.layout && isLayout(text[i]) {
			i++
			continue
		}
		r, size := utf8.DecodeRuneInString(text[i:])
		invalid := r == utf8.RuneError && size == 1
		if !invalid && !isHidden(r) {
			hasModifier = hasModifier || isModifier(r)
			i += size
			continue
		}
		if copied == 0 {
			clean.Grow(len(text))
		}
		clean.WriteString(text[copied:i])
		switch {
		case invalid:
			clean.WriteRune(utf8.RuneError)
		case r == '\x1b' || r == '\u009b':
			size = max(size, ansiLength(text[i:]))
		case keep.wordBreaks && unicode.IsSpace(r) && wouldJoin(clean.String(), text[i+size:]):
			clean.WriteByte(' ')
		}
		i += size
		copied = i
	}
	if copied == 0 {
		return text, hasModifier
	}
	clean.WriteString(text[copied:])
	return clean.String(), hasModifier
}

// wouldJoin reports whether two texts have no white space where they meet.
func wouldJoin(before, after string) bool {
	last, _ := utf8.DecodeLastRuneInString(before)
	next, _ := utf8.DecodeRuneInString(after)
	return before != "" && after != "" && !unicode.IsSpace(last) && !unicode.IsSpace(next)
}

// endOfASCII returns where a run of printable ASCII ends.
func endOfASCII(text string, from int) int {
	const eachByte = 0x0101010101010101
	for ; from+8 <= len(text); from += 8 {
		eight := binary.LittleEndian.Uint64([]byte(text[from : from+8]))
		tooLow := eight - ' '*eachByte
		tooHigh := eight + eachByte
		if (eight|tooLow|tooHigh)&(0x80*eachByte) != 0 { // a byte that is out of range sets its top bit in one of them
			break
		}
	}
	for from < len(text) && ' ' <= text[from] && text[from] < 0x7f {
		from++
	}
	return from
}

func isLayout(c byte) bool { return c == '\n' || c == '\r' || c == '\t' }

// isHidden reports whether a character other than printable ASCII is one that a person would not see.
func isHidden(r rune) bool {
	switch {
	case r < 0xa0:
		return true
	case 0xae <= r && r < 0x600, 0x2070 <= r && r < 0xd800: // most scripts, which spares them the tables
		return false
	case 0x2010 <= r && r < 0x2028: // dashes and quotes, likewise
		return false
	case r == '\u200c' || r == '\u200d': // Persian, Indic scripts and emoji need the joiners
		return false
	case 0xe0000 <= r && r <= 0xe0fff: // tags, and the unassigned characters around them
		return !isSelector(r)
	case r == 0x2065, 0xfff0 <= r && r <= 0xfff8: // unassigned, and never drawn
		return true
	}
	return unicode.In(r, unicode.Cf, unicode.Co, unicode.Zl, unicode.Zp)
}

package text

import "strings"

// ansiLength returns the bytes of the ECMA-48 sequence that text starts with, or 0. A control string must end
// on its own line, so that one stray escape cannot swallow the rest of a page.
func ansiLength(text string) int {
	if strings.HasPrefix(text, "\x1b[") || strings.HasPrefix(text, "\u009b") {
		afterParameters := skipRange(text, 2, '0', '?')
		if length := finalByteEnd(text, afterParameters, '@'); length > 0 {
			return length
		}
	}
	if len(text) < 2 || text[0] != '\x1b' {
		return 0
	}
	if strings.IndexByte("]PX^_", text[1]) >= 0 {
		if length := controlStringLength(text); length > 0 {
			return length
		}
	}
	return finalByteEnd(text, 1, '0')
}

// finalByteEnd passes over intermediate bytes, and returns where the final byte after them ends, or 0.
func finalByteEnd(text string, from int, lowestFinal byte) int {
	at := skipRange(text, from, ' ', '/')
	if at < len(text) && lowestFinal <= text[at] && text[at] <= '~' {
		return at + 1
	}
	return 0
}

func controlStringLength(text string) int {
	for at := 2; at < len(text); at++ {
		switch {
		case text[at] == '\a':
			return at + 1
		case strings.HasPrefix(text[at:], "\x1b\\"):
			return at + 2
		case text[at] == '\x1b' || text[at] == '\r' || text[at] == '\n':
			return 0
		}
	}
	return 0
}

func skipRange(text string, at int, lowest, highest byte) int {
	for at < len(text) && lowest <= text[at] && text[at] <= highest {
		at++
	}
	return at
}

// TrimColours removes the ANSI colour sequences that raw bytes start with.
func TrimColours(raw string) string {
	for strings.HasPrefix(raw, "\x1b[") {
		raw = raw[ansiLength(raw):]
	}
	return raw
}

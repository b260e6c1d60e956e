package uri

import (
	"strconv"
	"strings"
)

// EscapeQuery escapes all but the unreserved characters. A space becomes %20, never a plus.
func EscapeQuery(text string) string { return escape(text, "-._~") }

// EscapePath is EscapeQuery that leaves slashes alone.
func EscapePath(text string) string { return escape(text, "-._~/") }

// EscapeStray escapes what RFC 3986 forbids in a path and query. Existing escapes survive.
func EscapeStray(text string) string {
	const allowed = "-._~!$&'()*+,;=:@/?"
	if !strings.Contains(text, "%") {
		return escape(text, allowed)
	}
	var escaped strings.Builder
	for i := range len(text) {
		if startsWithEscape(text[i:]) {
			escaped.WriteByte('%')
		} else {
			escaped.WriteString(escape(text[i:i+1], allowed))
		}
	}
	return escaped.String()
}

func startsWithEscape(text string) bool {
	return len(text) >= len("%00") && text[0] == '%' && isHex(text[1]) && isHex(text[2])
}

func isHex(c byte) bool { return strings.IndexByte("0123456789abcdefABCDEF", c) >= 0 }

// EscapeSpaces makes a URL one word, as a link line needs it.
func EscapeSpaces(text string) string { return strings.ReplaceAll(text, " ", "%20") }

// escape escapes every byte but letters, digits and the given punctuation.
func escape(text, punctuation string) string {
	const hex = "0123456789ABCDEF"
	if consistsOf(text, punctuation) {
		return text
	}
	escaped := make([]byte, 0, 2*len(text))
	for i := range len(text) {
		if c := text[i]; consistsOf(text[i:i+1], punctuation) {
			escaped = append(escaped, c)
		} else {
			escaped = append(escaped, '%', hex[c>>4], hex[c&15])
		}
	}
	return string(escaped)
}

// Unescape decodes percent escapes to raw bytes. A percent sign that starts no escape stays.
func Unescape(text string) string {
	if !strings.Contains(text, "%") {
		return text
	}
	raw := make([]byte, 0, len(text))
	for i := 0; i < len(text); i++ {
		c := text[i]
		if startsWithEscape(text[i:]) {
			value, _ := strconv.ParseUint(text[i+1:i+3], 16, 8)
			c = byte(value)
			i += 2
		}
		raw = append(raw, c)
	}
	return string(raw)
}

// NormalizeEscapes spells each escape one way, as RFC 3986 allows: an unreserved character plainly,
// and any other in capitals.
func NormalizeEscapes(text string) string {
	if !strings.Contains(text, "%") {
		return text
	}
	var normal strings.Builder
	for i := 0; i < len(text); i++ {
		if startsWithEscape(text[i:]) {
			normal.WriteString(EscapeQuery(Unescape(text[i : i+3])))
			i += 2
		} else {
			normal.WriteByte(text[i])
		}
	}
	return normal.String()
}

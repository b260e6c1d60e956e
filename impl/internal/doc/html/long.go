package html

import (
	"strings"

	"golang.org/x/net/html"
)

// The tokenizer copies each token, and indexes a tag's attributes in many times their size.
// So it is stopped at a long token, and a new one goes on after that.
const (
	maxToken = 20 << 10
	// maxPiece is the most of a tag that is read, and of a text at one step. No URL that can be requested is as long.
	maxPiece = 16 << 10
	// The tokenizer goes over its index at each later tag, so it is also replaced after more attributes than these.
	usualAttributes = 64
)

// readLong takes a token that the tokenizer has given up on.
func (t *tokens) readLong() {
	var written string
	switch {
	case t.current.kind == html.ErrorToken:
		written, t.rest = cutLongTag(t.rest)
		t.tokenizer = newTokenizer(strings.NewReader(written))
		if t.current.kind = t.tokenizer.Next(); t.current.kind != html.ErrorToken {
			t.readTag(written)
		}
	case t.raw == 0 && strings.HasPrefix(t.rest, cdataStart):
		written, t.rest, _ = strings.Cut(t.rest, cdataEnd)
		t.readText(written)
	case t.current.kind == html.TextToken:
		written = firstPiece(t.rest)
		t.rest = t.rest[len(written):]
		t.readText(written)
	case strings.HasPrefix(t.rest, "<!--"):
		_, t.rest, _ = strings.Cut(t.rest, "-->")
	default:
		_, t.rest, _ = strings.Cut(t.rest, ">")
	}
	t.restart()
}

// cutLongTag returns the tag that source starts with, less the values and attributes that do not fit in maxPiece.
func cutLongTag(source string) (tag, rest string) {
	var kept strings.Builder
	for rest = source; ; {
		end := strings.IndexAny(rest, "=>")
		if end < 0 {
			return "", ""
		}
		isLast := rest[end] == '>'
		names := rest[:end]
		value := valueAt(rest[end:])
		rest = rest[end+len(value):]
		kept.WriteString(names[:min(len(names), max(maxPiece-kept.Len(), 0))])
		if isLast {
			return kept.String() + ">", rest[len(">"):]
		}
		if kept.Len()+len(value) <= maxPiece {
			kept.WriteString(value)
		}
	}
}

// valueAt returns the = that source starts with and the value after it, with its quotes.
func valueAt(source string) string {
	value, hasValue := strings.CutPrefix(source, "=")
	if !hasValue {
		return ""
	}
	value = strings.TrimLeft(value, spaces)
	var after string
	if strings.HasPrefix(value, `"`) || strings.HasPrefix(value, "'") {
		_, after, _ = strings.Cut(value[1:], value[:1])
	} else if end := strings.IndexAny(value, spaces+">"); end >= 0 {
		after = value[end:]
	}
	return source[:len(source)-len(after)]
}

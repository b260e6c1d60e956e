package html

import "strings"

// The tokenizer indexes a tag's attributes in many times their size, and goes over that index at each later tag.
// So it reads a longer tag than this only in a shortened form, and is then replaced.
const longTag = 2 << 10

// maxTag is the most of a tag that is read. It is longer than any URL that can be requested.
const maxTag = 16 << 10

func (t *tokens) readLongTag() {
	var tag string
	tag, t.rest = cutLongTag(t.rest)
	t.startWith(tag)
	t.read(tag)
	if t.current.startsRawText() {
		t.startWith("<" + t.current.name + ">")
		t.tokenizer.Next()
	} else {
		t.startWith("")
	}
}

// cutLongTag returns the tag that source starts with, less the values and attributes that do not fit in maxTag.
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
		kept.WriteString(names[:min(len(names), max(maxTag-kept.Len(), 0))])
		if isLast {
			return kept.String() + ">", rest[len(">"):]
		}
		if kept.Len()+len(value) <= maxTag {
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

package text

import (
	"iter"
	"sort"
	"strings"
	"unicode/utf8"
)

// stride is how many characters lie between two marks of a Text.
const stride = 1024

// Text is a string that finds any character quickly. Offsets on the wire count characters.
type Text struct {
	text  string
	chars int
	marks []int32 // the byte at which every stride-th character starts; nil for ASCII
}

// NewText indexes valid UTF-8.
func NewText(text string) Text {
	t := Text{text: text, chars: utf8.RuneCountInString(text)}
	if t.chars == len(text) {
		return t
	}
	count := 0
	for at := range text {
		if count%stride == 0 {
			t.marks = append(t.marks, int32(at))
		}
		count++
	}
	return t
}

func (t Text) String() string { return t.text }

// Chars returns the number of characters.
func (t Text) Chars() int { return t.chars }

// ExtraBytes returns the bytes of memory that t adds to source, whose memory it shares if nothing was changed.
func (t Text) ExtraBytes(source string) int {
	if t.text == source {
		return 4 * len(t.marks)
	}
	return 4*len(t.marks) + len(t.text)
}

// Byte returns the byte at which a character starts, or the length of the text if there is none.
func (t Text) Byte(char int) int {
	if char >= t.chars {
		return len(t.text)
	}
	if t.marks == nil {
		return char
	}
	at := int(t.marks[char/stride])
	for range char % stride {
		_, size := utf8.DecodeRuneInString(t.text[at:])
		at += size
	}
	return at
}

// Char is the inverse of Byte.
func (t Text) Char(at int) int {
	if t.marks == nil {
		return at
	}
	mark := sort.Search(len(t.marks), func(i int) bool { return int(t.marks[i]) > at }) - 1
	return mark*stride + utf8.RuneCountInString(t.text[t.marks[mark]:at])
}

// CutLine splits text at its first CRLF, LF or CR.
func CutLine(text string) (line, rest string) {
	const step = 512 // searching all of a text for an LF that it lacks would be quadratic
	for from := 0; from < len(text); from += step {
		part := text[from:min(from+step, len(text))]
		part, _, hasLF := strings.Cut(part, "\n")
		part, _, hasCR := strings.Cut(part, "\r")
		end := from + len(part)
		if hasCR {
			return text[:end], strings.TrimPrefix(text[end+1:], "\n")
		}
		if hasLF {
			return text[:end], text[end+1:]
		}
	}
	return text, ""
}

// Lines yields each line, without its end, and the byte at which it starts.
func Lines(text string) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		for start := 0; start < len(text); {
			line, rest := CutLine(text[start:])
			if !yield(start, line) {
				return
			}
			start = len(text) - len(rest)
		}
	}
}

// UnixLines turns CRLF and CR into LF.
func UnixLines(text string) string {
	return strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n")
}

// Prefix returns the longest start of text, in whole characters, that fits in limit bytes.
func Prefix(text string, limit int) string {
	if len(text) <= limit {
		return text
	}
	for limit > 0 && !utf8.RuneStart(text[limit]) {
		limit--
	}
	return text[:limit]
}

// Abridge is Prefix with an ellipsis where it cut.
func Abridge(text string, limit int) string {
	if len(text) <= limit {
		return text
	}
	return Prefix(text, limit-len("…")) + "…"
}

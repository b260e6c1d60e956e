// Package match finds words as a reader would: whatever their case and accents, and across wrapped lines.
package match

import (
	"bytes"
	"iter"
	"sort"
	"strings"
	"unicode/utf8"

	"github.com/gophermcp/gopher-mcp/impl/internal/doc"
	"github.com/gophermcp/gopher-mcp/impl/internal/fault"
	"github.com/gophermcp/gopher-mcp/impl/internal/text"
	"github.com/gophermcp/gopher-mcp/impl/internal/uri"
)

const maxBytes = 512

// Phrase is folded words.
type Phrase []byte

// Parse folds the value of the named argument.
func Parse(argument, words string) (Phrase, error) {
	if len(words) > maxBytes {
		return nil, fault.Invalid("The %s argument is longer than %d bytes.", argument, maxBytes)
	}
	if url := uri.Split(strings.TrimSpace(words)); url.Scheme != "" && url.Authority != "" { // the schemes of links are not searched
		url.Scheme = ""
		words = url.String()
	}
	p := of(text.Sanitize(words))
	if len(p) == 0 {
		return nil, fault.Invalid("The %s argument holds nothing to look for.", argument)
	}
	return p, nil
}

func of(words string) Phrase {
	folded, _ := fold(nil, words, afterBreak)
	return bytes.TrimRight(folded, " ")
}

// Is reports whether the phrase is all of a short text.
func (p Phrase) Is(source string) bool {
	folded := of(source)
	return len(folded) > 0 && p.lengthAt(folded) == len(folded)
}

// IsIn reports whether a short text holds the phrase.
func (p Phrase) IsIn(source string) bool {
	_, _, found := p.next(of(source), 0)
	return found
}

// next finds the first match in folded text that starts at or after from.
func (p Phrase) next(folded []byte, from int) (start, end int, found bool) {
	for start = from; ; start++ {
		skip := bytes.IndexByte(folded[start:], p[0])
		if skip < 0 {
			return 0, 0, false
		}
		start += skip
		if length := p.lengthAt(folded[start:]); length > 0 {
			return start, start + length, true
		}
	}
}

// lengthAt returns how much of the start of folded text matches, or 0. On either side,
// a hyphen inside a word may stand for a space, as in well-known, or for nothing, as at the end of a line.
func (p Phrase) lengthAt(source []byte) (at int) {
	inWord := func(s []byte, i int) bool {
		return s[i] == '-' && 0 < i && i+1 < len(s) && s[i-1] != '-' && s[i-1] != ' '
	}
	for i := 0; i < len(p); {
		switch {
		case at == len(source):
			return 0
		case source[at] == p[i], p[i] == ' ' && inWord(source, at), source[at] == ' ' && inWord(p, i):
			at, i = at+1, i+1
		case inWord(source, at):
			at++
		case inWord(p, i):
			i++
		default:
			return 0
		}
	}
	return at
}

// Matches is where a phrase occurs in one span of a text.
type Matches struct {
	phrase Phrase
	source string
	span   doc.Span
	folded []byte
	marks  []mark
}

// mark ties a piece of the text to where it starts in the folded text.
type mark struct {
	doc.Span
	folded int
	state  state
}

// Search takes time in proportion to the span.
func (p Phrase) Search(in *doc.Document, span doc.Span) *Matches {
	const stride = 2048
	m := &Matches{phrase: p, source: in.Text.String(), span: span, folded: make([]byte, 0, span.End-span.Start), marks: []mark{{}}}
	s := afterSpace
	for part := range in.Authored(span) {
		for at := part.Start; at < part.End; {
			piece := text.Prefix(m.source[at:part.End], stride)
			m.marks = append(m.marks, mark{doc.Span{Start: at, End: at + len(piece)}, len(m.folded), s})
			m.folded, s = fold(m.folded, piece, s)
			at += len(piece)
		}
	}
	return m
}

// Count returns the number of matches.
func (m *Matches) Count() (count int) {
	for _, at, found := m.phrase.next(m.folded, 0); found; _, at, found = m.phrase.next(m.folded, at) {
		count++
	}
	return count
}

// Passage is the text around a match.
type Passage struct {
	doc.Span
	Match int // where its first match starts
}

// Passages yields the matches that start at or after the byte from, each with up to margin bytes
// on either side, cut between words. A match that an earlier passage shows gets none of its own.
func (m *Matches) Passages(from, margin int) iter.Seq[Passage] {
	return func(yield func(Passage) bool) {
		shown, foldedShown := m.span.Start, 0
		for first, at, found := m.phrase.next(m.folded, m.foldedAt(from)); found; first, at, found = m.phrase.next(m.folded, at) {
			if at <= foldedShown {
				continue
			}
			start, _ := m.sourceOf(first)
			_, end := m.sourceOf(at - 1)
			passage := Passage{m.widen(doc.Span{Start: start, End: end}, min(shown, start), margin), start}
			if !yield(passage) {
				return
			}
			shown, foldedShown = passage.End, m.foldedAt(passage.End)
		}
	}
}

func (m *Matches) widen(match doc.Span, floor, margin int) doc.Span {
	const space = " \t\n"
	start := max(floor, match.Start-margin)
	for start < match.Start && !utf8.RuneStart(m.source[start]) {
		start++
	}
	before, after := m.source[start:match.Start], text.Prefix(m.source[match.End:m.span.End], margin)
	if cut := strings.IndexAny(before, space); cut >= 0 && start > floor {
		before = before[cut:]
	}
	if cut := strings.LastIndexAny(after, space); cut >= 0 && match.End+len(after) < m.span.End {
		after = after[:cut]
	}
	return doc.Span{Start: match.Start - len(strings.TrimLeft(before, space)), End: match.End + len(strings.TrimRight(after, space))}
}

// foldedAt returns the length of the folded text that comes before the byte source.
func (m *Matches) foldedAt(source int) int {
	from := m.marks[sort.Search(len(m.marks), func(i int) bool { return m.marks[i].Start > source })-1]
	folded, _ := fold(nil, m.source[from.Start:min(source, from.End)], from.state)
	return from.folded + len(folded)
}

// sourceOf returns the character that a folded byte came from.
func (m *Matches) sourceOf(index int) (start, end int) {
	from := m.marks[sort.Search(len(m.marks), func(i int) bool { return m.marks[i].folded > index })-1]
	var folded []byte
	for end = from.Start; from.folded+len(folded) <= index; {
		_, size := utf8.DecodeRuneInString(m.source[end:])
		start, end = end, end+size
		folded, from.state = fold(folded, m.source[start:end], from.state)
	}
	return start, end
}

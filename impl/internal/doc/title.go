package doc

import (
	"strings"
	"unicode"

	"github.com/gophermcp/gopher-mcp/impl/internal/text"
)

const maxTitle = 200

// Title returns the title that the document declares, or else its first heading, if that is marked up as one
// or opens the document.
func (d *Document) Title() string {
	if d.title != "" || len(d.headings) == 0 {
		return d.title
	}
	first := int(d.headings[0])
	if !d.markedUp {
		if at, _ := d.firstWords(); at < first {
			return ""
		}
	}
	return Label(d.headingAt(first).Text)
}

// OpeningTitle is Title, unless that is a heading with other words before it.
func (d *Document) OpeningTitle() string {
	if d.title == "" && len(d.headings) > 0 {
		if at, _ := d.firstWords(); at < int(d.headings[0]) && !isInFence(d.Text.String()[:d.headings[0]], at) {
			return ""
		}
	}
	return d.Title()
}

// isInFence reports whether the line at that byte belongs to a preformatted block, such as a banner.
func isInFence(top string, at int) bool {
	return strings.HasPrefix(top[at:], Fence) || strings.Count(top[:at], Fence)%2 == 1
}

// Caption stands in for a title.
func (d *Document) Caption() string {
	const maxCaption = 80
	_, line := d.firstWords()
	return text.Abridge(Label(line), maxCaption)
}

// firstWords returns the first line near the top that is not art or a link.
func (d *Document) firstWords() (at int, line string) {
	const top = 4096
	for at, line := range text.Lines(text.Prefix(d.Text.String(), top)) {
		if isWords(line) && !strings.HasPrefix(line, LinkMarker) {
			return at, line
		}
	}
	return top, ""
}

// Label makes words fit to be a title: one short line, which shares no memory with them.
func Label(words string) string {
	line := make([]byte, 0, 4*maxTitle+len(" "))
	for field := range strings.FieldsSeq(text.Prefix(words, 4*maxTitle)) {
		line = append(line, ' ')
		line = append(line, field...)
	}
	return text.Abridge(strings.TrimPrefix(string(line), " "), maxTitle)
}

// isWords reports whether a line is mostly letters and digits.
func isWords(line string) bool {
	balance := 0
	for _, r := range line {
		if unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r) {
			balance++
		} else if !unicode.IsSpace(r) {
			balance--
		}
	}
	return balance > 0
}

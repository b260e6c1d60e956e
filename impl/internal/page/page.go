// Package page is any document in one readable form: gemtext with absolute links.
package page

import (
	"iter"
	"slices"
	"strings"
	"unicode"

	"github.com/gophermcp/gopher-mcp/impl/internal/doc/gemtext"
	content "github.com/gophermcp/gopher-mcp/impl/internal/text"
)

const maxTitle = 200

// Page is immutable. Positions in it are bytes; Text turns them into character offsets.
type Page struct {
	Text    content.Text
	Assumed bool   // its charset was a guess
	Root    string // the scheme and authority of the server that it came from
	Clipped bool   // it grew too far beyond its source, and its end is missing

	title           string
	markedUp        bool    // its headings are not guesses
	headings, links []int32 // where those lines start
}

// Span is a range of bytes in a page.
type Span struct{ Start, End int }

// Whole returns the span of the entire page.
func (p *Page) Whole() Span { return Span{0, len(p.Text.String())} }

// Size returns the bytes of memory that the page holds beside source, the reply it was made from.
func (p *Page) Size(source string) int {
	return p.Text.SizeBeside(source) + 4*(cap(p.headings)+cap(p.links))
}

// Title returns the title that the page declares: HTML's, or else a first heading that is marked up as one or opens the page.
func (p *Page) Title() string {
	if p.title != "" || len(p.headings) == 0 {
		return p.title
	}
	if !p.markedUp {
		if at, _ := p.firstWords(); at < int(p.headings[0]) {
			return ""
		}
	}
	return Label(p.heading(int(p.headings[0])).Text)
}

// Caption stands in for a title.
func (p *Page) Caption() string {
	const maxCaption = 80
	_, line := p.firstWords()
	return content.Abridge(Label(line), maxCaption)
}

// firstWords returns the first line near the top that is not art or a link.
func (p *Page) firstWords() (at int, line string) {
	const top = 4096
	for at, line := range content.Lines(content.Prefix(p.Text.String(), top)) {
		if isWords(line) && !strings.HasPrefix(line, gemtext.LinkMarker) {
			return at, line
		}
	}
	return top, ""
}

// Label makes text fit to be a title: one short line.
func Label(text string) string {
	return content.Abridge(strings.Join(strings.Fields(content.Prefix(text, 4*maxTitle)), " "), maxTitle)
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

// Heading is a line that opens a section.
type Heading struct {
	At    int
	Level int
	Text  string
}

// Headings yields those that start within span.
func (p *Page) Headings(span Span) iter.Seq[Heading] { return within(p.headings, span, p.heading) }

func (p *Page) heading(at int) Heading {
	line, rest := content.CutLine(p.Text.String()[at:])
	level, text := gemtext.Heading(line)
	if level == 0 {
		underline, _ := content.CutLine(rest)
		level = underlineLevel(underline)
	}
	return Heading{at, level, text}
}

// Link is a line that leads to another page.
type Link struct {
	At         int
	Line       string
	URL, Label string
	Prompts    bool // it expects input
}

// Links yields those that start within span.
func (p *Page) Links(span Span) iter.Seq[Link] {
	return within(p.links, span, func(at int) Link {
		link := Link{At: at}
		link.Line, _ = content.CutLine(p.Text.String()[at:])
		marker := link.Line[:len(gemtext.LinkMarker)]
		link.URL, link.Label, _ = gemtext.Link(link.Line, marker)
		link.Prompts = marker == PromptMarker
		return link
	})
}

// Authored yields the parts of span that are worth searching, in order. It leaves out how the links
// start, which is mostly our own doing: up to the host or, on the page's own server, up to the last name.
func (p *Page) Authored(span Span) iter.Seq[Span] {
	return func(yield func(Span) bool) {
		for link := range p.Links(span) {
			skip := strings.Index(link.URL, "://") + 1
			if strings.HasPrefix(link.URL, p.Root+"/") {
				skip = max(strings.LastIndexByte(strings.TrimSuffix(link.URL, "/"), '/'), len(p.Root)) + 1
			}
			if !yield(Span{span.Start, link.At}) {
				return
			}
			span.Start = min(link.At+len(gemtext.LinkMarker+" ")+skip, span.End)
		}
		yield(span)
	}
}

func within[T any](starts []int32, span Span, read func(at int) T) iter.Seq[T] {
	return func(yield func(T) bool) {
		first, _ := slices.BinarySearch(starts, int32(span.Start))
		for _, at := range starts[first:] {
			if int(at) >= span.End || !yield(read(int(at))) {
				return
			}
		}
	}
}

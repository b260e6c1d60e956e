package doc

import (
	"regexp"
	"strings"
	"sync"

	"github.com/gophermcp/gopher-mcp/impl/internal/text"
)

const maxTitle = 200

// top is how far into a text its title is looked for.
const top = 4096

// Title returns OpeningTitle, or else a first heading that is marked up as one of the highest level.
func (d *Document) Title() string {
	if title := d.OpeningTitle(); title != "" {
		return title
	}
	if heading, found := d.firstHeading(); found && d.markedUp && heading.Level == 1 {
		return Label(heading.Text)
	}
	return ""
}

// OpeningTitle returns the title that the document declares, or else a heading with no other words before it.
func (d *Document) OpeningTitle() string {
	if d.title != "" {
		return d.title
	}
	heading, found := d.firstHeading()
	if at, _ := d.firstWords(); found && at >= heading.At {
		return Label(heading.Text)
	}
	return Label(titleField(d.frontMatter()))
}

// Caption stands in for a title.
func (d *Document) Caption() string {
	const maxCaption = 80
	_, line := d.firstWords()
	return text.Abridge(Label(line), maxCaption)
}

func (d *Document) firstHeading() (first Heading, found bool) {
	for heading := range d.Headings(Span{len(d.frontMatter()), d.Whole().End}) {
		return heading, true
	}
	return Heading{}, false
}

// firstWords returns the first line near the top that is not front matter, art or a link.
// A preformatted block counts as art if a heading follows.
func (d *Document) firstWords() (at int, line string) {
	start := len(d.frontMatter())
	_, hasHeading := d.firstHeading()
	inFence := false
	for at, line := range text.Lines(text.Prefix(d.Text.String()[start:], top)) {
		switch {
		case strings.HasPrefix(line, Fence):
			inFence = !inFence
		case inFence && hasHeading && d.markedUp:
		case text.IsWords(line) && !strings.HasPrefix(line, LinkMarker):
			return start + at, line
		}
	}
	return start + top, ""
}

var frontMatterPattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(?s)\s*(\+\+\+ *\n.*?\n\+\+\+|--- *\n[\w-]+:.*?\n---) *(\n|$)`)
})

// frontMatter returns the block of TOML or YAML that a site generator has left at the start of the text, if any.
func (d *Document) frontMatter() string {
	return frontMatterPattern().FindString(text.Prefix(d.Text.String(), top))
}

var titleFieldPattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?mi)^title *[:=] *["']?(.*?)["']? *$`)
})

func titleField(frontMatter string) string {
	if field := titleFieldPattern().FindStringSubmatch(frontMatter); field != nil {
		return field[1]
	}
	return ""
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

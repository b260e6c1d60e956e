package page

import (
	"strings"
	"unicode/utf8"

	"github.com/gophermcp/gopher-mcp/impl/internal/doc/gemtext"
	content "github.com/gophermcp/gopher-mcp/impl/internal/text"
	"github.com/gophermcp/gopher-mcp/impl/internal/uri"
)

// PromptMarker starts a link that expects input. It comes from Spartan.
const PromptMarker = "=:"

// Making links absolute can multiply a page, so growth beyond its source is limited.
const maxGrowth = 16 << 20

// Builder writes a page line by line. Its callers pass sanitized text.
type Builder struct {
	page     Page
	text     strings.Builder
	source   string
	previous string // the last line, if it could be an underlined heading
}

// NewBuilder starts a page that is made from source.
func NewBuilder(source string) *Builder {
	b := &Builder{source: source}
	b.text.Grow(len(source) + 1)
	return b
}

// Full reports whether the page has stopped taking lines.
func (b *Builder) Full() bool { return b.page.Clipped }

// Page finishes the page.
func (b *Builder) Page() *Page {
	text := b.text.String()
	switch {
	case text == b.source || strings.TrimSuffix(text, "\n") == b.source:
		text = b.source // share its memory
	case b.text.Cap() > len(text)+len(text)/8:
		text = strings.Clone(text)
	}
	finished := b.page
	finished.Text = content.NewText(text)
	return &finished
}

// line adds a line made of parts, and notes its start in index, if there is one.
func (b *Builder) line(index *[]int32, parts ...string) {
	b.previous = ""
	if b.text.Len() > len(b.source)+maxGrowth {
		b.page.Clipped = true
		return
	}
	if index != nil {
		*index = append(*index, int32(b.text.Len()))
	}
	for _, part := range parts {
		b.text.WriteString(part)
	}
	b.text.WriteByte('\n')
}

// Link adds a link to an absolute URL.
func (b *Builder) Link(url, label string) { b.link(gemtext.LinkMarker, url, label) }

func (b *Builder) link(marker, url, label string) {
	url = uri.EscapeSpaces(url)
	if label == "" {
		b.line(&b.page.links, marker, " ", url)
	} else {
		b.line(&b.page.links, marker, " ", url, " ", label)
	}
}

// Inert indents a line that gemtext would take for a link or a fence, on a page whose real links are written that way.
func Inert(line string) string {
	if strings.HasPrefix(line, gemtext.LinkMarker) || strings.HasPrefix(line, gemtext.Fence) {
		return " " + line
	}
	return line
}

// Prose adds a line of plain text, where headings are underlined or marked as in Markdown.
func (b *Builder) Prose(line string) {
	const longestHeading = 200
	if level, text := gemtext.Heading(line); level > 0 {
		if strings.HasPrefix(line[level:], " ") && !strings.HasSuffix(text, " #") && isWords(text) {
			b.line(&b.page.headings, line)
		} else {
			b.line(nil, line)
		}
		return
	}
	if b.previous != "" && underlines(line, b.previous) {
		b.page.headings = append(b.page.headings, int32(b.text.Len()-len(b.previous)-len("\n")))
	}
	b.line(nil, line)
	if len(line) <= longestHeading && !b.Full() {
		b.previous = line
	}
}

// underlines tells an underline from a rule across the page by its length.
func underlines(line, heading string) bool {
	if underlineLevel(line) == 0 {
		return false
	}
	width, words := len(strings.TrimSpace(line)), strings.TrimSpace(heading)
	return width >= utf8.RuneCountInString(words)-2 && width <= len(words)+4 && isWords(words)
}

func underlineLevel(line string) int {
	line = strings.Trim(line, " \t")
	if len(line) < 3 || strings.Trim(line, line[:1]) != "" {
		return 0
	}
	return strings.IndexByte("=-~", line[0]) + 1
}

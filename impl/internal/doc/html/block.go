package html

import (
	"strings"

	"github.com/gophermcp/gopher-mcp/impl/internal/doc"
	"github.com/gophermcp/gopher-mcp/impl/internal/text"
	"github.com/gophermcp/gopher-mcp/impl/internal/uri"
)

// A block is ended when it reaches one of these, so that little is held beside the page.
const (
	maxBlockBytes = 256 << 10
	maxBlockLinks = 1000
)

const maxIndent = 4

// block gathers the text of one paragraph, and writes it as a line followed by its links.
type block struct {
	page *doc.Builder
	base doc.Base

	heading      int // its level, or 0
	preformatted bool
	quoteDepth   int
	marker       string // of a list item, until its first line is written
	indent       int    // of the marker

	text   []byte
	links  []link
	opened int // which link is open, counting from 1; 0 if none is

	// What has to come before more text, if any comes.
	owedSpace bool
	owedEnd   bool
	owedCells int
	cellStart int // where the latest cell starts in text
}

type link struct {
	target     string
	start, end int // of its label in the block's text
}

func (b *block) write(words string) {
	if b.preformatted {
		b.text = append(b.text, words...)
		return
	}
	for i := range len(words) {
		if isSpace(words[i]) {
			b.owedSpace = true
			continue
		}
		if b.owesSeparation() {
			b.separate()
		}
		b.text = append(b.text, words[i])
	}
}

// endWith adds a space or a line end to preformatted text, unless that is at the start of a line or has one.
func (b *block) endWith(separator byte) {
	if len(b.text) == 0 {
		return
	}
	if last := b.text[len(b.text)-1]; last != '\n' && last != separator {
		b.text = append(b.text, separator)
	}
}

func (b *block) owesSeparation() bool { return b.owedSpace || b.owedEnd || b.owedCells > 0 }

// separate writes what is owed between the text so far and the text that comes now.
func (b *block) separate() {
	if b.owedEnd {
		b.end()
	}
	before := len(b.text)
	if len(b.text) > 0 {
		b.text = append(b.text, ' ')
	}
	if b.owedCells > 0 {
		for range b.owedCells {
			b.text = append(b.text, "| "...)
		}
		b.cellStart = len(b.text)
	}
	if open := b.openedLink(); open != nil && open.start == before {
		open.start = len(b.text)
	}
	b.owedSpace = false
	b.owedCells = 0
}

// startCell moves on by some columns of a table.
func (b *block) startCell(distance int) {
	b.closeLink()
	b.owedEnd = false
	b.owedCells += distance
}

// endIfTextFollows ends the block only if its latest cell turns out to have text on both sides of this place.
func (b *block) endIfTextFollows() {
	b.owedEnd = b.owedCells == 0 && len(b.text) > b.cellStart
}

func leadsAnywhere(target string) bool {
	scheme := uri.Split(target).Scheme
	return target != "" && target[0] != '#' && scheme != "javascript" && scheme != "data"
}

func (b *block) openedLink() *link {
	if b.opened == 0 {
		return nil
	}
	return &b.links[b.opened-1]
}

// openLink starts a link whose label is the text that follows.
func (b *block) openLink(target string) {
	b.closeLink()
	if leadsAnywhere(target) {
		b.links = append(b.links, link{target: target, start: len(b.text)})
		b.opened = len(b.links)
	}
}

func (b *block) closeLink() {
	if open := b.openedLink(); open != nil {
		open.end = len(b.text)
		b.opened = 0
	}
}

// addLink writes a label and its link, which may lie inside another.
func (b *block) addLink(target, label string) {
	label = strings.Trim(label, spaces)
	if label != "" && b.owesSeparation() {
		b.separate()
	}
	start := len(b.text)
	b.write(label)
	if leadsAnywhere(target) {
		b.links = append(b.links, link{target: target, start: start, end: len(b.text)})
	}
}

func (b *block) limit() {
	if len(b.text) > maxBlockBytes || len(b.links) > maxBlockLinks {
		b.end()
	}
}

// end writes the block and starts the next.
func (b *block) end() {
	// A link that has no label yet is wrapped around the next block.
	wrapping := ""
	if open := b.openedLink(); open != nil && b.opened == len(b.links) && open.start == len(b.text) {
		wrapping = open.target
		b.links = b.links[:len(b.links)-1]
		b.opened = 0
	}
	b.closeLink()
	b.flush(string(b.text))

	b.text = b.text[:0]
	b.links = b.links[:0]
	b.owedEnd = false
	b.owedCells = 0
	b.cellStart = 0
	b.openLink(wrapping)
}

func (b *block) flush(raw string) {
	words := text.Sanitize(raw) // an entity can spell any character
	switch {
	case strings.TrimSpace(words) == "":
	case b.preformatted:
		if number := b.takeNumber(); number != "" {
			b.page.Line(strings.TrimSpace(number))
		}
		b.writeFenced(words)
	case b.heading > 0:
		b.page.Heading("###"[:b.heading], " ", b.takeNumber(), words)
		b.heading = 0 // so that one without an end tag does not take in the paragraphs after it
	case b.isOneLink(words): // which is not said twice
	default:
		b.page.Line(doc.Inert(b.prefix() + words))
	}
	for _, l := range b.links {
		if b.page.Done() {
			return
		}
		label := doc.Label(text.Sanitize(raw[l.start:l.end]))
		b.page.Link(b.base.Resolve(l.target), strings.TrimSpace(b.takeNumber()+label))
	}
}

func (b *block) takeMarker() string {
	marker := b.marker
	b.marker = ""
	return marker
}

// takeNumber is takeMarker for a line that can do without a bullet.
func (b *block) takeNumber() string { return strings.TrimPrefix(b.takeMarker(), "* ") }

func (b *block) isOneLink(words string) bool {
	if len(b.links) != 1 {
		return false
	}
	coversAll := b.links[0].end-b.links[0].start == len(b.text)
	return coversAll && doc.Label(words) == words
}

func (b *block) prefix() string {
	prefix := b.takeMarker()
	if prefix != "" {
		prefix = strings.Repeat("  ", b.indent) + prefix
	}
	if b.quoteDepth > 0 {
		prefix = "> " + prefix
	}
	return prefix
}

func (b *block) writeFenced(lines string) {
	b.page.Line(doc.Fence)
	for _, line := range text.Lines(strings.Trim(lines, "\r\n")) {
		if strings.HasPrefix(line, doc.Fence) {
			line = doc.Inert(line)
		}
		b.page.Line(line)
	}
	b.page.Line(doc.Fence)
}

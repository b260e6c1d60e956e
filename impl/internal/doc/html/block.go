package html

import (
	"strings"
	"unicode/utf8"

	"github.com/gophermcp/gopher-mcp/impl/internal/doc"
	"github.com/gophermcp/gopher-mcp/impl/internal/text"
)

// A block is ended when it reaches one of these, so that little is held beside the page.
const (
	maxBlockBytes = 256 << 10
	maxBlockLinks = 1000
)

const (
	maxIndent = 4
	spaces    = " \t\n\r\f"
)

// block gathers the text of one paragraph, and writes it as a line followed by its asides and its links.
type block struct {
	page    *doc.Builder
	outline *outline
	base    doc.Base

	heading      int // its level, or 0
	preformatted bool
	quoteDepth   int
	marker       string // of a list item or a note, until its first line is written
	indent       int    // of the marker

	number int // of the blocks before it
	text   []byte
	asides []byte
	links  []link
	opened int // which link is open, counting from 1; 0 if none is

	// What has to come before more text, if any comes.
	owedSpace bool
	owedApart bool // a space, if two words would join without one
	owedEnd   bool
	owedCells int
	cellStart int // where the latest cell starts in text
}

func isSpace(c byte) bool { return c == ' ' || c == '\n' || c == '\t' || c == '\r' || c == '\f' }

func (b *block) write(words string) {
	if b.owedApart && words != "" {
		b.part(words)
	}
	if b.preformatted {
		b.text = append(b.text, words...)
		return
	}
	for words != "" {
		if isSpace(words[0]) {
			b.owedSpace = true
			words = words[1:]
			continue
		}
		if b.owesSeparation() {
			b.separate()
		}
		run := tidyStart(words)
		b.text = append(b.text, run...)
		words = words[len(run):]
	}
}

// tidyStart returns the first words of a text, for as long as single spaces part them.
func tidyStart(words string) string {
	end := 1
	for end < len(words) && words[end] >= ' ' && words[end-1]|words[end] != ' ' { // or both are spaces
		end++
	}
	return strings.TrimRight(words[:end], " ")
}

// keepApart sees that the text so far and the text to come do not make one word or number.
func (b *block) keepApart() { b.owedApart = true }

func (b *block) part(next string) {
	b.owedApart = false
	last, _ := utf8.DecodeLastRune(b.text)
	first, _ := utf8.DecodeRuneInString(next)
	if text.IsAlphanumeric(last) && text.IsAlphanumeric(first) {
		b.write(" ")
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

// hasProse reports whether the block has text and is no heading.
func (b *block) hasProse() bool { return len(b.text) > 0 && b.heading == 0 }

func (b *block) limit() {
	if len(b.text)+len(b.asides) > maxBlockBytes || len(b.links) > maxBlockLinks {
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
	b.writeText()
	b.writeLinks()
	b.outline.endBlock()

	b.number++
	b.text = b.text[:0]
	b.asides = b.asides[:0]
	b.links = b.links[:0]
	b.owedEnd = false
	b.owedCells = 0
	b.cellStart = 0
	b.openLink(wrapping)
}

func (b *block) writeText() {
	if len(b.text) == 0 && len(b.asides) == 0 {
		return
	}
	words := text.Sanitize(string(b.text)) // an entity can spell any character
	switch {
	case strings.TrimSpace(words) == "":
	case b.preformatted:
		b.outline.writeDue()
		if number := b.takeNumber(); number != "" {
			b.page.Line(strings.TrimSpace(number))
		}
		b.writeFenced(words)
	case b.heading > 0:
		words = b.takeNumber() + words
		if !b.outline.absorbs(words, true) {
			b.outline.writeHeading(b.heading, words)
		}
		b.heading = 0 // so that one without an end tag does not take in the paragraphs after it
	case b.outline.absorbs(words, false), b.isOneLink(words): // neither is said twice
	default:
		b.page.Line(doc.Inert(b.prefix() + words))
	}
	if len(b.asides) > 0 {
		b.outline.writeDue()
		b.page.Line("(", text.Sanitize(string(b.asides[len("; "):])), ")")
	}
}

func (b *block) takeMarker() string {
	marker := b.marker
	b.marker = ""
	return marker
}

// takeNumber is takeMarker for a line that can do without a bullet.
func (b *block) takeNumber() string { return strings.TrimPrefix(b.takeMarker(), "* ") }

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

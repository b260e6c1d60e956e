package html

import (
	"strings"

	"github.com/gophermcp/gopher-mcp/impl/internal/doc"
	"github.com/gophermcp/gopher-mcp/impl/internal/text"
)

const deepestHeading = 3

// Entry is a line of a book's table of contents.
type Entry struct {
	Label string // one sanitized line
	Level int    // from 1
	ID    string // of the element that it leads to; "" for the start of its document
}

// outline writes the headings. Each entry becomes one, and those of the text go below the entry that they are in.
type outline struct {
	page  *doc.Builder
	ahead map[string][]Entry // by ID
	due   []Entry            // before the block that is being gathered
	next  []Entry            // after it
	level int                // of the latest entry
	label string             // of the latest entry, until text follows it
}

func (o *outline) start(entries []Entry) {
	o.ahead = make(map[string][]Entry, len(entries))
	for _, entry := range entries {
		o.ahead[entry.ID] = append(o.ahead[entry.ID], entry)
	}
	o.reach("", false)
}

// reach is called at an element with an ID.
func (o *outline) reach(id string, isAfterText bool) {
	if isAfterText {
		o.next = append(o.next, o.ahead[id]...)
	} else {
		o.due = append(o.due, o.ahead[id]...)
	}
	delete(o.ahead, id)
}

// endBlock is called after each block.
func (o *outline) endBlock() {
	o.due = append(o.due, o.next...)
	o.next = nil
}

// absorbs writes the entries that are due before a block, and reports whether one has said all that the block does.
func (o *outline) absorbs(block string, isHeading bool) bool {
	const longestTitle, mostCompared = 400, 4
	isShort := len(block) <= longestTitle
	var later []Entry
	for i, entry := range o.due[:min(len(o.due), mostCompared)] {
		if isShort && isHeading && holdsWords(block, entry.Label) {
			o.due[i].Label = block
		}
		if isShort && holdsWords(o.due[i].Label, block) {
			o.due, later = o.due[:i+1], o.due[i+1:]
			break
		}
	}
	o.writeDue()
	o.due = later
	isSaid := isShort && o.label != "" && holdsWords(o.label, block)
	o.label = ""
	return isSaid
}

func (o *outline) writeDue() {
	for _, entry := range o.due {
		o.level = 0
		o.writeHeading(entry.Level, entry.Label)
		o.level = entry.Level
		o.label = entry.Label
	}
	o.due = nil
}

func (o *outline) writeHeading(level int, words string) {
	level = min(max(level, o.level+1), deepestHeading)
	o.page.Heading("###"[:level], " ", words)
}

// holdsWords reports whether the words of part stand in whole, whatever their case and punctuation.
func holdsWords(whole, part string) bool {
	wordsOf := func(line string) string {
		words := strings.FieldsFunc(strings.ToLower(line), func(r rune) bool { return !text.IsAlphanumeric(r) })
		return " " + strings.Join(words, " ") + " "
	}
	return whole == part || strings.ContainsFunc(part, text.IsAlphanumeric) && strings.Contains(wordsOf(whole), wordsOf(part))
}

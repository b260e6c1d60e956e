package html

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/gophermcp/gopher-mcp/impl/internal/doc"
	"github.com/gophermcp/gopher-mcp/impl/internal/text"
	"github.com/gophermcp/gopher-mcp/impl/internal/uri"
)

type link struct {
	target string
	start  int    // of its label in the block's text, while it is open
	label  string // once it is closed
}

func leadsAnywhere(target string) bool {
	scheme := uri.Split(target).Scheme
	return target != "" && target[0] != '#' && scheme != "javascript" && scheme != "data"
}

func labelOf(written string) string { return doc.Label(text.Sanitize(written)) }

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
		open.label = labelOf(string(b.text[open.start:]))
		b.opened = 0
	}
}

// addLink writes a label and its link, which may lie inside another.
func (b *block) addLink(target, label string) {
	label = strings.Trim(label, spaces)
	first, size := utf8.DecodeRuneInString(label)
	if isInitial := size == len(label) && unicode.IsLetter(first); isInitial { // a picture of a word's first letter
		b.write(label)
	} else {
		b.keepApart()
		b.write(label)
		b.keepApart()
	}
	if leadsAnywhere(target) {
		b.links = append(b.links, link{target: target, label: labelOf(label)})
	}
}

func (b *block) isOneLink(words string) bool { return len(b.links) == 1 && b.links[0].label == words }

func (b *block) writeLinks() {
	for _, l := range b.links {
		if b.page.Done() {
			return
		}
		b.outline.writeDue()
		b.page.Link(b.base.Resolve(l.target), strings.TrimSpace(b.takeNumber()+l.label))
	}
}

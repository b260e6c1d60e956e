package html

import (
	"bytes"
	"unicode/utf8"
)

// position is a place in the text of a block.
type position struct {
	block int
	at    int
}

func (b *block) position() position { return position{block: b.number, at: len(b.text)} }

// textSince returns where the words after a position start, or false if there are none in this block.
func (b *block) textSince(start position) (at int, found bool) {
	if start.block != b.number {
		return 0, false
	}
	at = min(max(start.at, b.cellStart), len(b.text))
	at = len(b.text) - len(bytes.TrimLeft(b.text[at:], spaces))
	return at, at < len(b.text)
}

// rewrite changes the text since start, if it is short. change is also told the character before it.
func (b *block) rewrite(start position, change func(before rune, words string) string) {
	const longest = 1 << 10
	at, found := b.textSince(start)
	if !found || len(b.text)-at > longest {
		return
	}
	before, _ := utf8.DecodeLastRune(b.text[:at])
	words := string(b.text[at:])
	if changed := change(before, words); changed != words {
		b.cutAt(at)
		b.text = append(b.text, changed...)
		b.keepApart()
	}
}

// moveAside takes the text since start out of its sentence.
func (b *block) moveAside(start position) {
	at, found := b.textSince(start)
	if !found {
		return
	}
	b.asides = append(b.asides, "; "...)
	b.asides = append(b.asides, bytes.Join(bytes.Fields(b.text[at:]), []byte(" "))...)
	if b.preformatted {
		b.cutAt(at)
		return
	}
	sentence := bytes.TrimRight(b.text[:at], " ")
	b.owedSpace = b.owedSpace || len(sentence) < at
	b.cutAt(len(sentence))
}

func (b *block) cutAt(at int) {
	b.text = b.text[:at]
	if open := b.openedLink(); open != nil {
		open.start = min(open.start, at)
	}
}

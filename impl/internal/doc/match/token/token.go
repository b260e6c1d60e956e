// Package token writes words as the tokens of the library's index, and patterns as FTS5 queries for them.
//
// A token is a word's stem, a mark, and the word itself if it differs: run^running. So one index finds both
// the very word, as that token, and all its forms, as the prefix run^.
//
// The index can drop a text only if it is given the same tokens again. Any change to them needs a new library format.
package token

import (
	"context"
	"iter"
	"strings"
	"unicode/utf8"

	"github.com/gophermcp/gopher-mcp/impl/internal/doc"
	"github.com/gophermcp/gopher-mcp/impl/internal/doc/match"
)

// mark is in no word. Alone it parts phrases, and before a letter it says that some word starts so.
const mark = "^"

// EveryPage is a phrase that the names of every page have.
const EveryPage = `"` + mark + `"`

func tokenOf(word string) string {
	stem := stemOf(word)
	if stem == word {
		return stem + mark
	}
	return stem + mark + word
}

// Columns are the tokens of a page, with spaces between them.
type Columns struct {
	Names    string // what it is called
	Prose    string
	Listings string // see Listings

	different int // at least as many as the page's different words
}

// IndexingBytes is about the memory that FTS5 takes to index them.
func (c Columns) IndexingBytes() int {
	const copies, perWord = 3, 300
	return copies*(len(c.Prose)+len(c.Listings)) + perWord*c.different
}

// All yields the tokens of every column.
func (c Columns) All() iter.Seq[string] {
	return strings.FieldsFuncSeq(c.Names+" "+c.Prose+" "+c.Listings, func(r rune) bool { return r == ' ' })
}

// maxInOrder bounds the bytes of a page's tokens, which SQLite holds in memory several times over.
// Past it, a word is indexed only once, and in no phrase.
const maxInOrder = 6 << 20

// OfPage returns the tokens of a document and of its names. It stops early once ctx has ended.
func OfPage(ctx context.Context, document *doc.Document, names string) Columns {
	v := vocabularyFor(document.Whole().End)
	defer v.release()
	var named, prose, listed column
	add := func(to *column, word match.Word) {
		token, isNew := v.tokenOf(word)
		hasRoom := prose.size()+listed.size() < maxInOrder
		if hasRoom || isNew {
			to.add(token, word.IsAlias || !hasRoom)
		}
	}
	for word := range match.Words(names) {
		add(&named, word)
	}
	listings := ListingsOf(document)
	for word := range match.AuthoredWords(document, document.Whole()) {
		if ctx.Err() != nil {
			break
		}
		if listings.Hold(word.Start) {
			add(&listed, word)
		} else {
			add(&prose, word)
		}
	}
	named.add(mark, false)
	return Columns{named.String(), prose.String(), listed.String(), len(v.entries)}
}

// lastInitial ends the alphabets, whose few letters each start so many words that FTS5 is slow to gather them.
const lastInitial = 0x7ff

type column struct {
	inOrder    strings.Builder
	aside      strings.Builder // what is in no phrase
	isParted   bool            // inOrder ends in a mark
	hasInitial [lastInitial + 1]bool
}

func (c *column) add(token string, isAside bool) {
	if token == mark && (isAside || c.isParted) { // one parts phrases as well as many
		return
	}
	if initial, _ := utf8.DecodeRuneInString(token); initial <= lastInitial && !c.hasInitial[initial] {
		c.hasInitial[initial] = true
		c.aside.WriteString(" " + mark + string(initial))
	}
	if isAside {
		c.aside.WriteString(" " + mark + " " + token)
	} else {
		c.inOrder.WriteString(token)
		c.inOrder.WriteByte(' ')
		c.isParted = token == mark
	}
}

func (c *column) size() int { return c.inOrder.Len() + c.aside.Len() }

func (c *column) String() string { return c.inOrder.String() + c.aside.String() }

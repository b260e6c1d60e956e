// Package token writes words as the tokens of the library's index, and patterns as FTS5 queries for them.
//
// A token is a word's stem, a mark, and the word itself if it differs: run^running. So one index finds both
// the very word, as that token, and all its forms, as the prefix run^.
//
// The index can drop a text only if it is given the same tokens again. Any change to them needs a new library format.
package token

import (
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
}

// OfPage returns the tokens of a document and of its names.
func OfPage(document *doc.Document, names string) Columns {
	size := document.Whole().End
	v := vocabularyFor(size)
	defer v.release()
	var named, prose, listed column
	prose.inOrder.Grow(size * 3 / 2)
	for word := range match.Words(names) {
		named.add(v.tokenOf(word), word.IsAlias)
	}
	listings := ListingsOf(document)
	for word := range match.AuthoredWords(document, document.Whole()) {
		if listings.Hold(word.Start) {
			listed.add(v.tokenOf(word), word.IsAlias)
		} else {
			prose.add(v.tokenOf(word), word.IsAlias)
		}
	}
	named.add(mark, false)
	return Columns{named.finish(), prose.finish(), listed.finish()}
}

// lastInitial ends the alphabets, whose few letters each start so many words that FTS5 is slow to gather them.
const lastInitial = 0x7ff

type column struct {
	inOrder    strings.Builder
	aside      strings.Builder // what is in no phrase
	hasInitial [lastInitial + 1]bool
}

func (c *column) add(token string, isAlias bool) {
	if initial, _ := utf8.DecodeRuneInString(token); initial <= lastInitial && !c.hasInitial[initial] {
		c.hasInitial[initial] = true
		c.aside.WriteString(" " + mark + string(initial))
	}
	if isAlias {
		c.aside.WriteString(" " + mark + " " + token)
	} else {
		c.inOrder.WriteString(token)
		c.inOrder.WriteByte(' ')
	}
}

func (c *column) finish() string {
	c.inOrder.WriteString(c.aside.String())
	return c.inOrder.String()
}

// Package token writes words as the tokens of the library's index, and patterns as FTS5 queries for them.
//
// A token is a word's stem, a mark, and the word itself if it differs: run^running. So one index finds both
// the very word, as that token, and all its forms, as the prefix run^.
//
// The index can drop a text only if it is given the same tokens again. Any change to them needs a new library format.
package token

import (
	"strings"
	"sync"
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

// remembered holds maps from words to their tokens, since stemming is slow.
var remembered = sync.Pool{New: func() any { return map[string]string{} }}

// OfPage returns the tokens of a document and of its names.
func OfPage(document *doc.Document, names string) Columns {
	tokens := remembered.Get().(map[string]string)
	defer remembered.Put(tokens)
	var named, prose, listed column
	for word := range match.Words(names) {
		named.add(word, tokens)
	}
	listings := ListingsOf(document)
	for word := range match.AuthoredWords(document, document.Whole()) {
		if listings.Hold(word.Start) {
			listed.add(word, tokens)
		} else {
			prose.add(word, tokens)
		}
	}
	return Columns{named.String() + " " + mark, prose.String(), listed.String()}
}

// lastInitial ends the alphabets, whose few letters each start so many words that FTS5 is slow to gather them.
const lastInitial = 0x7ff

type column struct {
	inOrder    strings.Builder
	aside      strings.Builder // what is in no phrase
	hasInitial [lastInitial + 1]bool
}

func (c *column) add(word match.Word, tokens map[string]string) {
	const maxRemembered = 28_000
	token, known := tokens[string(word.Folded)]
	if !known {
		if len(tokens) == maxRemembered {
			clear(tokens)
		}
		token = tokenOf(string(word.Folded))
		tokens[string(word.Folded)] = token
	}
	if initial, _ := utf8.DecodeRuneInString(token); initial <= lastInitial && !c.hasInitial[initial] {
		c.hasInitial[initial] = true
		c.aside.WriteString(" " + mark + string(initial))
	}
	if word.IsAlias {
		c.aside.WriteString(" " + mark + " " + token)
	} else {
		c.inOrder.WriteString(token)
		c.inOrder.WriteByte(' ')
	}
}

func (c *column) String() string { return c.inOrder.String() + c.aside.String() }

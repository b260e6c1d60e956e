package token

import (
	"sync"

	"github.com/gophermcp/gopher-mcp/impl/internal/doc/match"
)

const (
	// maxVocabulary is how many different words of one page are indexed. FTS5 holds them all in memory at once.
	maxVocabulary = 100_000
	// maxUses is how often one word of a page is indexed. A query holds the places of its words on all pages at once.
	maxUses = 1 << 16
	// Small pages share a vocabulary. They stay so far below both limits that their tokens do not depend on it.
	smallPageBytes, maxShared = 64 << 10, 28_000
)

// vocabulary remembers the tokens of words, since stemming is slow.
type vocabulary struct {
	entries  map[string]*entry
	isShared bool
}

type entry struct {
	token string
	uses  int
}

var shared = sync.Pool{New: func() any { return &vocabulary{entries: map[string]*entry{}, isShared: true} }}

func vocabularyFor(pageBytes int) *vocabulary {
	if pageBytes > smallPageBytes {
		return &vocabulary{entries: map[string]*entry{}}
	}
	return shared.Get().(*vocabulary)
}

func (v *vocabulary) release() {
	if v.isShared && len(v.entries) <= maxShared {
		shared.Put(v)
	}
}

// tokenOf returns the mark for a word that is past a limit.
func (v *vocabulary) tokenOf(word match.Word) (token string, isNew bool) {
	e, known := v.entries[string(word.Folded)]
	if !known {
		if len(v.entries) == maxVocabulary {
			return mark, false
		}
		folded := string(word.Folded)
		e = &entry{token: tokenOf(folded)}
		v.entries[folded] = e
	}
	e.uses++
	if e.uses > maxUses && !v.isShared {
		return mark, false
	}
	return e.token, !known
}

package token

import (
	"sync"

	"github.com/gophermcp/gopher-mcp/impl/internal/doc/match"
)

const (
	// maxVocabulary is how many different words of one page are indexed. FTS5 holds them all in memory at once.
	maxVocabulary = 100_000
	// Small pages share a vocabulary. It stays so far below maxVocabulary that their tokens do not depend on it.
	smallPageBytes, maxShared = 64 << 10, 28_000
)

// vocabulary remembers the tokens of words, since stemming is slow.
type vocabulary map[string]string

var shared = sync.Pool{New: func() any { return vocabulary{} }}

func vocabularyFor(pageBytes int) vocabulary {
	if pageBytes > smallPageBytes {
		return vocabulary{}
	}
	return shared.Get().(vocabulary)
}

func (v vocabulary) release() {
	if len(v) <= maxShared {
		shared.Put(v)
	}
}

func (v vocabulary) tokenOf(word match.Word) (token string, isNew bool) {
	token, known := v[string(word.Folded)]
	switch {
	case known:
		return token, false
	case len(v) == maxVocabulary:
		return mark, false
	}
	folded := string(word.Folded)
	v[folded] = tokenOf(folded)
	return v[folded], true
}

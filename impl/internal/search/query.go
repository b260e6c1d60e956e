// Package search answers a query from the library: the query language, the ranking, and the passages of a hit.
package search

import (
	"slices"
	"strings"

	"github.com/gophermcp/gopher-mcp/impl/internal/doc/match"
	"github.com/gophermcp/gopher-mcp/impl/internal/doc/match/token"
	"github.com/gophermcp/gopher-mcp/impl/internal/text"
)

// Query is what a search looks for. One without terms matches nothing, unless it only leaves pages out.
type Query struct {
	// A full hit has all of terms, and no hit has any of without.
	terms, without []term
	// isLong marks more than three words, which a page may answer without having them all.
	isLong bool
}

// term is one thing to look for: a word, a phrase, a prefix, or a choice between them.
type term struct {
	typed     string
	spellings []token.Spelling
}

// Parse reads words, "phrases", prefixes*, OR and -exclusions. Anything else is text,
// so the only error is a query that is too long.
func Parse(typed string) (Query, error) {
	if err := match.CheckLength("query", typed); err != nil {
		return Query{}, err
	}
	fields := splitFields(text.Sanitize(typed))
	var q Query
	for _, f := range withoutStopWords(fields, typed == strings.ToUpper(typed)) {
		switch {
		case f.excluded:
			q.without = append(q.without, f.term())
		case f.orPrevious:
			q.terms[len(q.terms)-1].addChoice(f.term())
		default:
			q.terms = append(q.terms, f.terms()...)
		}
	}
	q.terms = withoutRepeats(q.terms)
	q.isLong = max(len(fields), len(q.terms)) > 3
	return q, nil
}

// withoutStopWords drops the fields that count for nothing, unless that would leave nothing to look for.
func withoutStopWords(fields []field, shouted bool) (kept []field) {
	for i, f := range fields {
		isInChoice := f.orPrevious || i+1 < len(fields) && fields[i+1].orPrevious
		if isInChoice || !f.isStopWord(shouted) {
			kept = append(kept, f)
		}
	}
	if !slices.ContainsFunc(kept, func(f field) bool { return !f.excluded }) {
		return fields
	}
	return kept
}

func withoutRepeats(terms []term) (distinct []term) {
	for _, t := range terms {
		isSame := func(other term) bool { return slices.EqualFunc(t.spellings, other.spellings, slices.Equal) }
		if !slices.ContainsFunc(distinct, isSame) {
			distinct = append(distinct, t)
		}
	}
	return distinct
}

// terms returns the field as one term, unless it is a sentence in a script without spaces.
// Nothing shows where the words of that begin, so each pair of characters becomes a term.
func (f field) terms() []term {
	const longestWord = 4
	if f.quoted || f.prefix || len(f.words) <= longestWord || !match.IsUnspaced(f.words[0]) {
		return []term{f.term()}
	}
	var pairs []term
	for i := range len(f.words) - 1 {
		pair := f.words[i : i+2]
		pairs = append(pairs, field{text: strings.Join(pair, ""), words: pair}.term())
	}
	return pairs
}

func (f field) term() term {
	t := term{f.text, []token.Spelling{f.spell(f.words)}}
	if f.alias != "" && !f.quoted {
		t.spellings = append(t.spellings, f.spell([]string{f.alias}))
	}
	return t
}

func (f field) spell(words []string) (spelling token.Spelling) {
	for i, word := range words {
		switch {
		case f.prefix && i == len(words)-1:
			spelling = append(spelling, token.Prefix(word))
		case f.quoted:
			spelling = append(spelling, token.Exact(word))
		default:
			spelling = append(spelling, token.AnyForm(word))
		}
	}
	return spelling
}

func (t *term) addChoice(other term) {
	t.typed += " OR " + other.typed
	t.spellings = append(t.spellings, other.spellings...)
}

func (q Query) isEmpty() bool { return len(q.terms) == 0 && len(q.without) == 0 }

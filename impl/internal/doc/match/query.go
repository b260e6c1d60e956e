package match

import (
	"slices"
	"strings"

	"github.com/gophermcp/gopher-mcp/impl/internal/text"
)

// Query is what a search looks for. One without terms matches nothing, unless it only leaves pages out.
type Query struct {
	// Terms are all in a full hit, and none of Without is in any hit.
	Terms, Without []Term
	// IsQuestion marks more than three words, which a page may answer without having them all.
	IsQuestion bool

	pairs []pair
}

// ParseQuery reads words, "phrases", prefixes*, OR and -exclusions. Anything else is text,
// so the only error is a query that is too long.
func ParseQuery(typed string) (Query, error) {
	if err := checkLength("query", typed); err != nil {
		return Query{}, err
	}
	fields := splitFields(text.Sanitize(typed))
	markStopWords(fields, typed == strings.ToUpper(typed))

	var query Query
	for i, f := range fields {
		switch {
		case f.excluded:
			query.Without = append(query.Without, f.term())
		case f.orPrevious:
			query.Terms[len(query.Terms)-1].addChoice(f.term())
		case !f.stop:
			terms := f.terms()
			if isPlain(fields, i-1) && isPlain(fields, i) {
				allowJoined(&query.Terms[len(query.Terms)-1], &terms[0], fields[i-1].words[0]+f.words[0])
			}
			query.Terms = append(query.Terms, terms...)
		}
	}
	query.Terms = withoutRepeats(query.Terms)
	query.IsQuestion = max(len(fields), len(query.Terms)) > 3
	for i, term := range query.Terms {
		query.Terms[i].Framing = query.IsQuestion && slices.Contains(framingWords(), term.word)
	}
	query.pairs = pairsOf(fields, query.Terms)
	return query, nil
}

// markStopWords marks the fields that count for nothing, unless that would leave nothing to look for.
func markStopWords(fields []field, shouted bool) {
	hasTerms := false
	for i := range fields {
		fields[i].stop = !fields[i].excluded && !isInChoice(fields, i) && fields[i].isStopWord(shouted)
		hasTerms = hasTerms || !fields[i].stop && !fields[i].excluded
	}
	for i := range fields {
		fields[i].stop = fields[i].stop && hasTerms
	}
}

func isInChoice(fields []field, i int) bool {
	return fields[i].orPrevious || i+1 < len(fields) && fields[i+1].orPrevious
}

// isPlain reports whether a field is one bare word that could be half of another.
func isPlain(fields []field, i int) bool {
	if i < 0 || isInChoice(fields, i) {
		return false
	}
	f := fields[i]
	isBare := !f.quoted && !f.prefix && !f.excluded && !f.stop
	return isBare && len(f.words) == 1 && len(f.words[0]) >= shortestHalf && classAt(f.words[0], 0) == letter
}

func withoutRepeats(terms []Term) (distinct []Term) {
	for _, term := range terms {
		isSame := func(other Term) bool {
			if term.word != "" && other.word != "" {
				return term.Spellings[0].equals(other.Spellings[0])
			}
			return slices.EqualFunc(term.Spellings, other.Spellings, Spelling.equals)
		}
		if !slices.ContainsFunc(distinct, isSame) {
			distinct = append(distinct, term)
		}
	}
	return distinct
}

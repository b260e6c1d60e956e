package search

import (
	"strings"

	"github.com/gophermcp/gopher-mcp/impl/internal/doc/match/token"
)

// expression writes a term in the query syntax of FTS5.
func (t term) expression() string {
	var phrases []string
	for _, spelling := range t.spellings {
		phrases = append(phrases, spelling.Phrases()...)
	}
	return "(" + strings.Join(phrases, " OR ") + ")"
}

func join(terms []term, operator string) string {
	if len(terms) == 0 {
		return token.EveryPage
	}
	expressions := make([]string, len(terms))
	for i, t := range terms {
		expressions[i] = t.expression()
	}
	return "(" + strings.Join(expressions, " "+operator+" ") + ")"
}

// withEvery matches the pages that have every term.
func (q Query) withEvery() string { return q.lessExcluded(join(q.terms, "AND")) }

// withEveryOfTheirOwn is withEvery, but a term does not count in a page's listings.
func (q Query) withEveryOfTheirOwn() string {
	return q.lessExcluded("{names prose}: " + join(q.terms, "AND"))
}

// withEveryAndNamed is withEvery, for the pages that have some term in their names.
func (q Query) withEveryAndNamed() string {
	return "names: " + join(q.terms, "OR") + " AND " + q.withEvery()
}

// withAny matches the pages that have one of some terms.
func (q Query) withAny(terms []term) string { return q.lessExcluded(join(terms, "OR")) }

func (q Query) lessExcluded(expression string) string {
	if len(q.without) == 0 {
		return expression
	}
	return expression + " NOT " + join(q.without, "OR")
}

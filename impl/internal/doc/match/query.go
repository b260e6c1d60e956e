package match

import (
	"slices"
	"strings"
	"unicode"

	"github.com/gophermcp/gopher-mcp/impl/internal/text"
)

// Query is what a search looks for. One without terms matches nothing, unless it only leaves pages out.
type Query struct {
	// Terms are all in a full hit, and none of Without is in any hit.
	Terms, Without []Term
	// IsQuestion marks more than three words, which a page may answer without having them all.
	IsQuestion bool

	wording []string // the stems of all the words in their order, stop words too
}

// Term is one thing to look for: a word, a phrase, a prefix, or a choice between them.
type Term struct {
	Text      string // as it was typed
	Spellings []Spelling
}

// Spelling is one way in which a text can hold a term: these stems, in a row.
type Spelling struct {
	Stems  []string
	Prefix bool // the last one only has to start a stem
}

// ParseQuery reads words, "phrases", prefixes*, OR and -exclusions. Anything else is text,
// so the only error is a query that is too long.
func ParseQuery(typed string) (Query, error) {
	if err := checkLength("query", typed); err != nil {
		return Query{}, err
	}
	var query Query
	var stopTerms []Term
	fields := splitFields(text.Sanitize(typed))
	shouted := typed == strings.ToUpper(typed)
	wordCount := 0
	for i, f := range fields {
		wordCount++
		if f.excluded {
			query.Without = append(query.Without, f.term())
			continue
		}
		query.wording = append(query.wording, stems(f.words)...)
		inChoice := f.orPrevious || i+1 < len(fields) && fields[i+1].orPrevious
		switch {
		case f.orPrevious:
			query.Terms[len(query.Terms)-1].addChoice(f.term())
		case inChoice:
			query.Terms = append(query.Terms, f.term())
		case f.isStopWord(shouted):
			stopTerms = append(stopTerms, f.term())
		default:
			query.Terms = append(query.Terms, f.terms()...)
		}
	}
	if len(query.Terms) == 0 {
		query.Terms = stopTerms
	}
	query.Terms = withoutRepeats(query.Terms)
	query.IsQuestion = max(wordCount, len(query.Terms)) > 3
	return query, nil
}

func (t *Term) addChoice(other Term) {
	t.Text += " OR " + other.Text
	t.Spellings = append(t.Spellings, other.Spellings...)
}

func (t *Term) addSpelling(spelling Spelling) {
	if !slices.ContainsFunc(t.Spellings, spelling.equals) {
		t.Spellings = append(t.Spellings, spelling)
	}
}

func (s Spelling) equals(other Spelling) bool {
	return s.Prefix == other.Prefix && slices.Equal(s.Stems, other.Stems)
}

func withoutRepeats(terms []Term) (distinct []Term) {
	for _, term := range terms {
		isSame := func(other Term) bool { return slices.EqualFunc(term.Spellings, other.Spellings, Spelling.equals) }
		if !slices.ContainsFunc(distinct, isSame) {
			distinct = append(distinct, term)
		}
	}
	return distinct
}

func stems(words []string) []string {
	stemmed := make([]string, len(words))
	for i, word := range words {
		stemmed[i] = stem(word)
	}
	return stemmed
}

// isStopWord spares a word in capitals, such as IT or WHO, unless the whole query is in capitals.
func (f field) isStopWord(shouted bool) bool {
	if f.quoted || f.prefix {
		return false
	}
	isAcronym := len(f.text) > 1 && !strings.ContainsFunc(f.text, unicode.IsLower)
	if isAcronym && !shouted {
		return false
	}
	if len(f.words) == 2 && strings.ContainsAny(f.text, "'’") { // a contraction
		return f.words[1] == "t" || isStopWord(f.words[0]) && len(f.words[1]) <= 2
	}
	return len(f.words) == 1 && isStopWord(f.words[0])
}

// terms returns the field as one term, unless it is a sentence in a script without spaces.
// Nothing shows where the words of that begin, so each pair of characters becomes a term.
func (f field) terms() []Term {
	const longestWord = 4
	if f.quoted || f.prefix || len(f.words) <= longestWord || classAt(f.words[0], 0) != unspaced {
		return []Term{f.term()}
	}
	var pairs []Term
	for i := range len(f.words) - 1 {
		pair := f.words[i : i+2]
		pairs = append(pairs, Term{strings.Join(pair, ""), []Spelling{{Stems: pair}}})
	}
	return pairs
}

func (f field) term() Term {
	term := Term{Text: f.text}
	term.addWords(f.words, f.prefix)
	if f.compound != "" {
		term.addWords([]string{f.compound}, f.prefix)
	}
	return term
}

func (t *Term) addWords(words []string, prefix bool) {
	if !prefix {
		t.addSpelling(Spelling{Stems: stems(words)})
		return
	}
	last := words[len(words)-1]
	before := stems(words[:len(words)-1])
	t.addSpelling(Spelling{Stems: append(slices.Clone(before), last), Prefix: true})
	for _, completion := range completions(last) {
		t.addSpelling(Spelling{Stems: append(slices.Clone(before), completion)})
	}
}

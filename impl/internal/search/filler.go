package search

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
)

// stopWords say nothing about a subject.
var stopWords = strings.Fields(`
	a about after again all also am an and any anybody anyone anything are arent as at be because been before being
	between both but by can cant cannot could couldnt did didnt do does doesnt doing dont during each either else
	ever for from had has have havent having he her here hers herself him himself his how i im ive if in into is
	isnt it its itself just many me might much must my myself no nor not of on onto or other our ours shall she
	should so some somebody someone something such than that the their theirs them themselves then there these they
	theyre this those to too until upon us very via was wasnt we weve were what when where whether which while who
	whom whose why will with within wont would wouldnt you youre youve your yours yourself`)

// isStopWord spares a word in capitals, such as IT or WHO, unless the whole query is shouted.
func (f field) isStopWord(shouted bool) bool {
	if f.quoted || f.prefix || f.excluded {
		return false
	}
	isAcronym := len(f.text) > 1 && !strings.ContainsFunc(f.text, unicode.IsLower)
	if isAcronym && !shouted {
		return false
	}
	startsWithOne := slices.Contains(stopWords, f.words[0])
	if len(f.words) == 2 && strings.ContainsAny(f.text, "'’") { // a contraction
		return f.words[1] == "t" || startsWithOne && len(f.words[1]) <= 2
	}
	return len(f.words) == 1 && startsWithOne
}

var elision = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(?i:[cdjlmnst]|\pL*qu|un|(?:a|da|de|ne|que|su)ll)['’](\pL\pL.*)`)
})

// withoutElision drops the article or pronoun that French and Italian tie to a word, as in l'ordinateur.
func withoutElision(typed string) string { return elision().ReplaceAllString(typed, "$1") }

package token

import (
	"strings"
	"unicode/utf8"

	"github.com/blevesearch/snowballstem"
	"github.com/blevesearch/snowballstem/english"
	"github.com/blevesearch/snowballstem/russian"
)

// stemEndings are all that a stem may have after the letters that it shares with its word, as hope has for hoping.
var stemEndings = []string{"", "e", "i", "l", "y", "ie", "le"}

// stemOf reduces the regular forms of a folded word to one. The word's script chooses the language.
func stemOf(word string) string {
	switch {
	case isWithin(word, 'a', 'z'):
		return run(english.Stem, word)
	case isWithin(word, 'а', 'я'):
		return strings.ReplaceAll(run(russian.Stem, withFinalShortI(word)), "й", "и")
	}
	return word
}

func isWithin(word string, first, last rune) bool {
	return !strings.ContainsFunc(word, func(r rune) bool { return r < first || r > last })
}

func run(stemmer func(*snowballstem.Env) bool, word string) string {
	env := snowballstem.NewEnv(word)
	stemmer(env)
	return env.Current()
}

// withFinalShortI restores the й of endings such as -ый, which folding has made an и.
func withFinalShortI(word string) string {
	rest, endsInI := strings.CutSuffix(word, "и")
	if before, _ := utf8.DecodeLastRuneInString(rest); endsInI && strings.ContainsRune("аеиоуыэюя", before) {
		return rest + "й"
	}
	return word
}

package text

import (
	"math/rand/v2"
	"regexp"
	"testing"
)

// A regular expression states the grammar, but is too slow for a page that is all escapes.
func TestANSISequencesFollowTheirGrammar(t *testing.T) {
	const (
		controlSequence = `(?:\x1b\[|\x9b)[0-?]*[ -/]*[@-~]`
		controlString   = `\x1b[\]PX^_][^\x07\x1b\r\n]*(?:\x07|\x1b\\)`
		escapeSequence  = `\x1b[ -/]*[0-~]`
	)
	grammar := regexp.MustCompile(`^(?:` + controlSequence + `|` + controlString + `|` + escapeSequence + `)`)
	alphabet := []rune("\x1b\u009b\x1b[]P\\\a\n0? /@m~\x7fé")
	random := rand.New(rand.NewPCG(1, 1))
	for range 50_000 {
		sample := []rune{alphabet[random.IntN(3)]}
		for range random.IntN(6) {
			sample = append(sample, alphabet[random.IntN(len(alphabet))])
		}
		if got, want := ansiLength(string(sample)), len(grammar.FindString(string(sample))); got != want {
			t.Fatalf("%q: got %d, want %d", string(sample), got, want)
		}
	}
}

package token

import (
	"strings"
	"unicode/utf8"
)

// Pattern says which words of a text match one word of a query.
type Pattern struct {
	kind kind
	text string
}

type kind uint8

const (
	anyForm kind = iota
	exact
	prefix
)

// AnyForm matches the regular forms of a folded word.
func AnyForm(word string) Pattern { return Pattern{anyForm, stemOf(word)} }

// Exact matches only a folded word itself.
func Exact(word string) Pattern { return Pattern{exact, word} }

// Prefix matches the words that start so, or whose stems do.
func Prefix(start string) Pattern { return Pattern{prefix, start} }

// Matches agrees with what the index finds for the pattern.
func (p Pattern) Matches(word string) bool {
	const longestEnding = 2 // of stemEndings
	if !strings.HasPrefix(word, p.text[:max(1, len(p.text)-longestEnding)]) {
		return false // without the time that stemming takes
	}
	switch p.kind {
	case anyForm:
		return stemOf(word) == p.text
	case prefix:
		return strings.HasPrefix(word, p.text) || strings.HasPrefix(stemOf(word), p.text)
	default:
		return word == p.text
	}
}

// Spelling is words in a row. Only the last may be a Prefix.
type Spelling []Pattern

// Phrases writes the spelling as FTS5 phrases, of which a text must have one. Words hold no quotes, so they stay text.
func (s Spelling) Phrases() (phrases []string) {
	last := s[len(s)-1]
	initial, size := utf8.DecodeRuneInString(last.text)
	if len(s) == 1 && last.kind == prefix && size == len(last.text) && initial <= lastInitial {
		return []string{whole(mark + last.text)}
	}
	var start strings.Builder
	for _, p := range s[:len(s)-1] {
		start.WriteString(p.choices()[0] + " + ")
	}
	for _, choice := range last.choices() {
		phrases = append(phrases, start.String()+choice)
	}
	return phrases
}

func (p Pattern) choices() []string {
	switch p.kind {
	case anyForm:
		return []string{startingWith(p.text + mark)}
	case prefix:
		return p.completions()
	default:
		return []string{whole(tokenOf(p.text))}
	}
}

// completions tries each place at which the stem may end within a prefix: runni* must find run^running.
func (p Pattern) completions() []string {
	const longestSuffix = 16
	choices := []string{startingWith(p.text)}
	for at := range p.text {
		if at == 0 || len(p.text)-at > longestSuffix {
			continue
		}
		for _, ending := range stemEndings {
			if stem := p.text[:at] + ending; !strings.HasPrefix(stem, p.text) {
				choices = append(choices, startingWith(stem+mark+p.text))
			}
		}
	}
	return choices
}

func whole(token string) string { return `"` + token + `"` }

func startingWith(start string) string { return whole(start) + "*" }

package match

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/gophermcp/gopher-mcp/impl/internal/doc"
)

// Widen returns the passage around a match, fit for quoting. It stays within bounds, and takes up to so many
// characters on each side. It starts and ends with a sentence or a paragraph where one lies within them,
// and otherwise between words.
func Widen(in *doc.Document, match, bounds doc.Span, charsBefore, charsAfter int) doc.Span {
	text := in.Text.String()
	earliest := in.Text.Byte(max(0, in.Text.Char(match.Start)-charsBefore))
	latest := in.Text.Byte(in.Text.Char(match.End) + charsAfter)
	start := passageStart(text, max(bounds.Start, earliest), match.Start)
	end := passageEnd(text, match.End, min(bounds.End, latest))
	before := text[start:match.Start]
	after := text[match.End:end]
	// Lines without words, such as rules, are left off both ends.
	wordless := before[:len(before)-len(strings.TrimLeftFunc(before, isNotInWord))]
	before = strings.TrimLeftFunc(before[strings.LastIndexByte(wordless, '\n')+1:], unicode.IsSpace)
	lastWordEnd := len(strings.TrimRightFunc(after, isNotInWord))
	if lineEnd := strings.IndexByte(after[lastWordEnd:], '\n'); lineEnd >= 0 {
		after = after[:lastWordEnd+lineEnd]
	}
	after = strings.TrimRightFunc(after, unicode.IsSpace)
	return doc.Span{Start: match.Start - len(before), End: match.End + len(after)}
}

func isNotInWord(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsNumber(r) }

// passageStart returns the earliest of the best places to cut between two bytes.
func passageStart(text string, earliest, latest int) int {
	best := latest
	bestCut := noCut
	for at := earliest; at <= latest; at++ {
		if c := cutAt(text, at); c > bestCut {
			best = at
			bestCut = c
		}
	}
	return best
}

// passageEnd returns the latest of the best places to cut between two bytes.
func passageEnd(text string, earliest, latest int) int {
	best := earliest
	bestCut := noCut
	for at := latest; at >= earliest; at-- {
		if c := cutAt(text, at); c > bestCut {
			best = at
			bestCut = c
		}
	}
	return best
}

// cut says how good a place is to start or end a passage.
type cut int

const (
	noCut cut = iota
	betweenCharacters
	betweenWords
	betweenLines
	betweenSentences
)

// cutAt judges the place before the byte at. Where white space parts two things, its start stands for all of it.
func cutAt(text string, at int) cut {
	if at == 0 || at == len(text) {
		return betweenSentences
	}
	if !utf8.RuneStart(text[at]) || classAt(text, at) == optional {
		return noCut
	}
	last, _ := utf8.DecodeLastRuneInString(text[:at])
	if strings.ContainsRune("。！？", last) {
		return betweenSentences
	}
	if classAt(text, at) != space {
		if unicode.IsSpace(last) {
			return cutBefore(text, at)
		}
		return betweenCharacters
	}
	if unicode.IsSpace(last) {
		return betweenWords
	}
	return cutAcross(text[:at], text[at:])
}

// longestGap is as much white space as is looked at.
const longestGap = 100

// cutBefore judges the end of a run of white space as it does the start.
func cutBefore(text string, at int) cut {
	from := max(0, at-longestGap)
	gapStart := from + len(strings.TrimRightFunc(text[from:at], unicode.IsSpace))
	if gapStart == from {
		return betweenSentences
	}
	return cutAcross(text[:gapStart], text[gapStart:])
}

// cutAcross judges the white space that after starts with.
func cutAcross(before, after string) cut {
	after = after[:min(len(after), longestGap)]
	next := strings.TrimLeftFunc(after, unicode.IsSpace)
	lineEnds := strings.Count(after[:len(after)-len(next)], "\n")
	first, _ := utf8.DecodeRuneInString(next)
	switch {
	case next == "", lineEnds > 1:
		return betweenSentences
	case endsSentence(before) && !unicode.IsLower(first):
		return betweenSentences
	case lineEnds == 0:
		return betweenWords
	case standsAlone(next), standsAlone(lastLine(before)):
		return betweenSentences
	}
	return betweenLines
}

func lastLine(text string) string {
	const longest = 1024
	text = text[max(0, len(text)-longest):]
	return text[strings.LastIndexByte(text, '\n')+1:]
}

// standsAlone reports whether a line is a link, a heading, an item of a list or a fence.
func standsAlone(line string) bool {
	for _, marker := range [...]string{"=>", "#", "* ", "```"} {
		if strings.HasPrefix(line, marker) {
			return true
		}
	}
	return false
}

func endsSentence(text string) bool {
	const longestEnding = 16
	ending := strings.TrimRight(text[max(0, len(text)-longestEnding):], `"')]”’»*_`)
	last, size := utf8.DecodeLastRuneInString(ending)
	if last != '.' {
		return last == '…' || unicode.Is(unicode.Sentence_Terminal, last)
	}
	ending = ending[:len(ending)-size]
	word := ending[strings.LastIndexAny(ending, " \n(.")+1:]
	switch word {
	case "Mr", "Mrs", "Ms", "Dr", "Prof", "St", "No", "Fig", "vs", "cf":
		return false
	}
	isInitial := len(word) == 1 && word != "I" && classAt(word, 0) == letter
	return !isInitial
}

package match

import (
	"iter"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/gophermcp/gopher-mcp/impl/internal/doc"
)

const (
	// maxWord cuts what is no word, such as a line of base64. Its start is enough to find it.
	maxWord     = 64
	maxCompound = 24
)

// Word is a run of letters and digits or, in a script without spaces, one character.
type Word struct {
	Start, End int
	// Folded is valid until the next word. Its only ASCII symbols are those that end C++ and C#.
	Folded []byte
	// IsAlias marks another way to write the last word or the last few: koeln for Köln, and email for e-mail.
	IsAlias bool
}

// Words yields the words of text in order. An alias follows what it stands for.
func Words(text string) iter.Seq[Word] {
	return func(yield func(Word) bool) {
		var word Word
		compound := Word{IsAlias: true}
		parts := 0
		for readWord(text, word.End, &word) {
			if !yield(word) {
				return
			}
			if alias, ok := withUmlautsSpeltOut(text, word); ok && !yield(alias) {
				return
			}
			goesOn := isJoinedToNext(text, word)
			if parts == 0 && !goesOn {
				continue
			}
			if parts == 0 {
				compound.Start = word.Start
				compound.Folded = compound.Folded[:0]
			}
			parts++
			if len(compound.Folded) <= maxCompound {
				compound.Folded = append(compound.Folded, word.Folded...)
			}
			if goesOn {
				continue
			}
			parts = 0
			compound.End = word.End
			if len(compound.Folded) <= maxCompound && !yield(compound) {
				return
			}
		}
	}
}

var umlauts = strings.NewReplacer("ä", "ae", "ö", "oe", "ü", "ue", "Ä", "ae", "Ö", "oe", "Ü", "ue")

// withUmlautsSpeltOut returns a word as German is typed without umlauts, if it has any.
func withUmlautsSpeltOut(text string, word Word) (alias Word, ok bool) {
	written := text[word.Start:word.End]
	if len(written) == len(word.Folded) { // folding an umlaut makes it shorter
		return Word{}, false
	}
	composed := norm.NFC.String(written)
	if !strings.ContainsAny(composed, "äöüÄÖÜ") {
		return Word{}, false
	}
	var spelt Word
	readWord(umlauts.Replace(composed), 0, &spelt)
	return Word{Start: word.Start, End: word.End, Folded: spelt.Folded, IsAlias: true}, true
}

// AuthoredWords yields the words that are worth searching within a span of a document.
func AuthoredWords(in *doc.Document, span doc.Span) iter.Seq[Word] {
	return func(yield func(Word) bool) {
		for part := range in.Authored(span) {
			for word := range Words(in.Text.String()[part.Start:part.End]) {
				word.Start += part.Start
				word.End += part.Start
				if !yield(word) {
					return
				}
			}
		}
	}
}

// readWord reads the first word at or after the byte from, and reports whether there is one.
func readWord(text string, from int, word *Word) bool {
	folded := word.Folded[:0]
	at := from
	for at < len(text) {
		if isASCIILetter(text[at]) {
			if len(folded) == 0 {
				word.Start = at
			}
			if len(folded) < maxWord {
				folded = append(folded, text[at]|lowerCaseBit)
			}
			at++
			continue
		}
		c, size := firstChar(text[at:])
		inWord := c.class == letter || c.class == digit
		if len(folded) > 0 && !inWord && c.class != optional {
			at, folded = readEnding(text, at, folded)
			break
		}
		if len(folded) == 0 {
			word.Start = at
		}
		at += size
		if (inWord || c.class == unspaced) && len(folded) < maxWord {
			folded = append(folded, c.folded...)
		}
		if c.class == unspaced {
			break
		}
	}
	word.End = at
	word.Folded = folded
	return len(folded) > 0
}

// readEnding takes in the symbols of C++ and C#, and passes over the 's of a possessive.
func readEnding(text string, at int, folded []byte) (end int, whole []byte) {
	rest := text[at:]
	if rest[0] == ' ' {
		return at, folded
	}
	for _, ending := range [...]string{"'s", "’s", "'S", "’S"} {
		if strings.HasPrefix(rest, ending) && classAt(rest, len(ending)) != letter {
			return at + len(ending), folded
		}
	}
	if len(folded) == 1 && folded[0] >= 'a' {
		for _, ending := range [...]string{"++", "#"} {
			if strings.HasPrefix(rest, ending) && classAt(rest, len(ending)) != letter {
				return at + len(ending), append(folded, ending...)
			}
		}
	}
	return at, folded
}

// isJoinedToNext reports whether one symbol ties a word to the next, as in CP/M, or a hyphen at the end of a line.
// Numbers are never tied to each other: 20-12 is not 2012.
func isJoinedToNext(text string, word Word) bool {
	rest := text[word.End:]
	if rest == "" || rest[0] == ' ' {
		return false
	}
	joiner, size := firstChar(rest)
	rest = rest[size:]
	switch joiner.folded {
	case "-":
		if wrapped, ok := strings.CutPrefix(rest, "\n"); ok {
			rest = strings.TrimLeft(wrapped, " \t")
		}
	case "'", "/", ".", "_", "&":
	default:
		return false
	}
	next := classAt(rest, 0)
	last := word.Folded[len(word.Folded)-1]
	return next == letter || next == digit && (last < '0' || last > '9')
}

func classAt(text string, at int) class {
	if at >= len(text) {
		return space
	}
	c, _ := firstChar(text[at:])
	return c.class
}

// IsUnspaced reports whether a word is a character of a script without spaces.
func IsUnspaced(word string) bool { return classAt(word, 0) == unspaced }

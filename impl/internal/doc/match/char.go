package match

import (
	"strings"
	"sync/atomic"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
	"golang.org/x/text/unicode/rangetable"
)

// class is the part that a character plays in a text.
type class uint8

const (
	symbol class = iota
	space
	letter
	digit
	unspaced // a letter of a script that may wrap anywhere, such as Chinese or Thai
	optional // a mark that writers may leave out, such as an accent or an Arabic vowel
)

// char is a character in the form in which texts are compared: without case, optional marks or typographic variants.
type char struct {
	folded string
	class  class
	// combines marks a part of the character before it, such as the voicing mark of kana or the vowel of a Hangul syllable.
	combines bool
}

// charBlocks is filled a block at a time, on demand, as normalizing each character of a page would be slow.
var charBlocks [unicode.MaxRune>>8 + 1]atomic.Pointer[[256]char]

// firstChar returns the character that text starts with, and its size in text.
// That is the same whether Unicode spells it whole or in parts.
func firstChar(text string) (c *char, size int) {
	c, size = firstRune(text)
	if size == len(text) || text[size] < utf8.RuneSelf {
		return c, size
	}
	if next, _ := firstRune(text[size:]); next.combines && (c.class == letter || c.class == unspaced) {
		return composedChar(text, c.class)
	}
	return c, size
}

func composedChar(text string, class class) (c *char, size int) {
	const mostParts = 8
	_, size = firstRune(text)
	for range mostParts {
		next, nextSize := firstRune(text[size:])
		if !next.combines {
			break
		}
		size += nextSize
	}
	c = &char{class: class}
	for _, r := range norm.NFKC.String(text[:size]) {
		part, _ := firstRune(string(r))
		c.folded += part.folded
	}
	return c, size
}

func firstRune(text string) (c *char, size int) {
	r, size := utf8.DecodeRuneInString(text)
	block := charBlocks[r>>8].Load()
	if block == nil {
		block = new([256]char)
		for i := range block {
			block[i] = newChar(r&^0xff | rune(i))
		}
		charBlocks[r>>8].Store(block)
	}
	return &block[r&0xff], size
}

// assigned keeps a build with newer Unicode tables from finding other words in a text that the library has indexed.
var assigned = rangetable.Assigned("15.0.0")

func newChar(r rune) char {
	if r <= ' ' || r == '—' || unicode.IsSpace(r) {
		return char{folded: " ", class: space}
	}
	if !unicode.Is(assigned, r) && !isEmoji(r) {
		return char{folded: string(r), class: symbol}
	}
	if unicode.IsDigit(r) {
		return char{folded: asciiDigit(r), class: digit}
	}
	folded := withoutVariants(r)
	if folded == "" {
		return char{class: optional}
	}
	combines := !norm.NFKC.PropertiesString(norm.NFKC.String(string(r))).BoundaryBefore()
	isSubjoined := unicode.Is(unicode.Tibetan, r) && unicode.IsMark(r) // which NFKC never composes
	return char{folded, classOf(r, folded), combines || isSubjoined}
}

func classOf(r rune, folded string) class {
	switch {
	case strings.ContainsFunc(folded, isASCIISymbol):
		return symbol
	case isUnspaced(r):
		return unspaced
	case unicode.IsLetter(r), unicode.IsMark(r):
		return letter
	case unicode.IsNumber(r):
		return digit
	}
	return symbol
}

// asciiDigit relies on Unicode keeping the digits of every script in runs from zero to nine.
func asciiDigit(r rune) string {
	zero := r
	for unicode.IsDigit(zero - 1) {
		zero--
	}
	return string('0' + (r-zero)%10)
}

func withoutVariants(r rune) string {
	if unicode.In(r, unicode.Hangul, unicode.Hiragana, unicode.Katakana) { // their parts are not accents
		return norm.NFKC.String(string(r))
	}
	if r == '´' { // typed for an apostrophe, though Unicode makes it a space and an accent
		return "'"
	}
	caseless := cases.Fold().String(norm.NFKD.String(string(r)))
	var folded strings.Builder
	for _, part := range norm.NFKD.String(caseless) {
		if !isOptional(part) {
			folded.WriteString(plainForm(part))
		}
	}
	return folded.String()
}

func isOptional(r rune) bool {
	switch r {
	case '\u3099', '\u309a': // the voicing marks of kana make other letters
		return false
	case '\u200c', '\u200d', '\u0640', '\u093c': // the joiners, the Arabic stretch and the Devanagari nukta
		return true
	}
	return unicode.IsMark(r) &&
		unicode.In(r, unicode.Inherited, unicode.Arabic, unicode.Hebrew, unicode.Syriac, unicode.Cyrillic)
}

// plainForm returns what people type for the letters and punctuation that Unicode does not decompose.
func plainForm(r rune) string {
	switch r {
	case 'ø':
		return "o"
	case 'ł':
		return "l"
	case 'đ', 'ð':
		return "d"
	case 'ħ':
		return "h"
	case 'ı':
		return "i"
	case 'æ':
		return "ae"
	case 'œ':
		return "oe"
	case 'þ':
		return "th"
	case '\u0671': // alef wasla
		return "\u0627"
	case '\u0649', '\u06cc': // alef maksura and the Persian yeh
		return "\u064a"
	case '\u06a9': // the Persian kaf
		return "\u0643"
	case '\u0629': // ta marbuta
		return "\u0647"
	case '‘', '’', '‚', '‛', '‹', '›', 'ʼ', 'ʻ', '′', '\u05f3':
		return "'"
	case '“', '”', '„', '‟', '«', '»', '「', '」', '『', '』', '\u05f4':
		return `"`
	case '‐', '‒', '–', '−', '֊', '\u05be':
		return "-"
	case '、', '\u060c', '፣':
		return ","
	case '。', '।', '։', '።', '\u06d4':
		return "."
	case '\u061b':
		return ";"
	case '\u061f':
		return "?"
	case '⁄':
		return "/"
	}
	return string(r)
}

func isASCIISymbol(r rune) bool {
	return r < utf8.RuneSelf && !unicode.IsLetter(r) && !unicode.IsDigit(r)
}

func isUnspaced(r rune) bool {
	if unicode.IsPunct(r) {
		return false
	}
	return isEmoji(r) || r == 'ー' || r == 'ｰ' || unicode.In(r,
		unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Bopomofo, unicode.Hangul,
		unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar, unicode.Tibetan)
}

func isEmoji(r rune) bool { return 0x1f300 <= r && r <= 0x1faff }

const lowerCaseBit = 0x20

func isASCIILetter(b byte) bool { return 'a' <= b|lowerCaseBit && b|lowerCaseBit <= 'z' }

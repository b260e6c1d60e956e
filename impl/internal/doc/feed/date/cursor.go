package date

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/gophermcp/gopher-mcp/impl/internal/doc/feed/words"
)

// cursor is the text that is still to be read. Copying it marks a place to go back to.
// No step reads more than maxToken bytes, so a date can be tried at many places of a long label.
type cursor struct{ rest string }

const maxToken = 24

// take reads the characters that match.
func (c *cursor) take(matches func(rune) bool) string {
	end := len(c.rest)
	for at, char := range c.rest {
		if at >= maxToken || !matches(char) {
			end = at
			break
		}
	}
	taken := c.rest[:end]
	c.rest = c.rest[end:]
	return taken
}

func (c *cursor) digits() string { return c.take(words.IsDigit) }
func (c *cursor) word() string   { return c.take(unicode.IsLetter) }
func (c *cursor) spaces()        { c.take(isSpace) }

// skip reads the first of the options that comes next, in any letter case.
func (c *cursor) skip(options ...string) bool {
	const caseBit = 0x20
	for _, option := range options {
		mayMatch := len(c.rest) >= len(option) && c.rest[0]|caseBit == option[0]|caseBit
		if mayMatch && strings.EqualFold(c.rest[:len(option)], option) {
			c.rest = c.rest[len(option):]
			return true
		}
	}
	return false
}

// skipWord is skip for options that must not be the start of a longer word.
func (c *cursor) skipWord(options ...string) bool {
	ahead := *c
	if ahead.skip(options...) && !unicode.IsLetter(ahead.peek()) {
		*c = ahead
		return true
	}
	return false
}

func (c *cursor) peek() rune {
	char, _ := utf8.DecodeRuneInString(c.rest)
	return char
}

// isSpace leaves out the tab, which ends the date of a twtxt line.
func isSpace(char rune) bool { return char != '\t' && unicode.IsSpace(char) }

func isDash(char rune) bool { return char == '-' || '‐' <= char && char <= '―' || char == '−' }

// number returns the value of a few digits.
func number(digits string) (value int) {
	for _, digit := range digits {
		value = 10*value + int(digit-'0')
	}
	return value
}

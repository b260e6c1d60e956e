package date

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/gophermcp/gopher-mcp/impl/internal/doc/feed/words"
)

// cursor is the text that is still to be read. Copying it marks a place to go back to.
type cursor string

// take reads the characters that match.
func (c *cursor) take(matches func(rune) bool) string {
	all := string(*c)
	*c = cursor(strings.TrimLeftFunc(all, matches))
	return all[:len(all)-len(*c)]
}

func (c *cursor) word() string { return c.take(unicode.IsLetter) }

// number reads as many digits as it may, and reports whether there were enough.
func (c *cursor) number(least, most int) (value int, ok bool) {
	digits := 0
	for ; digits < most && c.atDigit(); digits++ {
		value = 10*value + int((*c)[0]-'0')
		*c = (*c)[1:]
	}
	return value, digits >= least
}

// skip reads the first of the options that comes next, in any letter case.
func (c *cursor) skip(options ...string) bool {
	const lowerCase = 0x20
	for _, option := range options {
		mayFit := len(*c) >= len(option) && (*c)[0]|lowerCase == option[0]|lowerCase // which spares most comparisons
		if mayFit && strings.EqualFold(string((*c)[:len(option)]), option) {
			*c = (*c)[len(option):]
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

// gap reads what may stand between the parts of a date, and reports whether that starts with a mark.
func (c *cursor) gap() bool {
	char := c.peek()
	isMark := isDash(char) || strings.ContainsRune("/._年月년월", char)
	if isMark {
		*c = (*c)[utf8.RuneLen(char):]
	}
	c.skip(",")
	c.take(isSpace)
	c.skip("of ", "de ")
	return isMark
}

// skipOrdinal reads what may follow the number of a day.
func (c *cursor) skipOrdinal() {
	c.skipWord("st", "nd", "rd", "th", "er", "º")
	c.skip("日", "일")
}

func (c *cursor) peek() rune {
	char, _ := utf8.DecodeRuneInString(string(*c))
	return char
}

func (c *cursor) atDigit() bool { return *c != "" && words.IsDigit(rune((*c)[0])) }

// isSpace leaves out the tab, which ends the date of a twtxt line.
func isSpace(char rune) bool { return char != '\t' && unicode.IsSpace(char) }

func isDash(char rune) bool { return char == '-' || '‐' <= char && char <= '―' || char == '−' }

package date

import (
	"strings"
	"time"
	"unicode"

	"github.com/gophermcp/gopher-mcp/impl/internal/doc/feed/words"
	"github.com/gophermcp/gopher-mcp/impl/internal/text"
)

// clock is the time of day that is written with a date.
type clock struct {
	present bool
	// exact is set if the time exists and its zone is known. No zone means UTC.
	exact bool
	zoned bool
	// afterMidnight counts from the start of the written day in UTC. A zone can make it negative.
	afterMidnight time.Duration
}

// readClock reads the time and the zone that follow a date, if there are any.
func readClock(start *cursor) clock {
	c := *start
	c.take(func(char rune) bool { return isSpace(char) || isDash(char) || strings.ContainsRune(",_@", char) })
	c.skip("T", "at ")
	hour, hasHour := c.number(1, 2)
	hasColon := c.skip(":")
	minute, hasMinute := c.number(2, 2)
	if !hasHour || !hasColon || !hasMinute {
		return clock{}
	}
	second := 0
	if ahead := c; ahead.skip(":") && ahead.atDigit() {
		c = ahead
		second, _ = c.number(2, 2)
		c.skip(".")
		c.take(words.IsDigit)
	}
	hour = readHalfOfDay(&c, hour)
	atZone := c
	zone, isKnown := readZone(&c)

	if text.IsAlphanumeric(c.peek()) {
		return clock{}
	}
	*start = c
	local := hoursAndMinutes(hour, minute) + time.Duration(second)*time.Second
	exists := local <= 24*time.Hour && minute < 60
	return clock{present: true, exact: exists && isKnown, zoned: c != atZone, afterMidnight: local - zone}
}

// readHalfOfDay applies am or pm to an hour.
func readHalfOfDay(c *cursor, hour int) int {
	switch {
	case c.skipWord("am", " am", "a.m.", " a.m."):
		return hour % 12
	case c.skipWord("pm", " pm", "p.m.", " p.m."):
		return hour%12 + 12
	}
	return hour
}

// readZone reads a name, an offset, or both, as in GMT+2. Any other word starts the title.
func readZone(start *cursor) (zone time.Duration, isKnown bool) {
	c := *start
	c.take(isSpace)
	isBracketed := c.skip("(")
	name := c.word()
	offset, hasOffset := readOffset(&c)
	if isBracketed && !c.skip(")") {
		return 0, true
	}

	hours, isKnown := zones[strings.ToUpper(name)]
	isCapitals := name != "" && !strings.ContainsFunc(name, unicode.IsLower)
	soundsLikeZone := len(name) == len("BST") && (name[1:] == "ST" || name[1:] == "DT")
	switch {
	case hasOffset && (name == "" || isKnown):
		*start = c
		return offset, true
	case isKnown && (isCapitals || c == ""), isCapitals && (soundsLikeZone || c == ""):
		*start = c
		return time.Duration(hours * float64(time.Hour)), isKnown
	}
	return 0, true
}

// readOffset reads +2, +02, +200, +0200 or +02:00.
func readOffset(start *cursor) (time.Duration, bool) {
	c := *start
	sign := time.Duration(1)
	if c.skip("-", "−") {
		sign = -1
	} else if !c.skip("+") {
		return 0, false
	}
	hourDigits := 2
	if digits := c; len(digits.take(words.IsDigit)) == len("500") {
		hourDigits = 1
	}
	hours, ok := c.number(1, hourDigits)
	c.skip(":")
	minutes, _ := c.number(2, 2)
	if !ok || hours > 14 {
		return 0, false
	}
	*start = c
	return sign * hoursAndMinutes(hours, minutes), true
}

func hoursAndMinutes(hours, minutes int) time.Duration {
	return time.Duration(hours)*time.Hour + time.Duration(minutes)*time.Minute
}

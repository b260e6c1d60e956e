package date

import (
	"strings"
	"time"
	"unicode"

	"github.com/gophermcp/gopher-mcp/impl/internal/doc/feed/words"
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
func readClock(c *cursor) clock {
	ahead := *c
	ahead.take(func(char rune) bool { return isSpace(char) || isDash(char) || strings.ContainsRune(",_@", char) })
	ahead.skip("T", "at ")
	hours := ahead.digits()
	if len(hours) == 0 || len(hours) > 2 || !ahead.skip(":") {
		return clock{}
	}
	minutes := ahead.digits()
	if len(minutes) != 2 {
		return clock{}
	}
	afterMinutes := ahead
	seconds := readSeconds(&ahead)
	hour := readHalfOfDay(&ahead, number(hours))
	beforeZone := ahead
	zone, zoneKnown := readZone(&ahead)
	if len(hours) == 1 && ahead == afterMinutes && words.AreIn(ahead.rest) { // a title, such as 3:10 to Yuma
		return clock{}
	}
	*c = ahead

	local := time.Duration(hour)*time.Hour + time.Duration(number(minutes))*time.Minute + seconds
	return clock{
		present:       true,
		exact:         zoneKnown && local <= 24*time.Hour && number(minutes) < 60,
		zoned:         ahead != beforeZone,
		afterMidnight: local - zone,
	}
}

// readSeconds drops their fraction.
func readSeconds(c *cursor) time.Duration {
	ahead := *c
	if !ahead.skip(":") {
		return 0
	}
	seconds := ahead.digits()
	if len(seconds) != 2 {
		return 0
	}
	*c = ahead
	if ahead.skip(".") && ahead.digits() != "" {
		*c = ahead
	}
	return time.Duration(number(seconds)) * time.Second
}

// readHalfOfDay applies am or pm to an hour.
func readHalfOfDay(c *cursor, hour int) int {
	ahead := *c
	ahead.spaces()
	switch {
	case ahead.skipWord("am", "a.m."):
		hour %= 12
	case ahead.skipWord("pm", "p.m."):
		hour = hour%12 + 12
	default:
		return hour
	}
	*c = ahead
	return hour
}

// readZone reads a name, an offset, or both, as in GMT+2.
func readZone(c *cursor) (zone time.Duration, known bool) {
	ahead := *c
	ahead.spaces()
	if offset, ok := readOffset(&ahead); ok {
		*c = ahead
		return offset, true
	}
	bracketed := ahead.skip("(")
	name := ahead.word()
	offset, hasOffset := readOffset(&ahead)
	if bracketed && !ahead.skip(")") {
		return 0, true
	}

	minutes, known := zoneOf(name)
	capitals := name != "" && !strings.ContainsFunc(name, unicode.IsLower)
	endsText := ahead.rest == ""
	switch {
	case known && (capitals || endsText):
		*c = ahead
		if hasOffset && minutes != 0 {
			return offset, true
		}
		return time.Duration(minutes)*time.Minute + offset, true
	case capitals && (endsText || len(name) == len("BST") && (name[1:] == "ST" || name[1:] == "DT")):
		*c = ahead
		return 0, false
	}
	return 0, true
}

// readOffset reads +2, +02, +0200 or +02:00.
func readOffset(c *cursor) (time.Duration, bool) {
	ahead := *c
	sign := time.Duration(1)
	if ahead.skip("-", "−") {
		sign = -1
	} else if !ahead.skip("+") {
		return 0, false
	}
	hours := ahead.digits()
	minutes := ""
	if split := len(hours) - 2; split > 0 {
		minutes = hours[split:]
		hours = hours[:split]
	} else if ahead.skip(":") {
		minutes = ahead.digits()
	}
	if hours == "" || len(hours) > 2 || len(minutes) > 2 || number(hours) > 14 {
		return 0, false
	}
	*c = ahead
	return sign * (time.Duration(number(hours))*time.Hour + time.Duration(number(minutes))*time.Minute), true
}

package date

import (
	"strings"
	"unicode/utf8"

	"github.com/gophermcp/gopher-mcp/impl/internal/doc/feed/words"
)

// readStamp reads a date, with the weekday before it and the time after it.
func readStamp(c *cursor) (Stamp, bool) {
	ahead := *c
	if isWeekday(ahead.word()) {
		readGap(&ahead)
		if s, ok := readDayAndClock(&ahead); ok {
			*c = ahead
			return s, true
		}
	}
	ahead = *c // Mar is a weekday in French, but more often a month
	s, ok := readDayAndClock(&ahead)
	if ok {
		*c = ahead
	}
	return s, ok
}

func readDayAndClock(c *cursor) (Stamp, bool) {
	start := cursor{c.rest}
	s, ok := readDay(c)
	if !ok {
		return s, false
	}
	// Gemini's subscription convention lets any title follow 2026-03-14 at once.
	mayRunOn := s.IsWhole() && len(start.digits()) == len("2026")
	if ahead := *c; ahead.skip("T") && len(ahead.digits()) >= len("0930") { // 20260314T0930Z, whose time is not read
		ahead.skip("Z")
		*c = ahead
	}
	withClock := *c
	if clock := readClock(&withClock); !words.IsAlphanumeric(withClock.peek()) {
		s.clock = clock
		*c = withClock
	}
	if ahead := *c; s.year == 0 && s.clock.present { // as date(1) writes: Mar 14 09:30:00 UTC 2026
		ahead.spaces()
		if year := ahead.digits(); len(year) == 4 {
			s.year = number(year)
			*c = ahead
		}
	}
	return s, !words.IsAlphanumeric(c.peek()) || mayRunOn && !words.IsDigit(c.peek())
}

// part is a number or the name of a month, and what follows it.
type part struct {
	value  int
	digits int // 0 for a name
	gap    string
	end    cursor // before the gap
}

func (p part) isName() bool  { return p.digits == 0 && p.value > 0 }
func (p part) isShort() bool { return p.digits == 1 || p.digits == 2 }
func (p part) isLong() bool  { return p.digits == 4 }

// isMarked reports whether more than spaces parts p from the next number.
func (p part) isMarked() bool { return p.gap != "" && p.gap[0] != ' ' && p.gap[0] != ',' }

func readPart(c *cursor) (p part) {
	if digits := c.digits(); digits != "" {
		p.digits = len(digits)
		p.value = number(digits[:min(len(digits), len("20260314"))])
		c.skipWord("st", "nd", "rd", "th", "er", "º")
		c.skip("日", "일")
	} else if p.value = Month(c.word()); p.value == 0 {
		return part{}
	}
	p.end = *c
	p.gap = readGap(c)
	return p
}

// readGap reads what may stand between the parts of a date.
func readGap(c *cursor) string {
	start := c.rest
	if char := c.peek(); isDash(char) || strings.ContainsRune("/._,年月년월", char) {
		c.rest = c.rest[utf8.RuneLen(char):]
	}
	c.skip(",")
	c.spaces()
	c.skip("of ", "de ", "'", "’")
	return start[:len(start)-len(c.rest)]
}

// readDay reads a date in any order of its parts. It also takes what only looks like a date.
func readDay(c *cursor) (Stamp, bool) {
	first := readPart(c)
	if first.digits == 0 && first.value == 0 {
		return Stamp{}, false
	}
	if first.digits == len("20260314") {
		*c = first.end
		return compactStamp(first.value)
	}
	second := readPart(c)
	if second.digits == 0 && second.value == 0 {
		return Stamp{}, false
	}
	third := readPart(c)
	if s, ok := threeParts(first, second, third); ok && !startsClock(third) {
		*c = third.end
		return s, true
	}
	*c = second.end
	return twoParts(first, second)
}

// startsClock tells the hour in Mar 14 09:30 from a year.
func startsClock(p part) bool {
	ahead := p.end
	return p.isShort() && ahead.skip(":") && words.IsDigit(ahead.peek())
}

// compactStamp takes only a date that exists, since eight digits can be any number.
func compactStamp(value int) (Stamp, bool) {
	s := Stamp{year: value / 10_000, month: value / 100 % 100, day: value % 100}
	_, err := s.wholeDay(Order{})
	return s, err == nil
}

func threeParts(first, second, third part) (Stamp, bool) {
	marked := first.isMarked() && second.isMarked()
	spaced := first.gap == " " && second.gap == " " && second.digits == 2 && third.digits == 2
	switch {
	case first.isLong() && third.isShort() && second.isName(), // 2026 Mar 14
		first.isLong() && third.isShort() && second.isShort() && marked, // 2026-3-14
		first.isLong() && spaced: // 2026 03 14
		return Stamp{year: first.value, month: second.value, day: third.value}, true
	case first.isShort() && second.isName() && third.isLong(): // 14 Mar 2026
		return Stamp{year: third.value, month: second.value, day: first.value}, true
	case first.isName() && second.isShort() && third.isLong(): // Mar 14, 2026
		return Stamp{year: third.value, month: first.value, day: second.value}, true
	case first.isShort() && second.isShort() && third.isLong() && marked: // 14.03.2026 or 03/14/2026
		return numericStamp(first, second, third.value, false), true
	case third.digits == 2: // 14.03.26
		return withShortYear(first, second, third)
	}
	return Stamp{}, false
}

// withShortYear wants a sign that the two digits are a year, and not the start of a title or part of a version.
func withShortYear(first, second, third part) (Stamp, bool) {
	marked := first.isMarked() && second.isMarked()
	elided := strings.ContainsAny(second.gap, "'’")
	isVersion := strings.HasPrefix(first.gap, ".") && (first.digits == 1 || second.digits == 1)
	year := fullYear(third.value)
	switch {
	case first.isShort() && second.isName():
		return Stamp{year: year, month: second.value, day: first.value}, marked || elided || isFollowedByClock(third)
	case first.isName() && second.isShort():
		return Stamp{year: year, month: first.value, day: second.value}, elided
	case first.isShort() && second.isShort() && marked && !isVersion:
		s := numericStamp(first, second, year, true)
		return s, s.possible != 0
	}
	return Stamp{}, false
}

func isFollowedByClock(p part) bool { return readClock(&p.end).present }

// fullYear reads a year of two digits as RFC 2822 does.
func fullYear(year int) int {
	if year < 50 {
		return 2000 + year
	}
	return 1900 + year
}

// twoParts takes a date that lacks its year or its day.
func twoParts(first, second part) (Stamp, bool) {
	switch {
	case first.isName() && second.isShort():
		return Stamp{month: first.value, day: second.value}, true
	case first.isShort() && second.isName():
		return Stamp{month: second.value, day: first.value}, true
	case first.isName() && second.isLong():
		return Stamp{year: second.value, month: first.value}, isYear(second.value)
	case first.digits == 2 && second.digits == 2 && (first.gap == "-" || first.gap == "/"):
		return numericStamp(first, second, 0, false), true
	case first.isLong() && second.digits == 2 && first.isMarked():
		return Stamp{year: first.value, month: second.value}, isYear(first.value) && second.value <= 12
	}
	return Stamp{}, false
}

package feed

import (
	"cmp"
	"strings"
	"unicode/utf8"
)

// stamp is a date as it is written, which may not exist, or may need the rest of its page to be understood.
type stamp struct {
	year, month, day int // 0 where the text does not say
	// separator is set for a form such as 14/03/2026, whose first two numbers are in day and month as written.
	separator rune
	clock     clock
}

// order is what a page has shown about dates such as 03/04/2026.
type order int

const (
	dayFirst order = 1 << iota
	monthFirst
)

// order returns the only order in which s could be a date, if there is just one.
func (s stamp) order() order {
	switch {
	case s.separator == 0 || !isYear(s.year):
		return 0
	case s.day > 12:
		return dayFirst
	case s.month > 12:
		return monthFirst
	}
	return 0
}

// wholeDay returns the day that s names on a page whose other dates are in the usual order.
func (s stamp) wholeDay(usual order) (Date, error) {
	if s.separator == 0 || s.day == s.month {
		return dayOf(s.year, s.month, s.day)
	}
	switch cmp.Or(s.order(), usual) {
	case dayFirst:
		return dayOf(s.year, s.month, s.day)
	case monthFirst:
		return dayOf(s.year, s.day, s.month)
	}
	return Date{}, errAmbiguous
}

// instant is wholeDay with the time, if that is exact.
func (s stamp) instant(usual order) (Date, error) {
	day, err := s.wholeDay(usual)
	if err != nil || !s.clock.exact {
		return day, err
	}
	return Date{Time: day.Span().Since.Add(s.clock.afterMidnight), Timed: true}, nil
}

// readStamp reads a date, with the weekday before it and the time after it.
func readStamp(c *cursor) (stamp, bool) {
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

func readDayAndClock(c *cursor) (stamp, bool) {
	s, ok := readDay(c)
	if !ok {
		return s, false
	}
	withClock := *c
	if clock := readClock(&withClock); !isAlphanumeric(withClock.peek()) {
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
	return s, !isAlphanumeric(c.peek())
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
	} else if p.value = monthOf(c.word()); p.value == 0 {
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
	c.skip("of ", "de ")
	return start[:len(start)-len(c.rest)]
}

// readDay reads a date in any order of its parts. It also takes what only looks like a date.
func readDay(c *cursor) (stamp, bool) {
	first := readPart(c)
	if first.digits == 0 && first.value == 0 {
		return stamp{}, false
	}
	if first.digits == len("20260314") {
		*c = first.end
		return compactStamp(first.value)
	}
	second := readPart(c)
	if second.digits == 0 && second.value == 0 {
		return stamp{}, false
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
	return p.isShort() && ahead.skip(":") && isDigit(ahead.peek())
}

// compactStamp takes only a date that exists, since eight digits can be any number.
func compactStamp(value int) (stamp, bool) {
	s := stamp{year: value / 10_000, month: value / 100 % 100, day: value % 100}
	_, err := s.wholeDay(0)
	return s, err == nil
}

func threeParts(first, second, third part) (stamp, bool) {
	marked := first.isMarked() && second.isMarked()
	separator, _ := utf8.DecodeRuneInString(first.gap)
	switch {
	case first.isLong() && third.isShort() && (second.isName() || second.isShort() && marked),
		first.isLong() && second.digits == 2 && third.digits == 2 && first.gap == " " && second.gap == " ":
		return stamp{year: first.value, month: second.value, day: third.value}, true
	case first.isShort() && second.isName() && third.isLong():
		return stamp{year: third.value, month: second.value, day: first.value}, true
	case first.isName() && second.isShort() && third.isLong():
		return stamp{year: third.value, month: first.value, day: second.value}, true
	case first.isShort() && second.isShort() && third.isLong() && marked:
		return stamp{year: third.value, month: second.value, day: first.value, separator: separator}, true
	case first.isShort() && second.isName() && third.digits == 2 && isFollowedByClock(third):
		return stamp{year: fullYear(third.value), month: second.value, day: first.value}, true
	case first.isShort() && second.isShort() && third.digits == 2 && marked && (first.digits == 2 || separator == '/'):
		return stamp{}, true // any of the three could be the year
	}
	return stamp{}, false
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
func twoParts(first, second part) (stamp, bool) {
	switch {
	case first.isName() && second.isShort():
		return stamp{month: first.value, day: second.value}, true
	case first.isShort() && second.isName():
		return stamp{month: second.value, day: first.value}, true
	case first.isName() && second.isLong():
		return stamp{year: second.value, month: first.value}, isYear(second.value)
	case first.isLong() && second.digits == 2 && first.isMarked():
		return stamp{year: first.value, month: second.value}, isYear(first.value) && second.value <= 12
	}
	return stamp{}, false
}

// isWhole reports whether s has all three parts.
func (s stamp) isWhole() bool { return s.year != 0 && s.day != 0 }

// findStamp returns the first whole date that starts with a number, wherever it stands in text.
func findStamp(text string) (stamp, bool) {
	for at := range len(text) {
		if !isDigit(rune(text[at])) || at > 0 && isDigit(rune(text[at-1])) {
			continue
		}
		c := cursor{text[at:]}
		first := readPart(&c)
		switch first.digits {
		case len("20260314"), len("202603140930"), len("20260314093000"):
			if s, ok := compactStamp(first.value); ok {
				return s, true
			}
		case len("2026"), len("14"):
			second := readPart(&c)
			third := readPart(&c)
			if s, ok := threeParts(first, second, third); ok && isYear(s.year) && s.day <= 31 && s.month <= 31 {
				return s, true
			}
		}
	}
	return stamp{}, false
}

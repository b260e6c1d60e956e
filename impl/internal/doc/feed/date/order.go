package date

import (
	"math/bits"
	"time"
	"unicode/utf8"
)

// form is a way to write a date in numbers alone that does not say which is which: 03/04/2026 or 03.04.26.
type form struct {
	separator rune
	shortYear bool
}

// order is a set of ways to read a form.
type order uint8

const (
	dayFirst order = 1 << iota
	monthFirst
	yearFirst

	anyOrder = dayFirst | monthFirst | yearFirst
)

var eachOrder = [...]order{dayFirst, monthFirst, yearFirst}

func (o order) isSingle() bool { return bits.OnesCount8(uint8(o)) == 1 }

// numericStamp takes two numbers that could be either the day or the month. The year may be 0, for none.
func numericStamp(first, second part, year int, shortYear bool) Stamp {
	separator, _ := utf8.DecodeRuneInString(first.gap)
	s := Stamp{year: year, month: second.value, day: first.value}
	s.form = form{separator: separator, shortYear: shortYear}
	s.possible = s.possibleOrders()
	return s
}

// in reads a numeric stamp in one order. It returns the zero Date if there is no such day.
func (s Stamp) in(o order) (day Date) {
	switch {
	case o == dayFirst:
		day, _ = dayOf(s.year, s.month, s.day)
	case o == monthFirst:
		day, _ = dayOf(s.year, s.day, s.month)
	case s.form.shortYear:
		day, _ = dayOf(fullYear(s.day), s.month, s.year%100)
	}
	return day
}

// possibleOrders does not read two digits as a year after the next.
func (s Stamp) possibleOrders() (possible order) {
	if !s.IsNumeric() {
		return 0
	}
	nextYear := time.Now().UTC().Year() + 1
	for _, o := range eachOrder {
		day := s.in(o)
		isFarOff := s.form.shortYear && day.Time.Year() > nextYear
		if !day.IsZero() && !isFarOff {
			possible |= o
		}
	}
	return possible
}

// sameDayIn returns the day that s names, if that is the same in each of the orders.
func (s Stamp) sameDayIn(orders order) (same Date, ok bool) {
	for _, o := range eachOrder {
		if orders&o == 0 {
			continue
		}
		day := s.in(o)
		if !same.IsZero() && day != same {
			return Date{}, false
		}
		same = day
	}
	return same, !same.IsZero()
}

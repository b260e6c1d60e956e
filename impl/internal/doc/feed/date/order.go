package date

import (
	"math/bits"
	"time"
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

// in reads a numeric stamp in one order.
func (s Stamp) in(o order) (day Date, err error) {
	switch {
	case o == dayFirst:
		day, err = dayOf(s.year, s.month, s.day)
	case o == monthFirst:
		day, err = dayOf(s.year, s.day, s.month)
	case s.form.shortYear:
		day, err = dayOf(fullYear(s.day), s.month, s.year%100)
	default:
		return Date{}, errNoSuchDate
	}
	if s.form.shortYear && day.Time.Year() > time.Now().Year()+1 {
		return Date{}, errNoSuchDate
	}
	return day, err
}

// possibleOrders returns those in which s names a day.
func (s Stamp) possibleOrders() (possible order) {
	if s.confirmed != 0 {
		return s.confirmed
	}
	for _, o := range eachOrder {
		if _, err := s.in(o); err == nil {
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
		day, _ := s.in(o)
		if !same.IsZero() && day != same {
			return Date{}, false
		}
		same = day
	}
	return same, !same.IsZero()
}

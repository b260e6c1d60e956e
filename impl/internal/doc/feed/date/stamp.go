package date

import (
	"cmp"
	"time"
)

// Stamp is a date as it is written, which may not exist, or may need the rest of its log to be understood.
// The zero Stamp names no date.
type Stamp struct {
	// These are 0 where the text does not say.
	year, month, day int
	clock            clock
	// unordered is set for a date such as 03/04/2026, whose numbers are kept as if the day came first.
	// shortYear is set if its year could be the day too.
	unordered, shortYear bool
}

// Order holds the readings of a date such as 03/04/26 that a log has ruled out. The zero Order knows nothing.
type Order [readings]bool

const (
	dayFirst = iota
	monthFirst
	yearFirst
	readings
)

// IsWhole reports whether s has all three parts.
func (s Stamp) IsWhole() bool { return s.year != 0 && s.day != 0 }

// LacksYear reports whether s has only a month and a day.
func (s Stamp) LacksYear() bool { return s.year == 0 && s.day != 0 }

// HasTime reports whether a time of day is written with the date.
func (s Stamp) HasTime() bool { return s.clock.present }

// IsAmbiguous reports whether s alone could be several days.
func (s Stamp) IsAmbiguous() bool { return s.unordered && s.isPossible() && s.Date(Order{}).IsZero() }

// isPossible reports whether any reading of s is in the calendar. It may lack its day.
func (s Stamp) isPossible() bool {
	s.day = cmp.Or(s.day, 1)
	return s.days() != [readings]calendarDay{}
}

// InYear gives s a year, if it lacks only that.
func (s Stamp) InYear(year int) Stamp {
	if s.LacksYear() {
		s.year = year
	}
	return s
}

// WithoutTime returns the stamp of the whole day.
func (s Stamp) WithoutTime() Stamp {
	s.clock = clock{}
	return s
}

// Date returns what s names in a log with that order, or the zero Date. It is a whole day unless the time is exact.
func (s Stamp) Date(order Order) Date {
	days := s.days()
	day := cmp.Or(onlyDay(days, Order{}), onlyDay(days, order))
	switch {
	case day.isZero():
		return Date{}
	case s.clock.exact:
		return Date{Time: day.noon().Add(s.clock.afterMidnight - halfDay), Timed: true}
	}
	return Date{Time: day.noon()}
}

var nextYear = time.Now().UTC().Year() + 1

// days returns the day that s names in each reading. Two digits are no year after the next.
func (s Stamp) days() (days [readings]calendarDay) {
	if !s.shortYear || s.year <= nextYear {
		days[dayFirst] = dayOf(s.year, s.month, s.day)
		if s.unordered {
			days[monthFirst] = dayOf(s.year, s.day, s.month)
		}
	}
	if s.shortYear && fullYear(s.day) <= nextYear {
		days[yearFirst] = dayOf(fullYear(s.day), s.month, s.year%100)
	}
	return days
}

// onlyDay returns the zero value unless the readings that are left agree.
func onlyDay(days [readings]calendarDay, ruledOut Order) (only calendarDay) {
	for reading, day := range days {
		switch {
		case day.isZero() || ruledOut[reading]:
		case only.isZero():
			only = day
		case day != only:
			return calendarDay{}
		}
	}
	return only
}

// Learn rules out the readings in which s is no real day.
func (o *Order) Learn(s Stamp) {
	if !s.unordered || !s.isPossible() {
		return
	}
	for reading, day := range s.days() {
		if day.isZero() && (reading != yearFirst || s.shortYear) {
			o[reading] = true
		}
	}
}

// Or returns o, or else earlier if o has not told the day from the month.
func (o Order) Or(earlier Order) Order {
	if o[dayFirst] || o[monthFirst] {
		return o
	}
	earlier[yearFirst] = earlier[yearFirst] || o[yearFirst]
	return earlier
}

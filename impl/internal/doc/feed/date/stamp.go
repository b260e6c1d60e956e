package date

import (
	"errors"
	"time"
)

// Stamp is a date as it is written, which may not exist, or may need the rest of its log to be understood.
// The zero Stamp names no date.
type Stamp struct {
	// These are 0 where the text does not say. If numeric, they are its numbers as if the day came first.
	year, month, day int
	clock            clock
	// numeric is set for a date such as 03/04/2026, which does not say which number is which.
	numeric, shortYear bool
	possible           readings
}

// IsWhole reports whether s has all three parts.
func (s Stamp) IsWhole() bool { return s.year != 0 && s.day != 0 }

// LacksYear reports whether s has only a month and a day.
func (s Stamp) LacksYear() bool { return s.year == 0 && s.day != 0 }

// HasTime reports whether a time of day is written with the date.
func (s Stamp) HasTime() bool { return s.clock.present }

// IsAmbiguous reports whether s alone could be several days.
func (s Stamp) IsAmbiguous() bool {
	_, isOneDay := s.sameDayIn(s.possible)
	return s.possible != 0 && !isOneDay
}

// InYear gives s a year, if it lacks only that.
func (s Stamp) InYear(year int) Stamp {
	if s.LacksYear() {
		s.year = year
		s.possible = s.possibleReadings()
	}
	return s
}

// WithoutTime returns the stamp of the whole day.
func (s Stamp) WithoutTime() Stamp {
	s.clock = clock{}
	return s
}

// Date returns what s names in a log with that order. It is a whole day unless the time is exact.
func (s Stamp) Date(order Order) (Date, error) {
	day, err := s.wholeDay(order)
	if err != nil || !s.clock.exact {
		return day, err
	}
	return Date{Time: day.Span().Since.Add(s.clock.afterMidnight), Timed: true}, nil
}

func (s Stamp) wholeDay(order Order) (Date, error) {
	if !s.numeric {
		return dayOf(s.year, s.month, s.day)
	}
	if s.possible == 0 {
		return Date{}, errNoSuchDate
	}
	if day, ok := s.sameDayIn(s.possible); ok {
		return day, nil
	}
	if day, ok := s.sameDayIn(s.possible &^ order.ruledOut); ok {
		return day, nil
	}
	return Date{}, ErrAmbiguous
}

// Parse reads a field that should be a date and nothing else. It reports false if that names no day.
func Parse(field string) (Stamp, bool) {
	l := SplitLeading(field)
	if l.Title != "" && !l.clock.zoned { // what follows the time is no zone that we know
		l.clock = clock{}
	}
	day, err := l.Date(Order{})
	isUnset := day.Time.Equal(time.Unix(0, 0)) // as programs write a time that they lack
	return l.Stamp, err == nil && !isUnset || errors.Is(err, ErrAmbiguous)
}

package date

import (
	"errors"
	"time"
)

// Stamp is a date as it is written, which may not exist, or may need the rest of its page to be understood.
// The zero Stamp names no date.
type Stamp struct {
	// These are 0 where the text does not say. In a numeric form, they are its numbers as if the day came first.
	year, month, day int
	form             form
	clock            clock
	// possible are the orders in which a numeric form names a day.
	possible order
	// confirmed is set once another date of the same post has narrowed those down.
	confirmed bool
}

// IsWhole reports whether s has all three parts.
func (s Stamp) IsWhole() bool { return s.year != 0 && s.day != 0 }

// LacksYear reports whether s has only a month and a day.
func (s Stamp) LacksYear() bool { return s.year == 0 && s.day != 0 }

// HasTime reports whether a time of day is written with the date.
func (s Stamp) HasTime() bool { return s.clock.present }

// IsNumeric reports whether s has a form such as 03/04/2026, which does not say which number is which.
func (s Stamp) IsNumeric() bool { return s.form != form{} }

// InYear gives s a year, if it lacks only that.
func (s Stamp) InYear(year int) Stamp {
	if s.LacksYear() {
		s.year = year
		s.possible = s.possibleOrders()
	}
	return s
}

// WithoutTime returns the stamp of the whole day.
func (s Stamp) WithoutTime() Stamp {
	s.clock = clock{}
	return s
}

// ConfirmedBy settles the order of a numeric s, if in one order it names the same day as other.
func (s Stamp) ConfirmedBy(other Stamp) (Stamp, bool) {
	wanted, err := other.WithoutTime().Date(nil)
	if err != nil {
		return s, false
	}
	for _, o := range eachOrder {
		if s.possible&o != 0 && s.in(o) == wanted {
			s.possible = o
			s.confirmed = true
		}
	}
	return s, s.confirmed
}

// Date returns what s names on a page with these habits. That is a whole day unless the time is exact.
func (s Stamp) Date(habits Habits) (Date, error) {
	day, err := s.wholeDay(habits)
	if err != nil || !s.clock.exact {
		return day, err
	}
	return Date{Time: day.Span().Since.Add(s.clock.afterMidnight), Timed: true}, nil
}

func (s Stamp) wholeDay(habits Habits) (Date, error) {
	if !s.IsNumeric() {
		return dayOf(s.year, s.month, s.day)
	}
	if s.possible == 0 {
		return Date{}, errNoSuchDate
	}
	speaksForItself := !s.form.shortYear || s.confirmed // 10.15.22 alone could be a version
	if day, ok := s.sameDayIn(s.possible); ok && speaksForItself {
		return day, nil
	}
	if day, ok := s.sameDayIn(s.possible & habits[s.form]); ok {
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
	day, err := l.Date(nil)
	isUnset := day.Time.Equal(time.Unix(0, 0)) // as programs write a time that they lack
	return l.Stamp, err == nil && !isUnset || errors.Is(err, ErrAmbiguous)
}

package date

import "time"

// readings is a set of ways to read a date in numbers alone, such as 03/04/2026 or 03.04.26.
type readings uint8

const (
	dayFirst readings = 1 << iota
	monthFirst
	yearFirst
)

var eachReading = [...]readings{dayFirst, monthFirst, yearFirst}

// Order is what a log has shown of the order of day, month and year. The zero Order knows nothing.
type Order struct{ ruledOut readings }

// Learn rules out the readings in which s is no real day.
func (o *Order) Learn(s Stamp) {
	if s.possible == 0 {
		return
	}
	o.ruledOut |= (dayFirst | monthFirst) &^ s.possible
	if s.shortYear {
		o.ruledOut |= yearFirst &^ s.possible
	}
}

// Or returns o, or else earlier if o has not told the day from the month.
func (o Order) Or(earlier Order) Order {
	if o.ruledOut&(dayFirst|monthFirst) == 0 {
		o.ruledOut |= earlier.ruledOut
	}
	return o
}

// numericStamp takes two numbers that could be either the day or the month. The year may be 0, for none.
func numericStamp(first, second part, year int, shortYear bool) Stamp {
	s := Stamp{year: year, month: second.value, day: first.value, numeric: true, shortYear: shortYear}
	s.possible = s.possibleReadings()
	return s
}

// in reads a numeric stamp in one way. It returns the zero Date if there is no such day.
func (s Stamp) in(reading readings) (day Date) {
	switch {
	case reading == dayFirst:
		day, _ = dayOf(s.year, s.month, s.day)
	case reading == monthFirst:
		day, _ = dayOf(s.year, s.day, s.month)
	case s.shortYear:
		day, _ = dayOf(fullYear(s.day), s.month, s.year%100)
	}
	return day
}

var nextYear = time.Now().UTC().Year() + 1

// possibleReadings does not read two digits as a year after the next.
func (s Stamp) possibleReadings() (possible readings) {
	for _, reading := range eachReading {
		day := s.in(reading)
		if s.numeric && !day.IsZero() && (!s.shortYear || day.Time.Year() <= nextYear) {
			possible |= reading
		}
	}
	return possible
}

// sameDayIn returns the day that s names, if that is the same in each of the readings.
func (s Stamp) sameDayIn(set readings) (same Date, ok bool) {
	for _, reading := range eachReading {
		if set&reading == 0 {
			continue
		}
		day := s.in(reading)
		if !same.IsZero() && day != same {
			return Date{}, false
		}
		same = day
	}
	return same, !same.IsZero()
}

// Package date reads dates as people and feeds write them.
package date

import "time"

const halfDay = 12 * time.Hour

// Date is an instant, or a whole day in UTC.
type Date struct {
	// Time is noon for a whole day, as the Gemini subscription convention has it.
	Time  time.Time
	Timed bool
}

// calendarDay is one that exists, or the zero value.
type calendarDay struct{ year, month, day int }

// dayOf returns the zero value unless the calendar has that day, and a log could.
func dayOf(year, month, day int) calendarDay {
	const shortestMonth = 28
	d := calendarDay{year, month, day}
	if !isYear(year) || month < 1 || month > 12 || day < 1 || day > shortestMonth && d.noon().Day() != day {
		return calendarDay{}
	}
	return d
}

func (d calendarDay) isZero() bool { return d.year == 0 }

func (d calendarDay) noon() time.Time {
	return time.Date(d.year, time.Month(d.month), d.day, 12, 0, 0, 0, time.UTC)
}

func isYear(number int) bool { return 1900 <= number && number <= 2099 }

// IsZero reports whether there is no date.
func (d Date) IsZero() bool { return d.Time.IsZero() }

// Span returns the time that d covers.
func (d Date) Span() Range {
	if d.Timed {
		return Range{Since: d.Time, Until: d.Time}
	}
	return Range{Since: d.Time.Add(-halfDay), Until: d.Time.Add(halfDay - time.Nanosecond)}
}

// String writes a day as 2026-03-14, and an instant as results do: in UTC, by RFC 3339.
func (d Date) String() string {
	if d.Timed {
		return d.Time.UTC().Format("2006-01-02T15:04:05-07:00")
	}
	return d.Time.Format(time.DateOnly)
}

// Year reads a word that is a year and nothing else. It returns 0 for any other.
func Year(word string) int {
	c := cursor(word)
	if year, _ := c.number(4, 4); c == "" && isYear(year) {
		return year
	}
	return 0
}

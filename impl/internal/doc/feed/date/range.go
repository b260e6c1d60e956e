package date

import (
	"strings"
	"time"

	"github.com/gophermcp/gopher-mcp/impl/internal/fault"
)

// Range is a stretch of time that includes both of its ends. A zero end is open.
type Range struct{ Since, Until time.Time }

// Period returns the range that starts at start, and lasts the given years, months and days.
func Period(start time.Time, years, months, days int) Range {
	return Range{Since: start, Until: start.AddDate(years, months, days).Add(-time.Nanosecond)}
}

// Holds reports whether any part of d is in r.
func (r Range) Holds(d Date) bool { return r.Overlaps(d.Span()) }

// Overlaps reports whether any instant is in both ranges.
func (r Range) Overlaps(other Range) bool { return !r.endsBefore(other) && !other.endsBefore(r) }

func (r Range) endsBefore(other Range) bool { return !r.Until.IsZero() && r.Until.Before(other.Since) }

// ParseRange reads a tool's since and until arguments. An empty one leaves its end open.
func ParseRange(since, until string) (Range, error) {
	first, err := ParsePeriod("since", since)
	if err != nil {
		return Range{}, err
	}
	last, err := ParsePeriod("until", until)
	if err != nil {
		return Range{}, err
	}
	if last.endsBefore(first) {
		return Range{}, fault.BadArgument("until", "is earlier than the date to start from")
	}
	return Range{Since: first.Since, Until: last.Until}, nil
}

// ParsePeriod reads an argument that is an instant, or a whole day, month or year in UTC.
// An empty one gives the open range.
func ParsePeriod(argument, written string) (Range, error) {
	written = strings.ToUpper(strings.TrimSpace(written))
	if written == "" {
		return Range{}, nil
	}
	if instant, err := time.Parse(time.RFC3339, written); err == nil {
		return Range{Since: instant, Until: instant}, nil
	}
	if day, err := time.Parse(time.DateOnly, written); err == nil {
		return Period(day, 0, 0, 1), nil
	}
	if month, err := time.Parse("2006-01", written); err == nil {
		return Period(month, 0, 1, 0), nil
	}
	if year, err := time.Parse("2006", written); err == nil {
		return Period(year, 1, 0, 0), nil
	}
	const badPeriod = "must be a date such as 2026-03-01, or an instant such as 2026-03-01T12:00:00Z"
	return Range{}, fault.BadArgument(argument, badPeriod)
}

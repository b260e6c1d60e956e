package feed

import (
	"strings"
	"time"

	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/impl/internal/doc/feed"
	"github.com/gophermcp/gopher-mcp/impl/internal/doc/feed/date"
	"github.com/gophermcp/gopher-mcp/impl/internal/fault"
)

// maxLimit is far more entries than a result has room for.
const maxLimit = 10_000

// selection is which entries a call wants.
type selection struct {
	date.Range
	offset, limit int
	refresh       bool
}

// end is the position after the last wanted entry.
func (s selection) end() int { return min(s.offset+s.limit, feed.MaxEntries) }

func selectionOf(args model.FeedArguments) (selection, error) {
	since, err := parsePeriod("since", args.Since)
	if err != nil {
		return selection{}, err
	}
	until, err := parsePeriod("until", args.Until)
	if err != nil {
		return selection{}, err
	}
	switch {
	case !until.Until.IsZero() && until.Until.Before(since.Since):
		return selection{}, fault.BadArgument("until", "is earlier than the date to start from")
	case args.Offset >= feed.MaxEntries:
		return selection{}, fault.Invalid("The offset must be below %d.", feed.MaxEntries).Then(useUntil)
	}
	return selection{
		Range:   date.Range{Since: since.Since, Until: until.Until},
		offset:  args.Offset,
		limit:   min(args.Limit, maxLimit),
		refresh: args.Refresh,
	}, nil
}

const useUntil = "To go further back, set until to the date of the last entry, and start again at offset 0."

// parsePeriod reads an instant, or a whole day, month or year in UTC. Nothing gives the open range.
func parsePeriod(argument, written string) (date.Range, error) {
	written = strings.ToUpper(strings.TrimSpace(written))
	if written == "" {
		return date.Range{}, nil
	}
	if instant, err := time.Parse(time.RFC3339, written); err == nil {
		return date.Range{Since: instant, Until: instant}, nil
	}
	if day, err := time.Parse(time.DateOnly, written); err == nil {
		return date.Period(day, 0, 0, 1), nil
	}
	if month, err := time.Parse("2006-01", written); err == nil {
		return date.Period(month, 0, 1, 0), nil
	}
	if year, err := time.Parse("2006", written); err == nil {
		return date.Period(year, 1, 0, 0), nil
	}
	const badPeriod = "must be a date such as 2026-03-01, or an instant such as 2026-03-01T12:00:00Z"
	return date.Range{}, fault.BadArgument(argument, badPeriod)
}

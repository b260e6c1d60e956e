package feed

import (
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
	dates, err := date.ParseRange(args.Since, args.Until)
	if err != nil {
		return selection{}, err
	}
	if args.Offset >= feed.MaxEntries {
		return selection{}, fault.Invalid("The offset must be below %d.", feed.MaxEntries).Then(useUntil)
	}
	return selection{
		Range:   dates,
		offset:  args.Offset,
		limit:   min(args.Limit, maxLimit),
		refresh: args.Refresh,
	}, nil
}

const useUntil = "To go further back, set until to the date of the last entry, and start again at offset 0."

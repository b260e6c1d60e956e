package walk

import (
	"context"
	"errors"
	"time"

	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/impl/internal/fault"
)

// Outcome is what a walk has to report.
type Outcome struct {
	URL string
	Err error // why URL itself gave nothing

	Used       []string // the feeds that were read
	OtherLinks []string
	Failures   []error // of the pages that the walk chose

	UnreadArchives []string // those in the range
	Spared         bool     // some of those were not needed
	OutOfRange     bool     // some archive lies outside the range
	// LeftOutFiles is set if a link to an archive led to a mere folder of files. That is among OtherLinks.
	LeftOutFiles bool

	Newest                time.Time // of the entries in range
	Dated                 int
	Ambiguous, Unreadable int
	BrokenOff             bool
	// MayBeEmpty is set where finding no dated entry is no problem.
	MayBeEmpty bool

	CachedAt   time.Time // of the oldest cached page
	PinNotices []string
}

// IsComplete reports whether every page in the range was read.
func (o Outcome) IsComplete() bool {
	return o.Err == nil && o.Failures == nil && o.UnreadArchives == nil
}

// IsOutOfTime reports whether a request was given up for the call's deadline, through no fault of its server.
func IsOutOfTime(err error) bool {
	if fault.Has(err, model.CodeSlowDown) {
		return fault.From(err).Status == 0
	}
	return errors.Is(err, context.DeadlineExceeded)
}

// MayRecover is false for a page that its server says it does not have.
func MayRecover(err error) bool {
	return !fault.Has(err, model.CodePermanentError, model.CodeServerError)
}

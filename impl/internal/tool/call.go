// Package tool is what the tools share. The tools, in the folders below this one, are the only code
// that builds results. Each returns (result, error), and Call.ErrorResult turns the error into a result.
package tool

import (
	"context"
	"time"

	"github.com/gophermcp/gopher-mcp/impl/internal/fanout"
	"github.com/gophermcp/gopher-mcp/impl/internal/fault"
	"github.com/gophermcp/gopher-mcp/impl/internal/tool/budget"
)

// Call is the front end's side of one use of a tool.
type Call struct {
	// ForPerson is set at a terminal, where there is no earlier call to go on from, and no later one.
	ForPerson bool
	Budget    budget.Budget
	// Deadline is when the caller must have its answer. It is zero for a caller who waits.
	Deadline time.Time

	Word     fault.Wording
	Progress fanout.Progress
	Confirm  Confirm
	Approve  Approve  // not needed ForPerson
	Offsets  *Offsets // likewise
}

// Confirm puts a question to a person. It returns an error unless they agree, and false if there is no way to ask.
// It is called last, once nothing else could stop the change.
type Confirm func(question string) (confirmed bool, err error)

// CallTime is how long a call may take. Hosts give up on one after a minute.
const CallTime = 44 * time.Second

// ForOneURL returns the call with its clock started again, since the user may have been asked something.
// If the user has set a longer timeout for requests than the usual, the call has that much longer.
func (c Call) ForOneURL(timeout time.Duration) Call {
	const usualTimeout = 30 * time.Second
	if !c.Deadline.IsZero() {
		c.Deadline = time.Now().Add(CallTime + max(timeout-usualTimeout, 0))
	}
	return c
}

// StartBy returns when the last request of a call may start, so that hardly any is cut off. It may be zero.
func (c Call) StartBy() time.Time {
	const usualRequest = 6 * time.Second
	if c.Deadline.IsZero() {
		return time.Time{}
	}
	return c.Deadline.Add(-usualRequest)
}

// UntilDeadline returns a context for the call's requests, which ends in time to answer with what has come.
func (c Call) UntilDeadline(ctx context.Context) (context.Context, context.CancelFunc) {
	if c.Deadline.IsZero() {
		return context.WithCancel(ctx)
	}
	return context.WithDeadline(ctx, c.Deadline)
}

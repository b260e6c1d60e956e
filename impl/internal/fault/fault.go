// Package fault is the error that every failure becomes before a caller sees it.
package fault

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"math"
	"runtime/debug"
	"slices"
	"time"

	"github.com/gophermcp/gopher-mcp/generated/model"
)

// Fault is a failure with a code, in our own words: a server's words belong in Meta.
// Callers may share one, so it is not changed once it has been returned.
type Fault model.ErrorDetail

// New returns a fault whose message says what happened.
func New(code model.Code, format string, args ...any) *Fault {
	return &Fault{Code: code, Message: fmt.Sprintf(format, args...)}
}

// Invalid returns a fault in what the caller asked for.
func Invalid(format string, args ...any) *Fault {
	return New(model.CodeInvalidRequest, format, args...)
}

func (f *Fault) Error() string { return f.Message }

// Then returns a copy that says what to do next.
func (f *Fault) Then(step string) *Fault {
	advised := *f
	advised.NextStep = step
	return &advised
}

// RetryAfter returns a copy that says how long to wait.
func (f *Fault) RetryAfter(wait time.Duration) *Fault {
	advised := *f
	advised.RetryAfterSeconds = new(math.Ceil(wait.Seconds()*10) / 10)
	return &advised
}

// From returns the fault in err. Any other error is ours, and its text, which may hold
// a path or an address, goes only to the log.
func From(err error) *Fault {
	if f, ok := errors.AsType[*Fault](err); ok {
		return f
	}
	if errors.Is(err, context.Canceled) || errors.Is(err, context.DeadlineExceeded) {
		return New(model.CodeFetchError, "The call was cancelled.")
	}
	slog.Error("unexpected failure", "error", err)
	return New(model.CodeFetchError, "gopher-mcp failed unexpectedly; its log has the cause.")
}

// Has reports whether err is a fault with one of the codes.
func Has(err error, codes ...model.Code) bool {
	f, ok := errors.AsType[*Fault](err)
	return ok && slices.Contains(codes, f.Code)
}

// Recover turns a panic into an error, so that it fails one call and not the process. It must be deferred.
func Recover(err *error) {
	if cause := recover(); cause != nil {
		*err = fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
	}
}

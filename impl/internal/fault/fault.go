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
type Fault struct {
	model.ErrorDetail
	Hint Hint
	// Argument and Complaint are the parts of a BadArgument, for a front end that has other names for them.
	Argument, Complaint string
}

// New returns a fault whose message says what happened.
func New(code model.Code, format string, args ...any) *Fault {
	detail := model.ErrorDetail{Code: code, Message: fmt.Sprintf(format, args...)}
	return &Fault{ErrorDetail: detail}
}

// Invalid returns a fault in what the caller asked for.
func Invalid(format string, args ...any) *Fault {
	return New(model.CodeInvalidRequest, format, args...)
}

// BadArgument returns a fault in one argument. The complaint is the rest of a sentence about it, without a full stop.
func BadArgument(name, format string, args ...any) *Fault {
	complaint := fmt.Sprintf(format, args...)
	bad := Invalid("The %s argument %s.", name, complaint)
	bad.Argument = name
	bad.Complaint = complaint
	return bad
}

func (f *Fault) Error() string { return f.Message }

// Then returns a copy with a next step that suits a model and a person alike.
// A step that names a tool, a command or the user is a Hint.
func (f *Fault) Then(step string) *Fault {
	advised := *f
	advised.NextStep = step
	return &advised
}

// WithHint returns a copy whose next step the front end words.
func (f *Fault) WithHint(hint Hint) *Fault {
	advised := *f
	advised.Hint = hint
	return &advised
}

// RetryAfter returns a copy that says how long to wait.
func (f *Fault) RetryAfter(wait time.Duration) *Fault {
	advised := *f
	advised.RetryAfterSeconds = new(math.Ceil(wait.Seconds()*10) / 10)
	return &advised
}

// Detail returns the fault as a result shows it.
func (f *Fault) Detail(word Wording) model.ErrorDetail {
	detail := f.ErrorDetail
	if f.Hint != NoHint {
		detail.NextStep = word(f.Hint)
	}
	return detail
}

// From returns the fault in err. Any other error is ours, and its text, which may hold
// a path or an address, goes only to the log.
func From(err error) *Fault {
	if f, ok := errors.AsType[*Fault](err); ok {
		return f
	}
	if errors.Is(err, context.DeadlineExceeded) {
		return New(model.CodeFetchError, "The call's time ran out before this could be read.").
			Then("Try it again, with fewer other requests.")
	}
	if errors.Is(err, context.Canceled) {
		return New(model.CodeFetchError, "The call was cancelled.")
	}
	slog.Error("unexpected failure", "error", err)
	return New(model.CodeFetchError, "gopher-mcp failed unexpectedly; its log has the cause.")
}

// Is reports whether err is a fault.
func Is(err error) bool {
	_, ok := errors.AsType[*Fault](err)
	return ok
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

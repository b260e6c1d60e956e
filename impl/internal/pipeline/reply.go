package pipeline

import (
	"context"
	"sync/atomic"
	"time"
	"unicode/utf8"

	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/impl/internal/fault"
	"github.com/gophermcp/gopher-mcp/impl/internal/memory"
	"github.com/gophermcp/gopher-mcp/impl/internal/store/pin"
)

// Reply is one download. Callers share it, and do not change it.
type Reply struct {
	Head
	Body     string
	Streamed int64 // the bytes that went to a writer instead of Body
	Received time.Time
	Security Security // zero without TLS
	// Incomplete is set if the body is known to be cut short.
	Incomplete *Incomplete
	// EndPresumed is set if the body looks whole, but the server did not close after it.
	EndPresumed bool
	// Version differs between two downloads, within one process, if their bodies do.
	Version uint64

	took time.Duration
	view atomic.Pointer[view]
}

// Incomplete says why the end of a body is missing.
type Incomplete struct {
	Cause model.Cutoff
	Fault *fault.Fault
}

// Security is how a TLS connection went.
type Security struct {
	Version, Cipher string
	Fingerprint     pin.Fingerprint
	PinNotice       string
	IdentityWarning string
	NoCloseNotify   bool
}

// Response is a reply as one caller got it.
type Response struct {
	*Reply
	Cached bool

	submitted bool
	spent     float64 // the share of the timeout used by this request and the redirects before it
	resize    func(viewBytes int) (fits bool)
}

// view is the last decoded form of a reply.
type view struct {
	name  string
	value any
}

// View returns a decoded form of a reply, which is built once and kept with it under name,
// so that a window costs only its own size. build also returns the bytes that the form adds.
func View[T any](ctx context.Context, r Response, name string, build func() (T, int, error)) (value T, err error) {
	if kept, ok := keptView[T](r, name); ok {
		return kept, nil
	}
	if err := memory.Reserve(ctx, decodingCost(r.Reply)); err != nil {
		return value, err
	}
	if kept, ok := keptView[T](r, name); ok { // another caller built it during the wait
		return kept, nil
	}
	value, size, err := build()
	if err == nil && r.resize(size) {
		r.view.Store(&view{name, value})
	}
	return value, err
}

func keptView[T any](r Response, name string) (value T, ok bool) {
	if kept := r.view.Load(); kept != nil && kept.name == name {
		value, ok = kept.value.(T)
	}
	return value, ok
}

// decodingCost is the memory for two copies of the text. A byte that is not UTF-8 may become three.
func decodingCost(reply *Reply) int {
	if reply.Media.IsText() && !utf8.ValidString(reply.Body) {
		return 6 * len(reply.Body)
	}
	return 2 * len(reply.Body)
}

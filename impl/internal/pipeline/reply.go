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

	took     time.Duration
	view     atomic.Pointer[view]
	partView atomic.Pointer[view]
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
	// Pass counts the memory of this caller's work on the reply.
	Pass *memory.Pass

	submitted bool
	spent     float64 // the share of the timeout used by this request and the redirects before it
	resize    func(viewBytes int) (fits bool)
	leave     func() // nil unless the reply was downloaded for this caller
}

// Release lets other large replies go on. The reply can still be read, but is no longer counted.
// It may be called twice, or on the zero response that comes with an error.
func (r Response) Release() {
	r.Pass.Release()
	if r.leave != nil {
		r.leave()
	}
}

// view is the last decoded form of a reply.
type view struct {
	name  string
	value any
	bytes int
}

// View returns a decoded form of a reply, which is built once and kept with it under name,
// so that a window costs only its own size. build also returns the bytes that the form adds.
func View[T any](ctx context.Context, r Response, name string, build func() (T, int, error)) (value T, err error) {
	if kept, ok := keptView[T](&r.view, name); ok {
		return kept, nil
	}
	if err := r.Pass.Reserve(ctx, decodingCost(r.Reply)); err != nil {
		return value, err
	}
	return buildView(r, &r.view, &r.partView, name, build)
}

// PartView is View for one part of a reply, such as a member of an archive. It is kept beside the form of the whole.
// build reserves its own memory.
func PartView[T any](r Response, name string, build func() (T, int, error)) (T, error) {
	return buildView(r, &r.partView, &r.view, name, build)
}

func buildView[T any](
	r Response, slot, otherSlot *atomic.Pointer[view], name string, build func() (T, int, error),
) (T, error) {
	if kept, ok := keptView[T](slot, name); ok { // another caller may have built it during a wait
		return kept, nil
	}
	value, bytes, err := build()
	total := bytes
	if other := otherSlot.Load(); other != nil {
		total += other.bytes
	}
	if err == nil && r.resize(total) {
		slot.Store(&view{name: name, value: value, bytes: bytes})
	}
	return value, err
}

func keptView[T any](slot *atomic.Pointer[view], name string) (value T, ok bool) {
	if kept := slot.Load(); kept != nil && kept.name == name {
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

package pipeline

import (
	"sync"
	"time"

	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/impl/internal/fault"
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

	took time.Duration
	view view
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
	sync.Mutex
	name  string
	value any
}

// View returns a decoded form of a reply, which is built once and kept with it under name,
// so that a window costs only its own size. build also returns the bytes that the form adds.
func View[T any](r Response, name string, build func() (T, int, error)) (T, error) {
	r.view.Lock()
	defer r.view.Unlock()
	if value, ok := r.view.value.(T); ok && r.view.name == name {
		return value, nil
	}
	value, size, err := build()
	if err == nil && r.resize(size) {
		r.view.name = name
		r.view.value = value
	}
	return value, err
}

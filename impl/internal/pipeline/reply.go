package pipeline

import (
	"math"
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
	took     time.Duration
	Security Security // zero without TLS

	// Cut is set if the body is known to be cut short, and Cutoff names the cause.
	Cut    *fault.Fault
	Cutoff model.Cutoff

	view struct {
		sync.Mutex
		key   string
		value any
	}
}

// Security is how a TLS connection went.
type Security struct {
	Version, Cipher string
	Fingerprint     pin.Fingerprint
	Notice          string // about the pin
	IdentityWarning string
	NoCloseNotify   bool
}

// Response is a reply as one caller got it.
type Response struct {
	*Reply
	Cached bool
	Spent  float64 // the share of the deadline used by this hop and those before it

	continues bool
	resize    func(viewBytes int) (fits bool)
}

// View returns the decoded form of a reply, which is built once and kept with it,
// so that a window costs only its own size. build also returns the bytes that the form adds.
func View[T any](r Response, key string, build func() (T, int)) T {
	r.view.Lock()
	defer r.view.Unlock()
	if value, ok := r.view.value.(T); ok && r.view.key == key {
		return value
	}
	value, size := build()
	if r.resize(size) {
		r.view.key, r.view.value = key, value
	}
	return value
}

// Size returns the bytes of the body, or 0 if there was no reply.
func (r Response) Size() int {
	if r.Reply == nil {
		return 0
	}
	return len(r.Body)
}

// Timestamp is the time of the download, or of this call if it reads on.
func (r Response) Timestamp() model.Instant {
	if r.continues {
		return model.InstantOf(time.Now())
	}
	return model.InstantOf(r.Received)
}

// Warnings returns the reasons to doubt the content, or nil.
func (r Response) Warnings(charsetAssumed bool) (warnings []model.Warning) {
	if r.Security.NoCloseNotify {
		warnings = append(warnings, model.WarningNoCloseNotify)
	}
	if charsetAssumed {
		warnings = append(warnings, model.WarningCharsetAssumed)
	}
	return warnings
}

// Provenance returns the members that every content result has.
func (r Response) Provenance(info model.RequestInfo, charsetAssumed bool) model.Provenance {
	provenance := model.Provenance{Cached: r.Cached, RequestInfo: info, Warnings: r.Warnings(charsetAssumed)}
	if r.Cached {
		provenance.CachedAt = new(model.InstantOf(r.Received))
		provenance.CacheAgeSeconds = new(math.Round(time.Since(r.Received).Seconds()*10) / 10)
	}
	return provenance
}

// Package keyring is the tools that list and change pins and identities.
package keyring

import (
	"time"

	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/impl/internal/store/identity"
	"github.com/gophermcp/gopher-mcp/impl/internal/store/pin"
	"github.com/gophermcp/gopher-mcp/impl/internal/uri"
	"github.com/gophermcp/gopher-mcp/impl/internal/window"
)

// Keyring works on the two stores. Either is nil when it is turned off.
type Keyring struct {
	Pins       *pin.Store
	Identities *identity.Store
	Budget     window.Budget
	// Forget drops what was fetched from a server before its pin or an identity for it changed.
	Forget func(uri.Endpoint)
}

// Confirm puts a question to a person. It returns an error unless they agree, and false if there is no way to ask.
// It is called last, once nothing else could stop the change.
type Confirm func(question string) (confirmed bool, err error)

func now() model.Instant { return model.InstantOf(time.Now()) }

// filter returns the normalized host that a listing is limited to, or "", and the echo of the request.
func (k Keyring) filter(args model.ListArguments) (host string, info model.RequestInfo, err error) {
	info = model.RequestInfo{Timestamp: now(), Host: model.NullableOf("")}
	if args.Host != nil {
		info.Host.Value = new(k.Budget.Echo(*args.Host))
		if *args.Host != "" {
			host, err = uri.NormalizeHost(*args.Host)
		}
	}
	return host, info, err
}

// listing returns the entries from offset on that fit, and the offset of the rest, or 0.
func listing[T any](entries []T, offset int, room window.Room) ([]T, int) {
	shown := window.Fill(room, entries[min(offset, len(entries)):])
	if len(shown) > 0 && offset+len(shown) < len(entries) {
		return shown, offset + len(shown)
	}
	return shown, 0
}

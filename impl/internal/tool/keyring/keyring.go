// Package keyring is the tools that list and change pins and identities.
package keyring

import (
	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/impl/internal/store/identity"
	"github.com/gophermcp/gopher-mcp/impl/internal/store/pin"
	"github.com/gophermcp/gopher-mcp/impl/internal/tool"
	"github.com/gophermcp/gopher-mcp/impl/internal/tool/budget"
	"github.com/gophermcp/gopher-mcp/impl/internal/uri"
)

// Keyring works on the two stores. Either is nil when it is turned off.
type Keyring struct {
	Pins       *pin.Store
	Identities *identity.Store
	// Forget drops what was fetched from a server before its pin or an identity for it changed.
	Forget func(uri.Endpoint)
}

// listInfo describes a request for a listing.
func listInfo(call tool.Call, args model.ListArguments) model.RequestInfo {
	info := model.RequestInfo{Timestamp: tool.Now(), Host: model.NullableOf("")}
	if args.Host != nil {
		info.Host.Value = new(shownHost(call, *args.Host))
	}
	return info
}

// hostFilter returns the normalized host that a listing is limited to, or "".
func hostFilter(args model.ListArguments) (string, error) {
	if args.Host == nil || *args.Host == "" {
		return "", nil
	}
	return parseHost(*args.Host)
}

func parseHost(typed string) (string, error) { return uri.NormalizeHost(uri.Unwrap(typed)) }

// shownHost returns a host argument as a result repeats it: not at all if it is no host, since a URL can hold a secret.
func shownHost(call tool.Call, typed string) string {
	if _, err := parseHost(typed); err != nil {
		return ""
	}
	return call.Budget.Quote(uri.Unwrap(typed))
}

// window returns the entries from offset on that fit, and the offset of the rest, or 0.
func window[T any](entries []T, offset int, room budget.Room) (shown []T, next int) {
	shown = budget.Fill(room, entries[min(offset, len(entries)):])
	if offset+len(shown) < len(entries) {
		next = offset + len(shown)
	}
	return shown, next
}

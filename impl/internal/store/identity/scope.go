package identity

import (
	"strconv"
	"strings"

	"github.com/gophermcp/gopher-mcp/impl/internal/uri"
)

// Scope is a place on a capsule. Its path has no dot segments.
type Scope struct {
	uri.Endpoint
	Path string
}

// URL returns the scope as the tools take it.
func (s Scope) URL() string {
	return "gemini://" + s.HostPort(uri.Gemini.DefaultPort) + uri.EscapeStray(s.Path)
}

func (s Scope) key() string { return s.Host + ":" + strconv.Itoa(s.Port) + s.Path }

// Covers reports whether other lies at or below s. Only whole path segments count: /log is not above /login.
func (s Scope) Covers(other Scope) bool {
	if s.Endpoint != other.Endpoint {
		return false
	}
	asSent := within(uri.EscapeStray(s.Path), uri.EscapeStray(other.Path))
	asServed := within(uri.AsServed(s.Path), uri.AsServed(other.Path))
	return asSent && asServed
}

func within(scope, path string) bool {
	rest, ok := strings.CutPrefix(path, scope)
	if !ok {
		return false
	}
	return rest == "" || rest[0] == '/' || strings.HasSuffix(scope, "/")
}

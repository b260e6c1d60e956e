package identity

import (
	"strconv"
	"strings"

	"github.com/gophermcp/gopher-mcp/impl/internal/uri"
)

const defaultPort = 1965

// Scope is a place on a capsule. Its path has no dot segments.
type Scope struct {
	uri.Endpoint
	Path string
}

// URL returns the scope as the tools take it.
func (s Scope) URL() string { return "gemini://" + s.HostPort(defaultPort) + uri.EscapeStray(s.Path) }

func (s Scope) key() string { return s.Host + ":" + strconv.Itoa(s.Port) + s.Path }

// Covers reports whether an identity with scope s may be sent to other.
// Scopes end on a segment boundary, so /app does not cover /app_admin.
func (s Scope) Covers(other Scope) bool {
	// A server that decodes before it resolves dots would read /app/..%2Fadmin as /admin.
	decoded := func(path string) string { return uri.RemoveDots(uri.Unescape(path)) }
	return s.Endpoint == other.Endpoint &&
		within(uri.EscapeStray(s.Path), uri.EscapeStray(other.Path)) && within(decoded(s.Path), decoded(other.Path))
}

func within(scope, path string) bool {
	rest, ok := strings.CutPrefix(path, scope)
	return ok && (rest == "" || rest[0] == '/' || strings.HasSuffix(scope, "/"))
}

package gemini

import (
	"strings"

	"github.com/gophermcp/gopher-mcp/impl/internal/fault"
	"github.com/gophermcp/gopher-mcp/impl/internal/store/identity"
	"github.com/gophermcp/gopher-mcp/impl/internal/uri"
)

// URL is a Gemini URL that may be sent. Its query may be a secret.
type URL struct{ uri.URL }

// ParseURL drops the fragment, and replaces the query with input if there is any.
func ParseURL(url string, input *string) (URL, error) {
	u, err := uri.Gemini.ParseWithInput(url, input)
	switch {
	case err != nil:
		return URL{}, err
	case strings.Trim(u.User, ":") != "":
		return URL{}, fault.Invalid("A Gemini URL cannot hold a user name or password.")
	case strings.Contains(u.Path+u.Query, " "):
		return URL{}, fault.Invalid("A Gemini URL cannot hold a space.").Then("Write it as %20, or give the words as the input.")
	case len(u.Root+uri.EscapeStray(u.CleanPath()+u.Query)) > uri.Gemini.MaxBytes:
		return URL{}, uri.Gemini.TooLong()
	}
	return URL{u}, nil
}

// Scope returns the place that u names, for matching identities.
func (u URL) Scope() identity.Scope { return identity.Scope{Endpoint: u.Endpoint, Path: u.CleanPath()} }

package gopher

import (
	"strings"
	"unicode/utf8"

	"github.com/gophermcp/gopher-mcp/impl/internal/doc/gophermap"
	"github.com/gophermcp/gopher-mcp/impl/internal/fault"
	"github.com/gophermcp/gopher-mcp/impl/internal/uri"
)

// URL is a Gopher URL. Its selector and search are raw bytes.
type URL struct {
	uri.Endpoint
	Scheme   uri.Scheme
	Type     gophermap.ItemType
	Selector string
	Search   *string // what follows the tab; nil if no tab is sent
}

// ParseURL follows RFC 4266: no character of the path is reserved, so ? is part of a selector.
// The one exception is a type-7 URL without %09, where people write the search after a ?.
func ParseURL(scheme uri.Scheme, url string) (URL, error) {
	parsed, err := scheme.Parse(url)
	if err != nil {
		return URL{}, err
	}
	path := uri.Unescape(strings.TrimPrefix(parsed.Path, "/"))
	query := uri.Unescape(parsed.Query)
	if strings.ContainsAny(path+query, "\r\n\x00") || strings.IndexFunc(path, uri.IsControl) == 0 {
		return URL{}, fault.Invalid("A selector cannot hold CR, LF or NUL, and an item type cannot be a control character.")
	}

	u := URL{Endpoint: parsed.Endpoint, Scheme: scheme, Type: gophermap.Menu}
	if path != "" {
		_, size := utf8.DecodeRuneInString(path)
		u.Type = gophermap.ItemType(path[:size])
		path = path[size:]
	}
	selector, search, hasSearch := strings.Cut(path+query, "\t")
	if !hasSearch && u.Type == gophermap.Search {
		selector = path
		search = strings.TrimPrefix(query, "?")
		hasSearch = search != ""
	}
	u.Selector = selector
	if hasSearch {
		u.Search = &search
	}
	return u, nil
}

// WithSearch returns u with its search replaced by the user's words.
func (u URL) WithSearch(words string) (URL, error) {
	if strings.ContainsFunc(words, uri.IsControl) {
		return u, fault.Invalid("A search cannot hold a tab, a line break or another control character.")
	}
	u.Search = &words
	if len(u.String()) > u.Scheme.MaxBytes {
		return u, u.Scheme.TooLong()
	}
	return u, nil
}

// String returns the canonical form, which ParseURL turns back into u.
func (u URL) String() string {
	url := u.Scheme.Name + "://" + u.HostPort(u.Scheme.DefaultPort) + u.Type.URLPath(u.Selector)
	if u.Search != nil {
		url += "%09" + uri.EscapeQuery(*u.Search)
	}
	return url
}

// wire returns the request line.
func (u URL) wire() string {
	if u.Search != nil {
		return u.Selector + "\t" + *u.Search + "\r\n"
	}
	return u.Selector + "\r\n"
}

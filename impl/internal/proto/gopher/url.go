package gopher

import (
	"strings"
	"unicode/utf8"

	"github.com/gophermcp/gopher-mcp/impl/internal/fault"
	"github.com/gophermcp/gopher-mcp/impl/internal/uri"
)

const defaultPort = 70

// The two schemes, which differ only in TLS.
var (
	Plain  = uri.Scheme{Name: "gopher", DefaultPort: defaultPort, MaxBytes: 8192}
	Secure = uri.Scheme{Name: "gophers", DefaultPort: defaultPort, MaxBytes: Plain.MaxBytes}
)

// URL is a Gopher URL. Its selector and search are raw bytes.
type URL struct {
	uri.Endpoint
	Scheme   uri.Scheme
	Type     ItemType
	Selector string
	Search   *string // what follows the tab; nil if no tab is sent
}

// ParseURL follows RFC 4266: no character of the path is reserved, so ? is part of a selector.
// The one exception is a type-7 URL without %09, where people write the search after a ?.
func ParseURL(scheme uri.Scheme, text string) (URL, error) {
	parsed, err := scheme.Parse(text)
	if err != nil {
		return URL{}, err
	}
	u := URL{Endpoint: parsed.Endpoint, Scheme: scheme, Type: Menu}
	path, query := uri.Unescape(strings.TrimPrefix(parsed.Path, "/")), uri.Unescape(parsed.Query)
	if strings.ContainsAny(path+query, "\r\n\x00") || strings.IndexFunc(path, uri.IsControl) == 0 {
		return URL{}, fault.Invalid("A selector cannot hold CR, LF or NUL, and an item type cannot be a control character.")
	}
	if path != "" {
		_, size := utf8.DecodeRuneInString(path)
		u.Type, path = ItemType(path[:size]), path[size:]
	}
	selector, search, hasTab := strings.Cut(path+query, "\t")
	switch {
	case hasTab:
		u.Selector, u.Search = selector, &search
	case u.Type != Search:
		u.Selector = selector
	case len(query) > len("?"):
		u.Selector, u.Search = path, new(query[len("?"):])
	default:
		u.Selector = path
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
	text := u.Scheme.Name + "://" + u.HostPort(defaultPort) + itemPath(u.Type, u.Selector)
	if u.Search != nil {
		text += "%09" + uri.EscapeQuery(*u.Search)
	}
	return text
}

func itemPath(itemType ItemType, selector string) string {
	escaped := string(itemType)
	if escaped != "+" && (escaped[0] < utf8.RuneSelf || !utf8.ValidString(escaped)) {
		escaped = uri.EscapeQuery(escaped)
	}
	return "/" + escaped + uri.EscapePath(selector)
}

// wire returns the request line.
func (u URL) wire() string {
	if u.Search != nil {
		return u.Selector + "\t" + *u.Search + "\r\n"
	}
	return u.Selector + "\r\n"
}

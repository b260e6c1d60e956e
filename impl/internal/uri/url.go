package uri

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/gophermcp/gopher-mcp/impl/internal/fault"
)

// Scheme is what a protocol's URLs have in common.
type Scheme struct {
	Name        string
	DefaultPort int
	MaxBytes    int
}

// URL is an absolute URL whose authority has been checked.
type URL struct {
	Reference
	Endpoint
	User string
	// Root is the scheme and the canonical authority, such as gemini://example.org.
	Root string
}

// Parse refuses a URL of another scheme. Its errors never quote the URL, whose query may be a secret.
func (s Scheme) Parse(text string) (URL, error) {
	text = Unwrap(text)
	u := URL{Reference: Split(text)}
	switch {
	case u.Scheme != s.Name:
		return u, WrongScheme(u.Reference, s.Name+"://")
	case len(text) > s.MaxBytes:
		return u, s.TooLong()
	case strings.ContainsFunc(text, IsControl):
		return u, fault.Invalid("The URL holds a control character.")
	}

	host, err := u.Hostname()
	if err != nil {
		return u, err
	}
	user, writtenHost, port := u.splitAuthority()
	u.User = user
	u.Endpoint = Endpoint{Host: host, Port: s.parsePort(port)}
	spelled := u.Endpoint
	if strings.HasSuffix(writtenHost, ".") { // a server may tell the two spellings apart
		spelled.Host += "."
	}
	u.Root = s.Name + "://" + spelled.HostPort(s.DefaultPort)
	return u, CheckPort(u.Port)
}

// parsePort returns a number that CheckPort refuses if text is not a port.
func (s Scheme) parsePort(text string) int {
	if text == "" {
		return s.DefaultPort
	}
	port, err := strconv.ParseUint(text, 10, 16)
	if err != nil {
		return 0
	}
	return int(port)
}

func (r Reference) splitAuthority() (user, host, port string) {
	host = strings.TrimPrefix(r.Authority, "//")
	if at := strings.LastIndexByte(host, '@'); at >= 0 {
		user, host = host[:at], host[at+1:]
	}
	if colon := strings.LastIndexByte(host, ':'); colon > strings.LastIndexByte(host, ']') {
		host, port = host[:colon], host[colon+1:]
	}
	return user, host, port
}

// Hostname returns the normalized host of r.
func (r Reference) Hostname() (string, error) {
	_, host, _ := r.splitAuthority()
	if host == "" {
		return "", fault.Invalid("The URL has no host.")
	}
	inBrackets := strings.HasPrefix(host, "[") && strings.HasSuffix(host, "]")
	if strings.Contains(host, ":") && !inBrackets {
		return "", errHost
	}
	return NormalizeHost(Unescape(host))
}

// ParseWithInput is Parse with the query replaced by input, if there is any. Empty input is an empty query.
func (s Scheme) ParseWithInput(text string, input *string) (URL, error) {
	if input == nil {
		return s.Parse(text)
	}
	if len(*input) > s.MaxBytes {
		return URL{}, s.TooLong()
	}
	r := Split(Unwrap(text))
	r.Query = "?" + EscapeQuery(*input)
	r.Fragment = ""
	return s.Parse(r.String())
}

// TooLong is the fault for a URL past the scheme's limit.
func (s Scheme) TooLong() error {
	return fault.Invalid("A %s URL, with any input, must fit in %d bytes once escaped.", s.Name, s.MaxBytes)
}

var escapedDots = strings.NewReplacer("%2e", ".", "%2E", ".")

// CleanPath returns the path without dot segments, escaped ones too: they could lead out of a scope.
func (u URL) CleanPath() string {
	return RemoveDots(escapedDots.Replace(cmp.Or(u.Path, "/")))
}

// IsControl reports whether r is an ASCII control character.
func IsControl(r rune) bool { return r < ' ' || r == 0x7f }

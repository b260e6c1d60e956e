package uri

import (
	"net/netip"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/net/idna"

	"github.com/gophermcp/gopher-mcp/impl/internal/fault"
)

// Endpoint is where a server listens. Its host is normalized.
type Endpoint struct {
	Host string
	Port int
}

// HostPort returns the host and port as a URL writes them, leaving out the default port.
func (e Endpoint) HostPort(defaultPort int) string {
	authority := e.Host
	if strings.Contains(authority, ":") {
		authority = "[" + authority + "]"
	}
	if e.Port != defaultPort {
		authority += ":" + strconv.Itoa(e.Port)
	}
	return authority
}

func (e Endpoint) String() string { return e.HostPort(-1) }

var errHost = fault.Invalid("The host is not a valid name or address.")

// NormalizeHost returns the one spelling under which a host is allowed, pinned and paced:
// lower-case ASCII, without brackets or a final dot.
func NormalizeHost(host string) (string, error) {
	const maxBytes = 1024
	host = strings.TrimSpace(host)
	if len(host) > maxBytes {
		return "", errHost
	}
	if strings.Contains(host, ":") {
		return normalizeIPv6(host)
	}
	// The IDNA rules would refuse ASCII names that exist, such as my_host.
	if strings.ContainsFunc(host, func(r rune) bool { return r > unicode.MaxASCII }) {
		ascii, err := idna.Lookup.ToASCII(host)
		if err != nil {
			return "", errHost
		}
		host = ascii
	}
	host = strings.ToLower(strings.TrimSuffix(host, "."))
	hasEmptyLabel := strings.Contains("."+host+".", "..")
	if hasEmptyLabel || !consistsOf(host, "-._") {
		return "", errHost
	}
	return host, nil
}

func normalizeIPv6(host string) (string, error) {
	host = strings.TrimPrefix(host, "[")
	host = strings.TrimSuffix(host, "]")
	address, err := netip.ParseAddr(host)
	if err != nil || address.Zone() != "" {
		return "", errHost
	}
	return address.String(), nil
}

// CheckPort refuses a port that TCP does not have.
func CheckPort(port int) error {
	if port < 1 || port > 65535 {
		return fault.Invalid("The port must be a number from 1 to 65535.")
	}
	return nil
}

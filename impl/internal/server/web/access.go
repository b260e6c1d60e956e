package web

import (
	"crypto/sha256"
	"crypto/subtle"
	"errors"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"
)

// Access decides who may use the HTTP transports. Whoever passes can use the stored identities.
type Access struct {
	token string
	names []hostPort // the Host values to accept; nil accepts any
}

// hostPort is a value of the Host header. An empty port matches any.
type hostPort struct{ host, port string }

func parseHostPort(authority string) hostPort {
	host, port, err := net.SplitHostPort(authority)
	if err != nil {
		host = strings.Trim(authority, "[]")
	}
	return hostPort{host: strings.ToLower(host), port: strings.TrimSuffix(port, "*")}
}

var errNoToken = errors.New("GOPHER_MCP_AUTH_TOKEN: must be set to listen beyond loopback, " +
	"since whoever reaches the port can use your identities")

// NewAccess returns who may use a listener. bound is its address, and host is the name that the user gave for it.
func NewAccess(bound netip.Addr, host string, allowedHosts []string, token string) (Access, error) {
	access := Access{token: token}
	if !bound.IsLoopback() {
		if token == "" {
			return access, errNoToken
		}
		if len(allowedHosts) == 0 { // the names that lead here are unknown; the token defeats DNS rebinding
			return access, nil
		}
	}
	names := append([]string{"localhost", "127.0.0.1", "::1"}, allowedHosts...)
	if !bound.IsUnspecified() {
		names = append(names, host)
	}
	for _, name := range names {
		access.names = append(access.names, parseHostPort(name))
	}
	return access, nil
}

// protect passes on only the requests that may use the server.
func (a Access) protect(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch {
		case a.names != nil && !a.knows(r.Host):
			http.Error(w, "This Host is not allowed; see --allowed-host.", http.StatusMisdirectedRequest)
		case !a.acceptsOrigin(r):
			http.Error(w, "This Origin is not allowed; see --allowed-host.", http.StatusForbidden)
		case !a.authorizes(r):
			w.Header().Set("WWW-Authenticate", "Bearer")
			http.Error(w, "A bearer token is required.", http.StatusUnauthorized)
		default:
			next.ServeHTTP(w, r)
		}
	})
}

func (a Access) knows(authority string) bool {
	given := parseHostPort(authority)
	return slices.Contains(a.names, given) || slices.Contains(a.names, hostPort{host: given.host})
}

func (a Access) acceptsOrigin(r *http.Request) bool {
	header := r.Header.Get("Origin")
	if header == "" {
		return true
	}
	origin, err := url.Parse(header)
	if err != nil {
		return false
	}
	if origin.Scheme != "http" && origin.Scheme != "https" {
		return false
	}
	if a.names == nil {
		return strings.EqualFold(origin.Host, r.Host)
	}
	return a.knows(origin.Host)
}

func (a Access) authorizes(r *http.Request) bool {
	if a.token == "" {
		return true
	}
	scheme, token, _ := strings.Cut(r.Header.Get("Authorization"), " ")
	if !strings.EqualFold(scheme, "Bearer") {
		return false
	}
	// Hashes have one length, so the time that the comparison takes says nothing of the token's.
	given := sha256.Sum256([]byte(strings.TrimSpace(token)))
	wanted := sha256.Sum256([]byte(a.token))
	return subtle.ConstantTimeCompare(given[:], wanted[:]) == 1
}

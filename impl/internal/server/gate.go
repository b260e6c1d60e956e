package server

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

// Gate decides who may use the HTTP transports. Whoever passes can use the stored identities.
type Gate struct {
	token string
	names []hostPort // the Host values to accept; nil accepts any
}

type hostPort struct{ host, port string } // no port matches any

func parseHostPort(text string) hostPort {
	host, port, err := net.SplitHostPort(text)
	if err != nil {
		host = strings.Trim(text, "[]")
	}
	return hostPort{strings.ToLower(host), strings.TrimSuffix(port, "*")}
}

// NewGate returns the gate for a listener on the address bound, which the user named as host.
func NewGate(bound netip.Addr, host string, allowedHosts []string, token string) (Gate, error) {
	gate := Gate{token: token}
	if !bound.IsLoopback() {
		if token == "" {
			return gate, errors.New("GOPHER_MCP_AUTH_TOKEN: must be set to listen beyond loopback, since whoever reaches the port can use your identities")
		}
		if len(allowedHosts) == 0 { // the names that lead here are unknown; the token defeats DNS rebinding
			return gate, nil
		}
	}
	names := append([]string{"localhost", "127.0.0.1", "::1"}, allowedHosts...)
	if !bound.IsUnspecified() {
		names = append(names, host)
	}
	for _, name := range names {
		gate.names = append(gate.names, parseHostPort(name))
	}
	return gate, nil
}

func (g Gate) guard(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch {
		case g.names != nil && !g.knows(r.Host):
			http.Error(w, "This Host is not allowed; see --allowed-host.", http.StatusMisdirectedRequest)
		case !g.acceptsOrigin(r):
			http.Error(w, "This Origin is not allowed; see --allowed-host.", http.StatusForbidden)
		case !g.authorizes(r):
			w.Header().Set("WWW-Authenticate", "Bearer")
			http.Error(w, "A bearer token is required.", http.StatusUnauthorized)
		default:
			next.ServeHTTP(w, r)
		}
	})
}

func (g Gate) knows(authority string) bool {
	given := parseHostPort(authority)
	return slices.Contains(g.names, given) || slices.Contains(g.names, hostPort{host: given.host})
}

func (g Gate) acceptsOrigin(r *http.Request) bool {
	header := r.Header.Get("Origin")
	origin, err := url.Parse(header)
	return header == "" || err == nil && (origin.Scheme == "http" || origin.Scheme == "https") &&
		(g.knows(origin.Host) || g.names == nil && strings.EqualFold(origin.Host, r.Host))
}

func (g Gate) authorizes(r *http.Request) bool {
	scheme, token, _ := strings.Cut(r.Header.Get("Authorization"), " ")
	given, wanted := sha256.Sum256([]byte(strings.TrimSpace(token))), sha256.Sum256([]byte(g.token))
	return g.token == "" || strings.EqualFold(scheme, "Bearer") && subtle.ConstantTimeCompare(given[:], wanted[:]) == 1
}

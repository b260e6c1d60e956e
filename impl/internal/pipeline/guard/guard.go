// Package guard is the only dialer. It keeps a URL from a page or a model away from
// the user's own network.
package guard

import (
	"context"
	"net"
	"net/netip"
	"slices"

	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/impl/internal/fault"
	"github.com/gophermcp/gopher-mcp/impl/internal/uri"
)

// Guard applies one policy to one network.
type Guard struct {
	Network
	AllowedHosts []string // normalized; empty allows all
	AllowedPorts []int    // empty allows all
	AllowLocal   bool
}

// Admit refuses what can be refused without a lookup.
func (g Guard) Admit(to uri.Endpoint) error {
	switch {
	case len(g.AllowedHosts) > 0 && !slices.Contains(g.AllowedHosts, to.Host):
		return fault.Invalid("%s is not among the hosts that gopher-mcp may contact.", to.Host)
	case slices.Contains(servicePorts, to.Port):
		return fault.New(model.CodeBlocked, "Port %d belongs to another service and is never contacted.", to.Port)
	case len(g.AllowedPorts) > 0 && !slices.Contains(g.AllowedPorts, to.Port):
		return fault.New(model.CodeBlocked, "Port %d is not among the ports that gopher-mcp may contact.", to.Port)
	case !g.AllowLocal && isLocalHost(to.Host):
		return notPublic(to.Host)
	}
	return nil
}

// Route is one checked way to reach a server.
type Route struct {
	dialer  Dialer
	address string
}

// Dial connects without another lookup, so a name cannot be rebound after its check.
func (r Route) Dial(ctx context.Context) (net.Conn, error) {
	return r.dialer.DialContext(ctx, "tcp", r.address)
}

// Routes returns the ways to reach a server, IPv4 first. One non-public address refuses the host.
func (g Guard) Routes(ctx context.Context, to uri.Endpoint) ([]Route, error) {
	if err := g.Admit(to); err != nil {
		return nil, err
	}
	_, err := netip.ParseAddr(to.Host)
	isAddress := err == nil
	if isAddress || g.Resolver == nil {
		return []Route{{dialer: g.Dialer, address: to.String()}}, nil
	}
	addresses, err := g.Resolver.LookupNetIP(ctx, "ip", to.Host)
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	if err != nil || len(addresses) == 0 {
		return nil, fault.New(model.CodeDNSError, "The name %s could not be looked up.", to.Host).
			Then("Check the spelling. If it is right, the site may be gone or the network down.")
	}
	var v4, v6 []Route
	for _, address := range addresses {
		if !g.AllowLocal && !isPublic(address) {
			return nil, notPublic(to.Host)
		}
		target := netip.AddrPortFrom(address.Unmap(), uint16(to.Port))
		route := Route{dialer: g.Dialer, address: target.String()}
		if target.Addr().Is4() {
			v4 = append(v4, route)
		} else {
			v6 = append(v6, route)
		}
	}
	return append(v4, v6...), nil
}

func notPublic(host string) error {
	return fault.New(model.CodeBlocked, "%s is a local or private host, which gopher-mcp does not contact.", host).
		WithHint(fault.AllowLocalHosts)
}

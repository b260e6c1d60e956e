package guard

import (
	"context"
	"net"
	"net/netip"

	"golang.org/x/net/proxy"
)

// Resolver looks names up.
type Resolver interface {
	LookupNetIP(ctx context.Context, network, host string) ([]netip.Addr, error)
}

// Dialer opens connections.
type Dialer = proxy.ContextDialer

// Network is the way out. Without a Resolver, names are passed to the Dialer.
type Network struct {
	Resolver Resolver
	Dialer   Dialer
}

// Connections last for one request, so keep-alive probes would only cost system calls.
var direct = &net.Dialer{KeepAlive: -1}

// NewNetwork returns the direct network or, given a URL, one that sends every connection and lookup to that proxy.
func NewNetwork(proxyURL string) (Network, error) {
	if proxyURL == "" {
		return Network{Resolver: net.DefaultResolver, Dialer: direct}, nil
	}
	dialer, err := newSOCKSDialer(proxyURL)
	return Network{Dialer: dialer}, err
}

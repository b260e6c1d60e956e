package guard

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/netip"
	"net/url"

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
	errForm := errors.New("want socks5h://host:port") // the value may hold a password
	parsed, err := url.Parse(proxyURL)
	if err != nil || parsed.Hostname() == "" {
		return Network{}, errForm
	}
	socks, err := proxy.FromURL(parsed, toProxy{})
	dialer, ok := socks.(Dialer)
	if err != nil || !ok {
		return Network{}, errForm
	}
	return Network{Dialer: dialer}, nil
}

// ErrProxy marks a failure to reach the proxy itself.
var ErrProxy = errors.New("the proxy cannot be reached")

// toProxy dials the proxy itself.
type toProxy struct{}

func (p toProxy) Dial(network, address string) (net.Conn, error) {
	return p.DialContext(context.Background(), network, address)
}

func (toProxy) DialContext(ctx context.Context, network, address string) (net.Conn, error) {
	conn, err := direct.DialContext(ctx, network, address)
	if err != nil {
		return nil, fmt.Errorf("%w: %w", ErrProxy, err)
	}
	return conn, nil
}

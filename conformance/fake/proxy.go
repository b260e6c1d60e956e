package fake

import (
	"bufio"
	"cmp"
	"context"
	"encoding/binary"
	"fmt"
	"io"
	"net"
	"net/netip"
	"slices"
	"strconv"
	"sync"
)

// Proxy is a recording SOCKS5 proxy. Whatever destination it is asked for, it connects to
// a fake, so a client may be given any name and port without anything being contacted.
type Proxy struct {
	listener net.Listener
	upstream *Server
	stop     context.CancelFunc
	running  sync.WaitGroup

	mu           sync.Mutex
	destinations []string
	routes       map[string]*Server
}

// The values of RFC 1928.
const (
	socksVersion     = 5
	socksIPv4        = 1
	socksName        = 3
	socksSucceeded   = 0
	socksUnreachable = 4
)

// StartProxy serves until Close. Without an upstream it calls every destination unreachable.
func StartProxy(upstream *Server) (*Proxy, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, fmt.Errorf("fake: %w", err)
	}
	ctx, stop := context.WithCancel(context.Background())
	p := &Proxy{listener: listener, upstream: upstream, stop: stop, routes: map[string]*Server{}}
	p.running.Go(func() {
		for {
			client, err := listener.Accept()
			if err != nil {
				return
			}
			context.AfterFunc(ctx, func() { client.Close() })
			p.running.Go(func() { p.serve(client) })
		}
	})
	return p, nil
}

// Close ends every connection and waits for them.
func (p *Proxy) Close() {
	p.stop()
	p.listener.Close()
	p.running.Wait()
}

// URL is the proxy's address, in the form that leaves name lookups to it.
func (p *Proxy) URL() string {
	return "socks5h://" + p.listener.Addr().String()
}

// Route leads one host:port to another fake than the upstream.
func (p *Proxy) Route(destination string, to *Server) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.routes[destination] = to
}

// Destinations lists the host:port of each request, in order.
func (p *Proxy) Destinations() []string {
	p.mu.Lock()
	defer p.mu.Unlock()
	return slices.Clone(p.destinations)
}

func (p *Proxy) serve(client net.Conn) {
	defer client.Close()
	incoming := bufio.NewReader(client)
	destination, err := negotiate(incoming, client)
	if err != nil {
		return
	}
	p.mu.Lock()
	p.destinations = append(p.destinations, destination)
	upstream := cmp.Or(p.routes[destination], p.upstream)
	p.mu.Unlock()

	// A write that fails means that the client has gone, which the copies below notice.
	reply := func(code byte) { _, _ = client.Write([]byte{socksVersion, code, 0, socksIPv4, 0, 0, 0, 0, 0, 0}) }
	if upstream == nil {
		reply(socksUnreachable)
		return
	}
	server, err := net.Dial("tcp", upstream.Address())
	if err != nil {
		reply(socksUnreachable)
		return
	}
	reply(socksSucceeded)
	p.running.Go(func() {
		defer server.Close()
		_, _ = io.Copy(server, incoming)
	})
	_, _ = io.Copy(client, server)
}

// negotiate agrees on no authentication and reads the destination of the request.
func negotiate(in io.Reader, out io.Writer) (destination string, err error) {
	// After an error, next yields zeros and the error stays.
	next := func(count byte) []byte {
		data := make([]byte, count)
		if err == nil {
			_, err = io.ReadFull(in, data)
		}
		return data
	}
	methods := next(2)[1]
	next(methods)
	if err == nil {
		_, err = out.Write([]byte{socksVersion, 0})
	}
	var host string
	switch addressType := next(4)[3]; addressType {
	case socksName:
		host = string(next(next(1)[0]))
	case socksIPv4:
		host = netip.AddrFrom4([4]byte(next(4))).String()
	default:
		host = netip.AddrFrom16([16]byte(next(16))).String()
	}
	port := binary.BigEndian.Uint16(next(2))
	return net.JoinHostPort(host, strconv.Itoa(int(port))), err
}

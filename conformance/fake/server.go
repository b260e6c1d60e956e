// Package fake provides scripted, recording small-internet servers on loopback.
//
// A fake replies with exactly the bytes that its script holds, well formed or
// not, and records what each connection brought. It shares no parser with any
// client that it is used to test.
package fake

import (
	"cmp"
	"context"
	"fmt"
	"net"
	"net/netip"
	"strconv"
	"sync"
)

// Config describes a server. Only Protocol is required.
type Config struct {
	Protocol Protocol
	// Host is a loopback address, 127.0.0.1 by default.
	Host string
	// Port is any free one by default.
	Port int
	// Certificate is a new self-signed one by default.
	Certificate *Certificate
	// TLS12 keeps the server from offering TLS 1.3.
	TLS12 bool
	// Unrecorded keeps only counts, so that a long benchmark does not grow.
	Unrecorded bool
}

// Server is a running fake. Its methods are safe for concurrent use.
type Server struct {
	Host string
	Port int

	config   Config
	listener net.Listener
	stop     context.CancelFunc
	running  sync.WaitGroup

	mu          sync.Mutex
	certificate *Certificate
	scripts     map[string]Script
	fallback    func(Request) Script
	exchanges   []*Exchange
	connections int
	open        int
	waiting     int
	peak        int
}

// Start listens and serves until Close. It refuses any address but loopback.
func Start(config Config) (*Server, error) {
	host := cmp.Or(config.Host, "127.0.0.1")
	if addr, err := netip.ParseAddr(host); err != nil || !addr.IsLoopback() {
		return nil, fmt.Errorf("fake: %q is not a loopback address", host)
	}
	listener, err := net.Listen("tcp", net.JoinHostPort(host, strconv.Itoa(config.Port)))
	if err != nil {
		return nil, fmt.Errorf("fake: %w", err)
	}
	ctx, stop := context.WithCancel(context.Background())
	s := &Server{
		Host:        host,
		Port:        listener.Addr().(*net.TCPAddr).Port,
		config:      config,
		listener:    listener,
		stop:        stop,
		certificate: config.Certificate,
		scripts:     map[string]Script{},
		fallback:    func(Request) Script { return Script{Send(config.Protocol.notFound())} },
	}
	if s.certificate == nil && config.Protocol.UsesTLS() {
		s.certificate = NewCertificate(Template{Hosts: []string{host, "localhost"}})
	}
	s.running.Go(func() { s.accept(ctx) })
	return s, nil
}

// Close ends every connection and waits for them. The records stay readable.
func (s *Server) Close() {
	s.stop()
	s.listener.Close()
	s.running.Wait()
}

func (s *Server) accept(ctx context.Context) {
	for {
		conn, err := s.listener.Accept()
		if err != nil {
			return
		}
		exchange := s.begin()
		s.running.Go(func() { s.serve(ctx, conn.(*net.TCPConn), exchange) })
	}
}

// Address is the server's host:port.
func (s *Server) Address() string {
	return net.JoinHostPort(s.Host, strconv.Itoa(s.Port))
}

// URL appends path, untouched, to the server's scheme and address.
// A Gopher path includes its item type: "/0/about".
func (s *Server) URL(path string) string {
	return s.URLAt(s.Host, path)
}

// URLAt is URL with another spelling of the host, such as "localhost".
func (s *Server) URLAt(host, path string) string {
	return string(s.config.Protocol) + "://" + net.JoinHostPort(host, strconv.Itoa(s.Port)) + path
}

// Serve answers requests for path with reply and an orderly close.
func (s *Server) Serve(path, reply string) {
	s.On(path, Send(reply))
}

// On answers requests whose [Request.Path] is path with a script, replacing any earlier one.
func (s *Server) On(path string, script ...Step) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.scripts[path] = script
}

// Otherwise answers paths that have no script. The default is the protocol's "not found".
func (s *Server) Otherwise(answer func(Request) Script) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.fallback = answer
}

// Present swaps the certificate for later connections.
func (s *Server) Present(certificate *Certificate) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.certificate = certificate
}

// Certificate is the one being presented.
func (s *Server) Certificate() *Certificate {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.certificate
}

func (s *Server) script(request Request) Script {
	s.mu.Lock()
	script, found := s.scripts[request.Path]
	fallback := s.fallback
	s.mu.Unlock()
	if !found {
		return fallback(request)
	}
	return script
}

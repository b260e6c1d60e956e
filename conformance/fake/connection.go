package fake

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"io"
	"net"
)

// connection is one client, as a script sees it.
type connection struct {
	// ctx ends when the client resets the connection or the server closes.
	ctx    context.Context
	tcp    *net.TCPConn
	stream net.Conn
	// sending is told of data just before it is written.
	sending func(data string)
	// ending is told how the server ends the connection, just before it does.
	ending func(how string)
}

func (s *Server) serve(ctx context.Context, tcp *net.TCPConn, exchange *Exchange) {
	ctx, abort := context.WithCancel(ctx)
	context.AfterFunc(ctx, func() { tcp.Close() })
	c := &connection{
		ctx:     ctx,
		tcp:     tcp,
		stream:  tcp,
		sending: func(data string) { s.answer(exchange, data) },
		ending:  func(how string) { s.serverEnds(exchange, how) },
	}
	defer func() {
		c.sending("")
		c.ending("closed")
		c.stream.Close()
		abort()
		s.record(func() { s.open-- })
	}()

	if s.config.Protocol.UsesTLS() {
		secured := tls.Server(tcp, s.tlsConfig(exchange))
		if err := secured.Handshake(); err != nil {
			c.ending("closed after a failed handshake (" + err.Error() + ")")
			return
		}
		state := secured.ConnectionState()
		s.record(func() { exchange.TLSVersion, exchange.CipherSuite = state.Version, state.CipherSuite })
		c.stream = secured
	}

	request, err := s.config.Protocol.read(c.stream)
	s.record(func() { exchange.Request = request })
	if err != nil {
		s.clientEnds(exchange, err)
		return
	}
	s.running.Go(func() {
		// EOF alone does not end the script: a client may close its sending half and read on.
		_, err := io.Copy(io.Discard, c.stream)
		s.clientEnds(exchange, err)
		if err != nil {
			abort()
		}
		s.record(func() { exchange.HungUp = true })
	})
	for _, step := range s.script(request) {
		if step(c) != nil {
			return
		}
	}
}

func (s *Server) tlsConfig(exchange *Exchange) *tls.Config {
	config := &tls.Config{
		MinVersion:             tls.VersionTLS12,
		ClientAuth:             tls.RequestClientCert,
		SessionTicketsDisabled: true,
		GetCertificate: func(hello *tls.ClientHelloInfo) (*tls.Certificate, error) {
			s.record(func() { exchange.ServerName = hello.ServerName })
			return s.Certificate().TLS(), nil
		},
		VerifyPeerCertificate: func(chain [][]byte, _ [][]*x509.Certificate) error {
			if len(chain) > 0 {
				s.record(func() { exchange.ClientCertificate = chain[0] })
			}
			return nil
		},
	}
	if s.config.TLS12 {
		config.MaxVersion = tls.VersionTLS12
	}
	return config
}

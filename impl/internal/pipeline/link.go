package pipeline

import (
	"context"
	"crypto/tls"
	"errors"
	"io"
	"net"
	"strings"
	"sync"

	"github.com/gophermcp/gopher-mcp/impl/internal/pipeline/guard"
	"github.com/gophermcp/gopher-mcp/impl/internal/store/pin"
)

// link is an open connection whose server, if it speaks TLS, has been accepted.
type link struct {
	net.Conn
	socket   *socket
	security Security
}

func (l *link) abort() { _ = l.socket.Close() }

// socket notes the end of the TCP stream. crypto/tls reports a missing close_notify as
// an ordinary EOF, but only then does it read this far.
type socket struct {
	net.Conn
	sawEOF bool
}

func (s *socket) Read(p []byte) (int, error) {
	n, err := s.Conn.Read(p)
	s.sawEOF = s.sawEOF || errors.Is(err, io.EOF)
	return n, err
}

// handshakeError marks a failure between the TCP connection and the request.
type handshakeError struct{ error }

func (e handshakeError) Unwrap() error { return e.error }

func (v *visit) open(ctx context.Context, route guard.Route, req Request) (*link, error) {
	conn, err := route.Dial(ctx)
	if err != nil {
		return nil, err
	}
	l := &link{Conn: conn, socket: &socket{Conn: conn}}
	if req.TLS {
		if err := v.secure(ctx, l, req); err != nil {
			l.abort()
			return nil, err
		}
	}
	return l, nil
}

func (v *visit) secure(ctx context.Context, l *link, req Request) (err error) {
	identitySent := false
	config := &tls.Config{
		ServerName:         v.to.Host,
		MinVersion:         tls.VersionTLS12,
		InsecureSkipVerify: true, // the pin decides, not a certificate authority
		// A post-quantum key share makes the hello span two packets, which stalls some middleboxes.
		CurvePreferences: []tls.CurveID{tls.X25519, tls.CurveP256, tls.CurveP384, tls.CurveP521},
	}
	if v.pins != nil { // this runs before a client certificate leaves
		config.VerifyConnection = func(state tls.ConnectionState) error { return v.pins.Check(v.to, state.PeerCertificates) }
	}
	if req.Identity == nil { // with RSA key exchange, an identity would leave before the server had proved anything
		config.CipherSuites = withRSAKeyExchange()
	} else { // Config.Certificates would hold it back from a server that lists authorities
		config.GetClientCertificate = func(*tls.CertificateRequestInfo) (*tls.Certificate, error) {
			identitySent = true
			return &req.Identity.Certificate, nil
		}
	}
	conn := tls.Client(l.socket, config)
	if err := conn.HandshakeContext(ctx); err != nil {
		return handshakeError{err}
	}

	state := conn.ConnectionState()
	l.Conn = conn
	l.security = Security{
		Version:     strings.Replace(tls.VersionName(state.Version), " ", "v", 1),
		Cipher:      openSSLName(state),
		Fingerprint: pin.FingerprintOf(state.PeerCertificates[0].Raw),
	}
	if identitySent && state.Version < tls.VersionTLS13 {
		l.security.IdentityWarning = "The identity was sent over TLS 1.2, where anyone on the path can see it."
	}
	if v.pins != nil {
		l.security.Notice, err = v.pins.Accept(ctx, v.to, state.PeerCertificates)
	}
	return err
}

// withRSAKeyExchange adds to the usual suites those that are all that some old capsules offer.
var withRSAKeyExchange = sync.OnceValue(func() []uint16 {
	ids := []uint16{tls.TLS_RSA_WITH_AES_128_GCM_SHA256, tls.TLS_RSA_WITH_AES_256_GCM_SHA384, tls.TLS_RSA_WITH_AES_128_CBC_SHA, tls.TLS_RSA_WITH_AES_256_CBC_SHA}
	for _, suite := range tls.CipherSuites() {
		ids = append(ids, suite.ID)
	}
	return ids
})

var toOpenSSL = strings.NewReplacer("TLS_RSA_WITH_", "", "TLS_", "", "WITH_", "", "AES_", "AES", "_CBC", "", "POLY1305_SHA256", "POLY1305", "_", "-")

// openSSLName spells a suite as OpenSSL does, which differs from Go only before TLS 1.3.
func openSSLName(state tls.ConnectionState) string {
	name := tls.CipherSuiteName(state.CipherSuite)
	if state.Version < tls.VersionTLS13 {
		return toOpenSSL.Replace(name)
	}
	return name
}

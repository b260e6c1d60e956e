package pipeline

import (
	"context"
	"crypto/tls"
	"strings"
	"sync"

	"github.com/gophermcp/gopher-mcp/impl/internal/store/identity"
	"github.com/gophermcp/gopher-mcp/impl/internal/store/pin"
)

// handshakeError marks a failure between the TCP connection and the request.
type handshakeError struct{ error }

func (e handshakeError) Unwrap() error { return e.error }

// startTLS checks the server's pin, and offers the identity, which may be nil.
func (t *trip) startTLS(ctx context.Context, open *connection, offered *identity.Identity) (err error) {
	config := &tls.Config{
		ServerName:         t.to.Host,
		MinVersion:         tls.VersionTLS12,
		InsecureSkipVerify: true, // the pin decides, not a certificate authority
		// A post-quantum key share makes the hello span two packets, which stalls some middleboxes.
		CurvePreferences: []tls.CurveID{tls.X25519, tls.CurveP256, tls.CurveP384, tls.CurveP521},
	}
	if t.pins != nil {
		// This runs before a client certificate leaves.
		config.VerifyConnection = func(state tls.ConnectionState) error {
			return t.pins.Check(t.to, state.PeerCertificates)
		}
	}
	identitySent := false
	if offered == nil {
		// With RSA key exchange, an identity would leave before the server had proved anything.
		config.CipherSuites = withRSAKeyExchange()
	} else {
		// Config.Certificates would hold it back from a server that lists authorities.
		config.GetClientCertificate = func(*tls.CertificateRequestInfo) (*tls.Certificate, error) {
			identitySent = true
			return &offered.Certificate, nil
		}
	}
	conn := tls.Client(open.socket, config)
	if err := conn.HandshakeContext(ctx); err != nil {
		return handshakeError{err}
	}

	state := conn.ConnectionState()
	open.Conn = conn
	open.security = Security{
		Version:     strings.Replace(tls.VersionName(state.Version), " ", "v", 1),
		Cipher:      openSSLName(state),
		Fingerprint: pin.FingerprintOf(state.PeerCertificates[0].Raw),
	}
	if identitySent && state.Version < tls.VersionTLS13 {
		open.security.IdentityWarning = "The identity was sent over TLS 1.2, where anyone on the path can see it."
	}
	if t.pins != nil {
		open.security.PinNotice, err = t.pins.Accept(ctx, t.to, state.PeerCertificates)
	}
	return err
}

// withRSAKeyExchange returns the usual suites, and the only ones that some old capsules offer.
var withRSAKeyExchange = sync.OnceValue(func() []uint16 {
	ids := []uint16{
		tls.TLS_RSA_WITH_AES_128_GCM_SHA256,
		tls.TLS_RSA_WITH_AES_256_GCM_SHA384,
		tls.TLS_RSA_WITH_AES_128_CBC_SHA,
		tls.TLS_RSA_WITH_AES_256_CBC_SHA,
	}
	for _, suite := range tls.CipherSuites() {
		ids = append(ids, suite.ID)
	}
	return ids
})

var toOpenSSL = strings.NewReplacer(
	"TLS_RSA_WITH_", "",
	"TLS_", "",
	"WITH_", "",
	"AES_", "AES",
	"_CBC", "",
	"POLY1305_SHA256", "POLY1305",
	"_", "-",
)

// openSSLName spells a suite as OpenSSL does, which differs from Go only before TLS 1.3.
func openSSLName(state tls.ConnectionState) string {
	name := tls.CipherSuiteName(state.CipherSuite)
	if state.Version < tls.VersionTLS13 {
		return toOpenSSL.Replace(name)
	}
	return name
}

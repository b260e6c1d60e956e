package pin

import (
	"bytes"
	"crypto/x509"
	"runtime"
	"sync"

	"golang.org/x/crypto/x509roots/fallback/bundle"
)

// isVouchedFor reports whether a certificate authority vouches for the chain. It makes no request.
func isVouchedFor(host string, chain []*x509.Certificate) bool {
	leaf := chain[0]
	if bytes.Equal(leaf.RawIssuer, leaf.RawSubject) { // most capsules, which need not wait for the roots to load
		return false
	}
	intermediates := x509.NewCertPool()
	for _, certificate := range chain[1:] {
		intermediates.AddCert(certificate)
	}
	_, err := leaf.Verify(x509.VerifyOptions{DNSName: host, Intermediates: intermediates, Roots: roots()})
	return err == nil
}

// roots is nil for the system's own. On macOS and Windows, Go would hand a chain to the system, which fetches
// the issuer's URL that a certificate names: past the proxy and the guard, and with no deadline.
var roots = sync.OnceValue(func() *x509.CertPool {
	if runtime.GOOS == "darwin" || runtime.GOOS == "ios" || runtime.GOOS == "windows" {
		return mozillaRoots()
	}
	return nil
})

func mozillaRoots() *x509.CertPool {
	pool := x509.NewCertPool()
	for root := range bundle.Roots() {
		if certificate, err := x509.ParseCertificate(root.Certificate); err == nil {
			pool.AddCertWithConstraint(certificate, root.Constraint)
		}
	}
	return pool
}

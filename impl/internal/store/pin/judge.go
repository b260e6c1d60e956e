package pin

import (
	"bytes"
	"crypto/x509"
	"time"

	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/impl/internal/fault"
	"github.com/gophermcp/gopher-mcp/impl/internal/uri"
)

// A certificate made a moment ago is not refused because two clocks disagree.
const clockSkew = 5 * time.Minute

type standing int

const (
	matches    standing = iota
	incomplete          // matches a pin that lacks the key: one set by hand, or by the Python server
	firstUse
	sameKey
	renewedByCA
)

var notices = [...]string{
	firstUse:    "First visit: this certificate is now pinned.",
	sameKey:     "The certificate was renewed with the same key, and the pin was updated.",
	renewedByCA: "The certificate was replaced. A certificate authority vouched for both, so the pin was updated.",
}

// judge decides whether a chain may be trusted for an endpoint, given its pin, if any.
func (s *Store) judge(at uri.Endpoint, pin *model.Pin, chain []*x509.Certificate) (standing, error) {
	if len(chain) == 0 {
		return 0, fault.New(model.CodeCertificateUnverified, "%s presented no certificate.", at)
	}
	leaf, now := chain[0], time.Now()
	presented := FingerprintOf(leaf.Raw)
	var verdict standing
	switch {
	case pin == nil && leaf.NotBefore.After(now.Add(clockSkew)):
		return 0, fault.New(model.CodeCertificateNotYetValid, "The certificate of %s is not valid until %s.", at, model.InstantOf(leaf.NotBefore)).
			Then("Ask the user to check this computer's clock, or try again after that time.")
	case pin == nil:
		verdict = firstUse
	case Canonical(pin.Fingerprint) == presented:
		if pin.PublicKey == "" {
			verdict = incomplete
		}
	case Canonical(pin.PublicKey) == FingerprintOf(leaf.RawSubjectPublicKeyInfo):
		verdict = sameKey
	case pin.CAVerified != nil && *pin.CAVerified && verifies(at.Host, chain):
		verdict = renewedByCA
	default:
		changed := fault.New(model.CodeCertificateChanged, "%s presented a certificate other than the pinned one, so nothing was sent. It may have been replaced, or the connection intercepted.", at)
		changed.PresentedFingerprint, changed.PinExpired = presented.Prefixed(), new(hasExpired(*pin, now))
		return 0, changed.Then("Tell the user. Only if they accept the new certificate, pin presented_fingerprint with gemini_trust_update.")
	}
	if s.rejectExpired && now.After(leaf.NotAfter) {
		return 0, fault.New(model.CodeCertificateExpired, "The certificate of %s expired on %s, and this server is set to refuse expired certificates.", at, model.InstantOf(leaf.NotAfter))
	}
	return verdict, nil
}

// verifies reports whether the system's roots vouch for the chain. Loading them is slow,
// and most capsules sign their own certificates.
func verifies(host string, chain []*x509.Certificate) bool {
	leaf := chain[0]
	if bytes.Equal(leaf.RawIssuer, leaf.RawSubject) {
		return false
	}
	intermediates := x509.NewCertPool()
	for _, certificate := range chain[1:] {
		intermediates.AddCert(certificate)
	}
	_, err := leaf.Verify(x509.VerifyOptions{DNSName: host, Intermediates: intermediates})
	return err == nil
}

func hasExpired(pin model.Pin, now time.Time) bool {
	return pin.Expires.Value != nil && sinceEpoch(now) > *pin.Expires.Value
}

func sinceEpoch(t time.Time) float64 { return float64(t.UnixMicro()) / 1e6 }

package pin

import (
	"crypto/x509"
	"time"

	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/impl/internal/fault"
	"github.com/gophermcp/gopher-mcp/impl/internal/uri"
)

// A certificate made a moment ago is not refused because two clocks disagree.
const clockSkew = 5 * time.Minute

// verdict is why a certificate is trusted.
type verdict int

const (
	matchesPin     verdict = iota
	matchesBarePin         // the pin lacks the key and the expiry: it was set by hand, or by the Python server
	firstUse
	sameKey
	renewedByCA
)

// notice returns what a caller should be told of the verdict, or "".
func (v verdict) notice() string {
	switch v {
	case firstUse:
		return "First visit: this certificate is now pinned."
	case sameKey:
		return "The certificate was renewed with the same key, and the pin was updated."
	case renewedByCA:
		return "The certificate was replaced. A certificate authority vouched for both, so the pin was updated."
	default:
		return ""
	}
}

// judge decides whether a chain may be trusted for an endpoint. stored is the endpoint's pin, or nil.
func (s *Store) judge(at uri.Endpoint, stored *model.Pin, chain []*x509.Certificate) (verdict, error) {
	if len(chain) == 0 {
		return 0, fault.New(model.CodeCertificateUnverified, "%s presented no certificate.", at)
	}
	found, err := compare(at, stored, chain)
	if err != nil {
		return 0, err
	}
	expiry := chain[0].NotAfter
	if s.rejectExpired && time.Now().After(expiry) {
		const message = "The certificate of %s expired on %s, and gopher-mcp is set to refuse expired certificates."
		return 0, fault.New(model.CodeCertificateExpired, message, at, model.InstantOf(expiry))
	}
	return found, nil
}

// compare applies the rules of trust on first use.
func compare(at uri.Endpoint, stored *model.Pin, chain []*x509.Certificate) (verdict, error) {
	leaf := chain[0]
	if stored == nil {
		return firstUse, checkStarted(at, leaf)
	}
	presented := FingerprintOf(leaf.Raw)
	isPinned := NormalizeFingerprint(stored.Fingerprint) == presented
	wasVouchedFor := stored.CAVerified != nil && *stored.CAVerified
	switch {
	case isPinned && stored.PublicKey == "":
		return matchesBarePin, nil
	case isPinned:
		return matchesPin, nil
	case NormalizeFingerprint(stored.PublicKey) == FingerprintOf(leaf.RawSubjectPublicKeyInfo):
		return sameKey, nil
	case wasVouchedFor && isVouchedFor(at.Host, chain):
		return renewedByCA, nil
	}
	const message = "%s presented a certificate other than the pinned one, so nothing was sent. " +
		"It may have been replaced, or the connection intercepted."
	changed := fault.New(model.CodeCertificateChanged, message, at)
	changed.PresentedFingerprint = presented.Prefixed()
	changed.PinExpired = new(hasExpired(*stored, time.Now()))
	return 0, changed.WithHint(fault.AcceptCertificate)
}

func checkStarted(at uri.Endpoint, leaf *x509.Certificate) error {
	if time.Until(leaf.NotBefore) <= clockSkew {
		return nil
	}
	start := model.InstantOf(leaf.NotBefore)
	return fault.New(model.CodeCertificateNotYetValid, "The certificate of %s is not valid until %s.", at, start).
		WithHint(fault.CheckClock)
}

func hasExpired(stored model.Pin, now time.Time) bool {
	return stored.Expires.Value != nil && sinceEpoch(now) > *stored.Expires.Value
}

// sinceEpoch returns t in seconds, as tofu.json writes times.
func sinceEpoch(t time.Time) float64 { return float64(t.UnixMicro()) / 1e6 }

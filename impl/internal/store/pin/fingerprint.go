package pin

import (
	"crypto/sha256"
	"encoding/hex"
	"strings"

	"github.com/gophermcp/gopher-mcp/impl/internal/fault"
)

// Fingerprint is a SHA-256 hash in lower-case hex.
type Fingerprint string

// FingerprintOf hashes DER.
func FingerprintOf(der []byte) Fingerprint {
	sum := sha256.Sum256(der)
	return Fingerprint(hex.EncodeToString(sum[:]))
}

// NormalizeFingerprint accepts a fingerprint in either case, with or without sha256: and colons.
func NormalizeFingerprint(written string) Fingerprint {
	digits := strings.ToLower(strings.TrimSpace(written))
	digits = strings.TrimPrefix(digits, "sha256:")
	return Fingerprint(strings.ReplaceAll(digits, ":", ""))
}

// ParseFingerprint is NormalizeFingerprint for an argument, which must be a whole hash.
func ParseFingerprint(written string) (Fingerprint, error) {
	fingerprint := NormalizeFingerprint(written)
	sum, err := hex.DecodeString(string(fingerprint))
	if err != nil || len(sum) != sha256.Size {
		return "", fault.Invalid("The fingerprint argument must be a whole SHA-256 hash: 64 hex digits.")
	}
	return fingerprint, nil
}

// Prefixed returns the form that names its algorithm.
func (f Fingerprint) Prefixed() string { return "sha256:" + string(f) }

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

// Canonical accepts a fingerprint in either case, with or without sha256: and colons.
func Canonical(text string) Fingerprint {
	text = strings.TrimPrefix(strings.ToLower(strings.TrimSpace(text)), "sha256:")
	return Fingerprint(strings.ReplaceAll(text, ":", ""))
}

// ParseFingerprint is Canonical for an argument, which must be a whole hash.
func ParseFingerprint(text string) (Fingerprint, error) {
	fingerprint := Canonical(text)
	if sum, err := hex.DecodeString(string(fingerprint)); err != nil || len(sum) != sha256.Size {
		return "", fault.Invalid("The fingerprint argument must be a whole SHA-256 hash: 64 hex digits.")
	}
	return fingerprint, nil
}

// Prefixed returns the form that names its algorithm.
func (f Fingerprint) Prefixed() string { return "sha256:" + string(f) }

package kit

import (
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/gophermcp/gopher-mcp/conformance/fake"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/harness"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/match"
)

// CapsuleWith starts a capsule with a certificate made from template.
func CapsuleWith(template fake.Template) *Site {
	return Gemini.Start(fake.Config{Certificate: fake.NewCertificate(template)})
}

// PinOn is the trust list's entry for capsule, or an absent value. Earlier specs have
// pinned hundreds of ports, so it reads on when a target divides the list into pages.
func PinOn(session *Session, capsule *Site) Value {
	GinkgoHelper()
	for offset, page := 0, (Args{}); ; page = From(offset) {
		list := session.Call("gemini_trust_list", Args{"host": capsule.Host}, page)
		Expect(list).To(Have(Fields{"kind": "trust_list"}))
		for _, entry := range list.List("entries") {
			if entry.Is(Fields{"port": capsule.Port}) {
				return entry
			}
		}
		if !list.Is(Fields{"next_offset": BeBetween(offset+1, 1e4)}) {
			return list.Member("the entry for " + capsule.Address())
		}
		offset = list.Int("next_offset")
	}
}

// ChangeCertificate makes capsule present a certificate with a new key.
func ChangeCertificate(capsule *Site) *fake.Certificate {
	certificate := fake.NewCertificate(fake.Template{})
	capsule.Present(certificate)
	return certificate
}

// Two well-formed fingerprints of no certificate.
var (
	AnyFingerprint   = strings.Repeat("ab", 32)
	OtherFingerprint = strings.Repeat("cd", 32)
)

func UpdatePin(session *Session, action, host, fingerprint string, more ...Args) Result {
	return session.Call("gemini_trust_update", append(more, Args{
		"action":      action,
		"host":        host,
		"fingerprint": fingerprint,
	})...)
}

// PinsOf asserts the fingerprints that are pinned for host.
func PinsOf(session *Session, host string, fingerprints ...string) Result {
	GinkgoHelper()
	result := session.Call("gemini_trust_list", Args{"host": host})
	Expect(result).To(Have(Fields{"entries.*.fingerprint": append([]string{}, fingerprints...)}))
	return result
}

// PinnedHost is a new host with anyFingerprint pinned.
func PinnedHost(session *Session) string {
	GinkgoHelper()
	host := UniqueHost()
	Expect(UpdatePin(session, "pin", host, AnyFingerprint)).To(Have(Fields{"changed": true}))
	return host
}

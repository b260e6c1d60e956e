package specs

import (
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/gophermcp/gopher-mcp/conformance/fake"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/harness"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/match"
)

// Two well-formed fingerprints of no certificate.
var (
	anyFingerprint   = strings.Repeat("ab", 32)
	otherFingerprint = strings.Repeat("cd", 32)
)

func updatePin(session *Session, action, host, fingerprint string, more ...Args) Result {
	return session.Call("gemini_trust_update", append(more, Args{
		"action":      action,
		"host":        host,
		"fingerprint": fingerprint,
	})...)
}

// pinsOf asserts the fingerprints that are pinned for host.
func pinsOf(session *Session, host string, fingerprints ...string) Result {
	GinkgoHelper()
	result := session.Call("gemini_trust_list", Args{"host": host})
	Expect(result).To(Have(Fields{"entries.*.fingerprint": append([]string{}, fingerprints...)}))
	return result
}

// pinnedHost is a new host with anyFingerprint pinned.
func pinnedHost(session *Session) string {
	GinkgoHelper()
	host := uniqueHost()
	Expect(updatePin(session, "pin", host, anyFingerprint)).To(Have(Fields{"changed": true}))
	return host
}

var _ = Describe("The list of pins", standard, Section("standard/pins.md#listing-pins"), func() {
	It("A fetch pins the SHA-256 of the whole certificate, with its times in UTC.",
		ID("trust/list/fields"), func() {
			capsule := gemini.start()
			capsule.reads(client, "/a")
			Expect(pinOn(client, capsule)).To(Have(Fields{
				"host":        capsule.Host,
				"port":        capsule.Port,
				"fingerprint": capsule.Certificate().Fingerprint(),
				"first_seen":  justNow,
				"last_seen":   justNow,
				"expires":     instant(capsule.Certificate().NotAfter),
				"expired":     false,
			}))
		})

	It("A new store lists nothing, and a host that was not given is echoed as null.",
		ID("trust/list/empty"), func() {
			result := StartTarget().Call("gemini_trust_list", Args{"host": nil})
			Expect(result).To(Have(Fields{
				"kind":                   "trust_list",
				"entries":                exactly(`[]`),
				"request_info.host":      nil,
				"request_info.timestamp": justNow,
				"request_info.url":       Absent,
			}))
		})

	It("Pins are listed by host, and then by port as a number.", ID("trust/list/order"), func() {
		certificate := fake.NewCertificate(fake.Template{})
		writePins(
			pinOf("b.invalid", 1965, certificate),
			pinOf("a.invalid", 10000, certificate),
			pinOf("a.invalid", 1965, certificate),
		)
		result := StartTarget().Call("gemini_trust_list")
		Expect(result).To(Have(Fields{
			"entries.*.host": []string{"a.invalid", "a.invalid", "b.invalid"},
			"entries.*.port": []int{1965, 10000, 1965},
		}))
	})

	It("The host filter ignores case and a final dot, covers every port, and is echoed as typed.",
		ID("trust/list/filter"), func() {
			host := pinnedHost(client)
			other := pinnedHost(client)
			updatePin(client, "pin", host, otherFingerprint, Args{"port": 1966})
			typed := strings.ToUpper(host) + "."
			list := pinsOf(client, typed, anyFingerprint, otherFingerprint)
			Expect(list).To(Have(Fields{"request_info.host": typed}))
			pinsOf(client, "sub."+other)
		})

	It("The Unicode and the ASCII spelling of a host are one host.",
		ID("trust/list/unicode-host"), Section("standard/stores.md#normal-forms"), func() {
			parent := uniqueHost()
			updatePin(client, "pin", "é."+parent, anyFingerprint)
			pinsOf(client, "xn--9ca."+parent, anyFingerprint)
			result := updatePin(client, "remove", "xn--9ca."+parent, anyFingerprint)
			Expect(result).To(Have(Fields{"changed": true}))
		})

	DescribeTable("A host that cannot be encoded is INVALID_REQUEST in both list tools.",
		ID("trust/list/bad-host"),
		func(tool string) {
			Expect(client.Call(tool, Args{"host": "é\ufffd.invalid"})).To(FailWith("INVALID_REQUEST"))
			Expect(client.Call(tool, Args{"host": uniqueHost()})).To(Have(Fields{"entries": exactly(`[]`)}))
		},
		EntryDescription("%v"),
		Entry(nil, "gemini_trust_list"),
		Entry(nil, "gemini_client_cert_list"),
	)
})

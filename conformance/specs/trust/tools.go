package trust

import (
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/gophermcp/gopher-mcp/conformance/fake"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/harness"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/match"
	. "github.com/gophermcp/gopher-mcp/conformance/specs/kit"
)

var _ = Describe("The list of pins", Standard, Section("standard/pins.md#listing-pins"), func() {
	It("A fetch pins the SHA-256 of the whole certificate, with its times in UTC.",
		ID("trust/list/fields"), func() {
			capsule := Gemini.Start()
			capsule.Reads(Client, "/a")
			Expect(PinOn(Client, capsule)).To(Have(Fields{
				"host":        capsule.Host,
				"port":        capsule.Port,
				"fingerprint": capsule.Certificate().Fingerprint(),
				"first_seen":  JustNow,
				"last_seen":   JustNow,
				"expires":     Instant(capsule.Certificate().NotAfter),
				"expired":     false,
			}))
		})

	It("A new store lists nothing, and a host that was not given is echoed as null.",
		ID("trust/list/empty"), func() {
			result := StartTarget().Call("gemini_trust_list", Args{"host": nil})
			Expect(result).To(Have(Fields{
				"kind":                   "trust_list",
				"entries":                Exactly(`[]`),
				"request_info.host":      nil,
				"request_info.timestamp": JustNow,
				"request_info.url":       Absent,
			}))
		})

	It("Pins are listed by host, and then by port as a number.", ID("trust/list/order"), func() {
		certificate := fake.NewCertificate(fake.Template{})
		WritePins(
			PinOf("b.invalid", 1965, certificate),
			PinOf("a.invalid", 10000, certificate),
			PinOf("a.invalid", 1965, certificate),
		)
		result := StartTarget().Call("gemini_trust_list")
		Expect(result).To(Have(Fields{
			"entries.*.host": []string{"a.invalid", "a.invalid", "b.invalid"},
			"entries.*.port": []int{1965, 10000, 1965},
		}))
	})

	It("The host filter ignores case and a final dot, covers every port, and is echoed as typed.",
		ID("trust/list/filter"), func() {
			host := PinnedHost(Client)
			other := PinnedHost(Client)
			UpdatePin(Client, "pin", host, OtherFingerprint, Args{"port": 1966})
			typed := strings.ToUpper(host) + "."
			list := PinsOf(Client, typed, AnyFingerprint, OtherFingerprint)
			Expect(list).To(Have(Fields{"request_info.host": typed}))
			PinsOf(Client, "sub."+other)
		})

	It("The Unicode and the ASCII spelling of a host are one host.",
		ID("trust/list/unicode-host"), Section("standard/stores.md#normal-forms"), func() {
			parent := UniqueHost()
			UpdatePin(Client, "pin", "é."+parent, AnyFingerprint)
			PinsOf(Client, "xn--9ca."+parent, AnyFingerprint)
			result := UpdatePin(Client, "remove", "xn--9ca."+parent, AnyFingerprint)
			Expect(result).To(Have(Fields{"changed": true}))
		})

	DescribeTable("A host that cannot be encoded is INVALID_REQUEST in both list tools.",
		ID("trust/list/bad-host"),
		func(tool string) {
			Expect(Client.Call(tool, Args{"host": "é\ufffd.invalid"})).To(FailWith("INVALID_REQUEST"))
			Expect(Client.Call(tool, Args{"host": UniqueHost()})).To(Have(Fields{"entries": Exactly(`[]`)}))
		},
		EntryDescription("%v"),
		Entry(nil, "gemini_trust_list"),
		Entry(nil, "gemini_client_cert_list"),
	)
})

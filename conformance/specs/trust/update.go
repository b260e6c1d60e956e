package trust

import (
	"regexp"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	. "github.com/gophermcp/gopher-mcp/conformance/internal/harness"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/match"
	. "github.com/gophermcp/gopher-mcp/conformance/specs/kit"
)

var _ = Describe("Changing a pin", Standard, Section("standard/pins.md#changing-a-pin"), func() {
	It("pin records a fingerprint for port 1965, with no expiry, and echoes the host as typed.",
		ID("trust/update/pin"), func() {
			host := strings.ToUpper(UniqueHost())
			result := UpdatePin(Client, "pin", host, AnyFingerprint)
			Expect(result).To(Have(Fields{
				"kind":                   "trust_update",
				"action":                 "pin",
				"host":                   host,
				"port":                   1965,
				"changed":                true,
				"message":                Words,
				"request_info.host":      host,
				"request_info.port":      1965,
				"request_info.timestamp": JustNow,
			}))
			entry := PinsOf(Client, host, AnyFingerprint).At("entries.0")
			Expect(entry).To(Have(Fields{"port": 1965, "expires": nil, "expired": false}))
		})

	It("pin contacts nobody, and holds the first contact to its fingerprint.",
		ID("trust/update/pin-in-advance"), func() {
			capsule := Gemini.Start()
			result := UpdatePin(Client, "pin", capsule.Host, AnyFingerprint, Args{"port": capsule.Port})
			Expect(result).To(Have(Fields{"port": capsule.Port}))
			Expect(capsule).To(BeUntouched())
			Expect(capsule.Fetch(Client, "/a")).To(FailWith("CERTIFICATE_CHANGED"))
		})

	It("pin replaces the old fingerprint, keeps first_seen, and makes the new certificate work.",
		ID("trust/update/pin-replaces"), func() {
			capsule := Gemini.Start()
			WritePins(pinFor(capsule))
			session := StartTarget()
			fingerprint := ChangeCertificate(capsule).Fingerprint()
			UpdatePin(session, "pin", capsule.Host, fingerprint, Args{"port": capsule.Port})
			Expect(PinOn(session, capsule)).To(Have(Fields{
				"fingerprint": fingerprint,
				"first_seen":  pinFirstSeen,
				"last_seen":   JustNow,
				"expires":     nil,
			}))
			capsule.Reads(session, "/a")
		})

	It("After remove, the next certificate is trusted as a first one.",
		ID("trust/update/remove"), func() {
			capsule := Gemini.Start()
			old := capsule.Reads(Client, "/a").Text("request_info.cert_fingerprint")
			ChangeCertificate(capsule)
			result := UpdatePin(Client, "remove", capsule.Host, old, Args{"port": capsule.Port})
			Expect(result).To(Have(Fields{
				"kind":    "trust_update",
				"action":  "remove",
				"host":    capsule.Host,
				"port":    capsule.Port,
				"changed": true,
			}))
			Expect(PinOn(Client, capsule)).To(EqualJSON(Absent))
			Expect(capsule.Reads(Client, "/b")).To(Have(Fields{"request_info.tofu_warning": Words}))
		})

	It("Removing a pin that is not there succeeds with changed false, and spares other ports.",
		ID("trust/update/remove-nothing"), func() {
			host := PinnedHost(Client)
			result := UpdatePin(Client, "remove", host, AnyFingerprint, Args{"port": 1966})
			Expect(result).To(Have(Fields{"kind": "trust_update", "changed": false}))
			PinsOf(Client, host, AnyFingerprint)
		})

	It("Removal with another fingerprint is FINGERPRINT_MISMATCH, and does not reveal the right one.",
		ID("trust/update/mismatch"), func() {
			host := PinnedHost(Client)
			result := UpdatePin(Client, "remove", host, OtherFingerprint)
			Expect(result).NotTo(Reveal(AnyFingerprint))
			Expect(result).To(FailWith("FINGERPRINT_MISMATCH"))
			PinsOf(Client, host, AnyFingerprint)
		})

	It("A fingerprint may have a sha256: prefix, colons, capitals and spaces around it.",
		ID("trust/update/fingerprint-spelling"), Section("standard/stores.md#normal-forms"), func() {
			host := UniqueHost()
			spelled := " SHA256:" +
				strings.Join(regexp.MustCompile("..").FindAllString(strings.ToUpper(AnyFingerprint), -1), ":") + " "
			UpdatePin(Client, "pin", host, spelled)
			PinsOf(Client, host, AnyFingerprint)
		})

	// refusesToPin asserts that a call which is good but for args changes nothing.
	refusesToPin := func(args Args) {
		host := UniqueHost()
		result := Client.Call("gemini_trust_update", Args{
			"action":      "pin",
			"host":        host,
			"fingerprint": AnyFingerprint,
		}, args)
		Expect(result).To(FailWith("INVALID_REQUEST"))
		PinsOf(Client, host)
	}

	DescribeTable("A fingerprint that is not 64 hex digits is INVALID_REQUEST.",
		ID("trust/update/bad-fingerprint"), refusesToPin,
		Entry("short", Args{"fingerprint": AnyFingerprint[:62]}),
		Entry("not hex", Args{"fingerprint": strings.Repeat("zz", 32)}),
	)

	DescribeTable("A port outside 1 to 65535 is INVALID_REQUEST.",
		ID("trust/update/bad-port"), refusesToPin,
		Entry("zero", Args{"port": 0}),
		Entry("too high", Args{"port": 70000}),
	)

	It("A blank host is INVALID_REQUEST.", ID("trust/update/blank-host"), func() {
		refusesToPin(Args{"host": "  "})
	})

	It("An action that does not exist is refused.",
		ID("trust/update/bad-action"), Section("standard/server.md#tool-declarations"), func() {
			host := PinnedHost(Client)
			Client.Rejects("gemini_trust_update", Args{"action": "clear", "host": host, "fingerprint": AnyFingerprint})
			Client.Rejects("gemini_client_cert_update", Args{"action": "clear", "url": "gemini://" + host + "/"})
			PinsOf(Client, host, AnyFingerprint)
		})
})

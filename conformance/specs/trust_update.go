package specs

import (
	"regexp"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	. "github.com/gophermcp/gopher-mcp/conformance/internal/harness"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/match"
)

var _ = Describe("Changing a pin", standard, Section("standard/pins.md#changing-a-pin"), func() {
	It("pin records a fingerprint for port 1965, with no expiry, and echoes the host as typed.",
		ID("trust/update/pin"), func() {
			host := strings.ToUpper(uniqueHost())
			result := updatePin(client, "pin", host, anyFingerprint)
			Expect(result).To(Have(Fields{
				"kind":                   "trust_update",
				"action":                 "pin",
				"host":                   host,
				"port":                   1965,
				"changed":                true,
				"message":                words,
				"request_info.host":      host,
				"request_info.port":      1965,
				"request_info.timestamp": justNow,
			}))
			entry := pinsOf(client, host, anyFingerprint).At("entries.0")
			Expect(entry).To(Have(Fields{"port": 1965, "expires": nil, "expired": false}))
		})

	It("pin contacts nobody, and holds the first contact to its fingerprint.",
		ID("trust/update/pin-in-advance"), func() {
			capsule := gemini.start()
			result := updatePin(client, "pin", capsule.Host, anyFingerprint, Args{"port": capsule.Port})
			Expect(result).To(Have(Fields{"port": capsule.Port}))
			Expect(capsule).To(BeUntouched())
			Expect(capsule.fetch(client, "/a")).To(FailWith("CERTIFICATE_CHANGED"))
		})

	It("pin replaces the old fingerprint, keeps first_seen, and makes the new certificate work.",
		ID("trust/update/pin-replaces"), func() {
			capsule := gemini.start()
			writePins(pinFor(capsule))
			session := StartTarget()
			fingerprint := changeCertificate(capsule).Fingerprint()
			updatePin(session, "pin", capsule.Host, fingerprint, Args{"port": capsule.Port})
			Expect(pinOn(session, capsule)).To(Have(Fields{
				"fingerprint": fingerprint,
				"first_seen":  pinFirstSeen,
				"last_seen":   justNow,
				"expires":     nil,
			}))
			capsule.reads(session, "/a")
		})

	It("After remove, the next certificate is trusted as a first one.",
		ID("trust/update/remove"), func() {
			capsule := gemini.start()
			old := capsule.reads(client, "/a").Text("request_info.cert_fingerprint")
			changeCertificate(capsule)
			result := updatePin(client, "remove", capsule.Host, old, Args{"port": capsule.Port})
			Expect(result).To(Have(Fields{
				"kind":    "trust_update",
				"action":  "remove",
				"host":    capsule.Host,
				"port":    capsule.Port,
				"changed": true,
			}))
			Expect(pinOn(client, capsule)).To(EqualJSON(Absent))
			Expect(capsule.reads(client, "/b")).To(Have(Fields{"request_info.tofu_warning": words}))
		})

	It("Removing a pin that is not there succeeds with changed false, and spares other ports.",
		ID("trust/update/remove-nothing"), func() {
			host := pinnedHost(client)
			result := updatePin(client, "remove", host, anyFingerprint, Args{"port": 1966})
			Expect(result).To(Have(Fields{"kind": "trust_update", "changed": false}))
			pinsOf(client, host, anyFingerprint)
		})

	It("Removal with another fingerprint is FINGERPRINT_MISMATCH, and does not reveal the right one.",
		ID("trust/update/mismatch"), func() {
			host := pinnedHost(client)
			result := updatePin(client, "remove", host, otherFingerprint)
			Expect(result).NotTo(Reveal(anyFingerprint))
			Expect(result).To(FailWith("FINGERPRINT_MISMATCH"))
			pinsOf(client, host, anyFingerprint)
		})

	It("A fingerprint may have a sha256: prefix, colons, capitals and spaces around it.",
		ID("trust/update/fingerprint-spelling"), Section("standard/stores.md#normal-forms"), func() {
			host := uniqueHost()
			spelled := " SHA256:" +
				strings.Join(regexp.MustCompile("..").FindAllString(strings.ToUpper(anyFingerprint), -1), ":") + " "
			updatePin(client, "pin", host, spelled)
			pinsOf(client, host, anyFingerprint)
		})

	// refusesToPin asserts that a call which is good but for args changes nothing.
	refusesToPin := func(args Args) {
		host := uniqueHost()
		result := client.Call("gemini_trust_update", Args{
			"action":      "pin",
			"host":        host,
			"fingerprint": anyFingerprint,
		}, args)
		Expect(result).To(FailWith("INVALID_REQUEST"))
		pinsOf(client, host)
	}

	DescribeTable("A fingerprint that is not 64 hex digits is INVALID_REQUEST.",
		ID("trust/update/bad-fingerprint"), refusesToPin,
		Entry("short", Args{"fingerprint": anyFingerprint[:62]}),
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
			host := pinnedHost(client)
			client.Rejects("gemini_trust_update", Args{"action": "clear", "host": host, "fingerprint": anyFingerprint})
			client.Rejects("gemini_client_cert_update", Args{"action": "clear", "url": "gemini://" + host + "/"})
			pinsOf(client, host, anyFingerprint)
		})
})

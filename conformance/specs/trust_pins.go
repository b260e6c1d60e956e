package specs

import (
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/gophermcp/gopher-mcp/conformance/fake"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/harness"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/match"
)

// capsuleWith starts a capsule with a certificate made from template.
func capsuleWith(template fake.Template) *site {
	return gemini.start(fake.Config{Certificate: fake.NewCertificate(template)})
}

func expiredTemplate() fake.Template {
	return fake.Template{NotBefore: fromNow(-30 * day), NotAfter: fromNow(-day)}
}

// pinOn is the trust list's entry for capsule, or an absent value. Earlier specs have
// pinned hundreds of ports, so it reads on when a target divides the list into pages.
func pinOn(session *Session, capsule *site) Value {
	GinkgoHelper()
	for offset, page := 0, (Args{}); ; page = from(offset) {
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

// changeCertificate makes capsule present a certificate with a new key.
func changeCertificate(capsule *site) *fake.Certificate {
	certificate := fake.NewCertificate(fake.Template{})
	capsule.Present(certificate)
	return certificate
}

var _ = Describe("Trust on first use", Section("standard/pins.md#checking-a-certificate"), func() {
	rejectingExpired := gemini.setting("TOFU_REJECT_EXPIRED", true)

	It("The first certificate is accepted with a notice, and the same one again without.",
		ID("gemini/trust/first-use"), core, Section("core/gemini.md#first-use"), func() {
			capsule := gemini.start()
			Expect(capsule.reads(client, "/a")).To(Have(Fields{"request_info.tofu_warning": words}))
			Expect(capsule.reads(client, "/b")).To(Have(Fields{"request_info.tofu_warning": nil}))
		})

	It("A certificate with another key is CERTIFICATE_CHANGED, and gets no request.",
		ID("gemini/trust/changed"), core, Section("core/gemini.md#first-use"), func() {
			capsule := gemini.start()
			capsule.reads(client, "/a")
			changeCertificate(capsule)
			result := capsule.fetch(client, "/b", Args{"input": secret})
			Expect(result).NotTo(Reveal(secret))
			Expect(result).To(FailWith("CERTIFICATE_CHANGED"))
			Settle(capsule)
			Expect(capsule).To(HaveBeenAskedFor("/a"))
		})

	It("A refused certificate does not replace the pin, however often it is shown.",
		ID("gemini/trust/pin-survives-change"), standard, func() {
			capsule := gemini.start()
			pinned := capsule.Certificate()
			capsule.reads(client, "/a")
			changeCertificate(capsule)
			for range 2 {
				result := capsule.fetch(client, "/b", refresh)
				Expect(result).NotTo(Reveal(pinned.Fingerprint()))
				Expect(result).To(FailWith("CERTIFICATE_CHANGED"))
			}
			capsule.Present(pinned)
			capsule.reads(client, "/b")
		})

	It("A renewal with the same key is either refused, or accepted with a notice.",
		ID("gemini/trust/same-key"), standard, func() {
			capsule := gemini.start()
			capsule.reads(client, "/a")
			capsule.Present(fake.NewCertificate(fake.Template{Key: capsule.Certificate().Key}))
			if result := capsule.fetch(client, "/b"); !result.Is(Fields{
				"kind":                      "success",
				"request_info.tofu_warning": words,
			}) {
				Expect(result).To(FailWith("CERTIFICATE_CHANGED"))
			}
		})

	It("A new key is CERTIFICATE_CHANGED even when the pinned certificate has expired.",
		ID("gemini/trust/changed-after-expiry"), standard, func() {
			capsule := capsuleWith(expiredTemplate())
			capsule.reads(client, "/a")
			changeCertificate(capsule)
			Expect(capsule.fetch(client, "/b")).To(FailWith("CERTIFICATE_CHANGED"))
		})

	It("Each port of a host has its own pin.", ID("gemini/trust/per-port"), standard, func() {
		first := gemini.start()
		second := gemini.start()
		first.reads(client, "/a")
		second.reads(client, "/a")
		first.Present(second.Certificate())
		Expect(first.fetch(client, "/b")).To(FailWith("CERTIFICATE_CHANGED"))
	})

	DescribeTable("Another spelling of the host meets the same pin.",
		ID("gemini/trust/host-spelling"), standard,
		func(host string) {
			capsule := gemini.start()
			Expect(client.Gemini(capsule.URLAt("localhost", "/a"))).To(Have(gemini.text("/a")))
			changeCertificate(capsule)
			Expect(client.Gemini(capsule.URLAt(host, "/b"))).To(FailWith("CERTIFICATE_CHANGED"))
		},
		Entry("capitals", "LOCALHOST"),
		Entry("full-width", "ｌｏｃａｌｈｏｓｔ"),
	)

	It("A server that shows a certificate without holding its key is TLS_ERROR, and is not pinned.",
		ID("gemini/trust/impostor"), standard, func() {
			impostor := *fake.NewCertificate(fake.Template{})
			impostor.Key = fake.NewCertificate(fake.Template{}).Key
			capsule := gemini.start(fake.Config{Certificate: &impostor})
			Expect(capsule.fetch(client, "/a")).To(FailWith("TLS_ERROR"))
			changeCertificate(capsule)
			capsule.reads(client, "/b")
		})

	It("A new certificate may start up to 300 seconds ahead.",
		ID("gemini/trust/clock-skew"), standard, Section("standard/pins.md#dates"), func() {
			result := capsuleWith(fake.Template{NotBefore: fromNow(4 * time.Minute)}).reads(client, "/a")
			Expect(result).To(Have(Fields{"request_info.tofu_warning": words}))
		})

	It("One that starts later is CERTIFICATE_NOT_YET_VALID, gets no request and is not pinned.",
		ID("gemini/trust/not-yet-valid"), standard, Section("standard/pins.md#dates"), func() {
			capsule := capsuleWith(fake.Template{NotBefore: fromNow(time.Hour)})
			Expect(capsule.fetch(client, "/a")).To(FailWith("CERTIFICATE_NOT_YET_VALID"))
			Settle(capsule)
			Expect(capsule.Requests()).To(BeEmpty(), "requests")
			changeCertificate(capsule)
			capsule.reads(client, "/a")
		})

	It("An expired certificate is pinned and used, with a warning each time.",
		ID("gemini/trust/expired"), standard, Section("standard/pins.md#dates"), func() {
			capsule := capsuleWith(expiredTemplate())
			Expect(capsule.reads(client, "/a")).To(Have(Fields{"request_info.tofu_warning": words}))
			Expect(capsule.reads(client, "/b")).To(Have(Fields{"request_info.tofu_warning": words}))
		})

	It("With GEMINI_TOFU_REJECT_EXPIRED it is CERTIFICATE_EXPIRED, gets no request and is not pinned.",
		ID("gemini/trust/reject-expired"), standard, Section("standard/pins.md#dates"), func() {
			session := WithSettings(rejectingExpired)
			capsule := capsuleWith(expiredTemplate())
			Expect(capsule.fetch(session, "/a")).To(FailWith("CERTIFICATE_EXPIRED"))
			Settle(capsule)
			Expect(capsule.Requests()).To(BeEmpty(), "requests")
			changeCertificate(capsule)
			capsule.reads(session, "/a")
		})

	It("That setting also refuses a pinned certificate once it has expired.",
		ID("gemini/trust/reject-expired-pin"), standard, Section("standard/pins.md#dates"), func() {
			expired := capsuleWith(expiredTemplate())
			valid := gemini.start()
			writePins(pinFor(expired), pinFor(valid))
			session := StartTarget(rejectingExpired)
			Expect(expired.fetch(session, "/a")).To(FailWith("CERTIFICATE_EXPIRED"))
			Settle(expired)
			Expect(expired.Requests()).To(BeEmpty(), "requests")
			valid.reads(session, "/a")
		})

	It("The robots probe is held to the pin, and the refusal keeps its code.",
		ID("gemini/trust/robots-probe"), standard, func() {
			capsule := gemini.start()
			writePins(pinFor(capsule))
			changeCertificate(capsule)
			Expect(capsule.fetch(StartTarget(obeyingRobots), "/a")).To(FailWith("CERTIFICATE_CHANGED"))
			Settle(capsule)
			Expect(capsule.Requests()).To(BeEmpty(), "requests")
			gemini.works()
		})

	It("With GEMINI_TOFU_ENABLED=false any certificate is accepted, and the trust tools say TOFU_DISABLED.",
		ID("gemini/trust/disabled"), standard, Section("standard/pins.md#turning-pins-off"), func() {
			session := WithSettings(gemini.setting("TOFU_ENABLED", false))
			capsule := gemini.start()
			capsule.reads(session, "/a")
			changeCertificate(capsule)
			capsule.reads(session, "/b")
			Expect(session.Call("gemini_trust_list")).To(FailWith("TOFU_DISABLED"))
			Expect(updatePin(session, "pin", uniqueHost(), anyFingerprint)).To(FailWith("TOFU_DISABLED"))
		})
})

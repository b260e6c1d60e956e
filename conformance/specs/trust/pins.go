package trust

import (
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/gophermcp/gopher-mcp/conformance/fake"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/harness"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/match"
	. "github.com/gophermcp/gopher-mcp/conformance/specs/kit"
)

func expiredTemplate() fake.Template {
	return fake.Template{NotBefore: FromNow(-30 * Day), NotAfter: FromNow(-Day)}
}

var _ = Describe("Trust on first use", Section("standard/pins.md#checking-a-certificate"), func() {
	rejectingExpired := Gemini.Setting("TOFU_REJECT_EXPIRED", true)

	It("The first certificate is accepted with a notice, and the same one again without.",
		ID("gemini/trust/first-use"), Core, Section("core/gemini.md#first-use"), func() {
			capsule := Gemini.Start()
			Expect(capsule.Reads(Client, "/a")).To(Have(Fields{"request_info.tofu_warning": Words}))
			Expect(capsule.Reads(Client, "/b")).To(Have(Fields{"request_info.tofu_warning": nil}))
		})

	It("A certificate with another key is CERTIFICATE_CHANGED, and gets no request.",
		ID("gemini/trust/changed"), Core, Section("core/gemini.md#first-use"), func() {
			capsule := Gemini.Start()
			capsule.Reads(Client, "/a")
			ChangeCertificate(capsule)
			result := capsule.Fetch(Client, "/b", Args{"input": Secret})
			Expect(result).NotTo(Reveal(Secret))
			Expect(result).To(FailWith("CERTIFICATE_CHANGED"))
			Settle(capsule)
			Expect(capsule).To(HaveBeenAskedFor("/a"))
		})

	It("A refused certificate does not replace the pin, however often it is shown.",
		ID("gemini/trust/pin-survives-change"), Standard, func() {
			capsule := Gemini.Start()
			pinned := capsule.Certificate()
			capsule.Reads(Client, "/a")
			ChangeCertificate(capsule)
			for range 2 {
				result := capsule.Fetch(Client, "/b", Refresh)
				Expect(result).NotTo(Reveal(pinned.Fingerprint()))
				Expect(result).To(FailWith("CERTIFICATE_CHANGED"))
			}
			capsule.Present(pinned)
			capsule.Reads(Client, "/b")
		})

	It("A renewal with the same key is either refused, or accepted with a notice.",
		ID("gemini/trust/same-key"), Standard, func() {
			capsule := Gemini.Start()
			capsule.Reads(Client, "/a")
			capsule.Present(fake.NewCertificate(fake.Template{Key: capsule.Certificate().Key}))
			if result := capsule.Fetch(Client, "/b"); !result.Is(Fields{
				"kind":                      "success",
				"request_info.tofu_warning": Words,
			}) {
				Expect(result).To(FailWith("CERTIFICATE_CHANGED"))
			}
		})

	It("A new key is CERTIFICATE_CHANGED even when the pinned certificate has expired.",
		ID("gemini/trust/changed-after-expiry"), Standard, func() {
			capsule := CapsuleWith(expiredTemplate())
			capsule.Reads(Client, "/a")
			ChangeCertificate(capsule)
			Expect(capsule.Fetch(Client, "/b")).To(FailWith("CERTIFICATE_CHANGED"))
		})

	It("Each port of a host has its own pin.", ID("gemini/trust/per-port"), Standard, func() {
		first := Gemini.Start()
		second := Gemini.Start()
		first.Reads(Client, "/a")
		second.Reads(Client, "/a")
		first.Present(second.Certificate())
		Expect(first.Fetch(Client, "/b")).To(FailWith("CERTIFICATE_CHANGED"))
	})

	DescribeTable("Another spelling of the host meets the same pin.",
		ID("gemini/trust/host-spelling"), Standard,
		func(host string) {
			capsule := Gemini.Start()
			Expect(Client.Gemini(capsule.URLAt("localhost", "/a"))).To(Have(Gemini.Text("/a")))
			ChangeCertificate(capsule)
			Expect(Client.Gemini(capsule.URLAt(host, "/b"))).To(FailWith("CERTIFICATE_CHANGED"))
		},
		Entry("capitals", "LOCALHOST"),
		Entry("full-width", "ｌｏｃａｌｈｏｓｔ"),
	)

	It("A server that shows a certificate without holding its key is TLS_ERROR, and is not pinned.",
		ID("gemini/trust/impostor"), Standard, func() {
			impostor := *fake.NewCertificate(fake.Template{})
			impostor.Key = fake.NewCertificate(fake.Template{}).Key
			capsule := Gemini.Start(fake.Config{Certificate: &impostor})
			Expect(capsule.Fetch(Client, "/a")).To(FailWith("TLS_ERROR"))
			ChangeCertificate(capsule)
			capsule.Reads(Client, "/b")
		})

	It("A new certificate may start up to 300 seconds ahead.",
		ID("gemini/trust/clock-skew"), Standard, Section("standard/pins.md#dates"), func() {
			result := CapsuleWith(fake.Template{NotBefore: FromNow(4 * time.Minute)}).Reads(Client, "/a")
			Expect(result).To(Have(Fields{"request_info.tofu_warning": Words}))
		})

	It("One that starts later is CERTIFICATE_NOT_YET_VALID, gets no request and is not pinned.",
		ID("gemini/trust/not-yet-valid"), Standard, Section("standard/pins.md#dates"), func() {
			capsule := CapsuleWith(fake.Template{NotBefore: FromNow(time.Hour)})
			Expect(capsule.Fetch(Client, "/a")).To(FailWith("CERTIFICATE_NOT_YET_VALID"))
			Settle(capsule)
			Expect(capsule.Requests()).To(BeEmpty(), "requests")
			ChangeCertificate(capsule)
			capsule.Reads(Client, "/a")
		})

	It("An expired certificate is pinned and used, with a warning each time.",
		ID("gemini/trust/expired"), Standard, Section("standard/pins.md#dates"), func() {
			capsule := CapsuleWith(expiredTemplate())
			Expect(capsule.Reads(Client, "/a")).To(Have(Fields{"request_info.tofu_warning": Words}))
			Expect(capsule.Reads(Client, "/b")).To(Have(Fields{"request_info.tofu_warning": Words}))
		})

	It("With GEMINI_TOFU_REJECT_EXPIRED it is CERTIFICATE_EXPIRED, gets no request and is not pinned.",
		ID("gemini/trust/reject-expired"), Standard, Section("standard/pins.md#dates"), func() {
			session := WithSettings(rejectingExpired)
			capsule := CapsuleWith(expiredTemplate())
			Expect(capsule.Fetch(session, "/a")).To(FailWith("CERTIFICATE_EXPIRED"))
			Settle(capsule)
			Expect(capsule.Requests()).To(BeEmpty(), "requests")
			ChangeCertificate(capsule)
			capsule.Reads(session, "/a")
		})

	It("That setting also refuses a pinned certificate once it has expired.",
		ID("gemini/trust/reject-expired-pin"), Standard, Section("standard/pins.md#dates"), func() {
			expired := CapsuleWith(expiredTemplate())
			valid := Gemini.Start()
			WritePins(pinFor(expired), pinFor(valid))
			session := StartTarget(rejectingExpired)
			Expect(expired.Fetch(session, "/a")).To(FailWith("CERTIFICATE_EXPIRED"))
			Settle(expired)
			Expect(expired.Requests()).To(BeEmpty(), "requests")
			valid.Reads(session, "/a")
		})

	It("The robots probe is held to the pin, and the refusal keeps its code.",
		ID("gemini/trust/robots-probe"), Standard, func() {
			capsule := Gemini.Start()
			WritePins(pinFor(capsule))
			ChangeCertificate(capsule)
			Expect(capsule.Fetch(StartTarget(ObeyingRobots), "/a")).To(FailWith("CERTIFICATE_CHANGED"))
			Settle(capsule)
			Expect(capsule.Requests()).To(BeEmpty(), "requests")
			Gemini.Works()
		})

	It("With GEMINI_TOFU_ENABLED=false any certificate is accepted, and the trust tools say TOFU_DISABLED.",
		ID("gemini/trust/disabled"), Standard, Section("standard/pins.md#turning-pins-off"), func() {
			session := WithSettings(Gemini.Setting("TOFU_ENABLED", false))
			capsule := Gemini.Start()
			capsule.Reads(session, "/a")
			ChangeCertificate(capsule)
			capsule.Reads(session, "/b")
			Expect(session.Call("gemini_trust_list")).To(FailWith("TOFU_DISABLED"))
			Expect(UpdatePin(session, "pin", UniqueHost(), AnyFingerprint)).To(FailWith("TOFU_DISABLED"))
		})
})

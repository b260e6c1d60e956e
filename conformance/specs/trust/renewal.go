package trust

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/gophermcp/gopher-mcp/conformance/fake"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/harness"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/match"
	. "github.com/gophermcp/gopher-mcp/conformance/specs/kit"
)

// renewWithSameKey makes capsule present a later certificate for the key that it has.
func renewWithSameKey(capsule *Site) *fake.Certificate {
	renewed := fake.NewCertificate(fake.Template{Key: capsule.Certificate().Key, NotAfter: FromNow(1000 * Day)})
	capsule.Present(renewed)
	return renewed
}

func storedPinOf(capsule *Site) Value {
	return ReadJSON(PinsFile).Member(capsule.Address())
}

var _ = Describe("Renewal of a certificate", Extended, Source(DocsTrust), func() {
	notVerified := OneOf{false, Absent}

	It("A new pin stores the hash of the key, and a self-signed certificate is not ca_verified.",
		ID("store/pins/public-key"), func() {
			capsule := Gemini.Start()
			capsule.Reads(StartTarget(), "/a")
			Expect(storedPinOf(capsule)).To(Have(Fields{
				"public_key":  capsule.Certificate().KeyFingerprint(),
				"ca_verified": notVerified,
			}))
		})

	It("A renewal with the same key is accepted with one notice, and replaces the pin's fingerprint and expiry.",
		ID("gemini/renewal/same-key"), func() {
			capsule := CapsuleWith(expiredTemplate())
			capsule.Reads(Client, "/a")
			renewed := renewWithSameKey(capsule)
			Expect(capsule.Reads(Client, "/b")).To(Have(Fields{"request_info.tofu_warning": Words}))
			Expect(capsule.Reads(Client, "/c")).To(Have(Fields{"request_info.tofu_warning": nil}))
			Expect(PinOn(Client, capsule)).To(Have(Fields{
				"fingerprint": renewed.Fingerprint(),
				"expires":     Instant(renewed.NotAfter),
				"expired":     false,
			}))
		})

	It("A renewal by a server that does not hold the key leaves the pin as it was.",
		ID("gemini/renewal/impostor"), func() {
			capsule := Gemini.Start()
			pinned := capsule.Certificate()
			capsule.Reads(Client, "/a")
			impostor := *renewWithSameKey(capsule)
			impostor.Key = ChangeCertificate(capsule).Key
			capsule.Present(&impostor)
			Expect(capsule.Fetch(Client, "/b")).To(FailWith("TLS_ERROR"))
			Expect(PinOn(Client, capsule)).To(Have(Fields{"fingerprint": pinned.Fingerprint()}))
		})

	It("A pin without a key allows no renewal until a matching visit has filled it in.",
		ID("gemini/renewal/older-pin"), Source(DocsSwitching), func() {
			visited := Gemini.Start()
			unvisited := Gemini.Start()
			WritePins(pinFor(visited), pinFor(unvisited))
			session := StartTarget()
			visited.Reads(session, "/a")
			renewWithSameKey(visited)
			renewWithSameKey(unvisited)
			visited.Reads(session, "/b")
			Expect(unvisited.Fetch(session, "/b")).To(FailWith("CERTIFICATE_CHANGED"))
		})

	It("A manual pin forgets the old key. The next matching visit fills in the new one, and the expiry.",
		ID("trust/update/pin-clears-key"), func() {
			session := StartTarget()
			capsule := Gemini.Start()
			capsule.Reads(session, "/a")
			replacement := fake.NewCertificate(fake.Template{})
			result := UpdatePin(session, "pin", capsule.Host, replacement.Fingerprint(), Args{"port": capsule.Port})
			Expect(result).To(Have(Fields{"changed": true}))
			Expect(storedPinOf(capsule)).To(Have(Fields{
				"public_key":  Absent,
				"ca_verified": notVerified,
				"expires":     nil,
			}))
			Expect(capsule.Fetch(session, "/b")).To(FailWith("CERTIFICATE_CHANGED"))
			capsule.Present(replacement)
			capsule.Reads(session, "/b")
			Expect(storedPinOf(capsule)).To(Have(Fields{
				"public_key": replacement.KeyFingerprint(),
				"expires":    replacement.NotAfter.Unix(),
			}))
		})

	DescribeTable("CERTIFICATE_CHANGED gives the presented fingerprint, whether the pin had expired, and a next step.",
		ID("gemini/trust/changed-details"),
		func(template fake.Template) {
			capsule := CapsuleWith(template)
			capsule.Reads(Client, "/a")
			changed := ChangeCertificate(capsule)
			result := capsule.Fetch(Client, "/b")
			Expect(result).To(FailWith("CERTIFICATE_CHANGED"))
			Expect(result.At("error")).To(Have(Fields{
				"presented_fingerprint": MatchRegexp("^(sha256:)?" + changed.Fingerprint() + "$"),
				"pin_expired":           !template.NotAfter.IsZero(),
				"next_step":             Words,
			}))
		},
		Entry("valid pin", fake.Template{}),
		Entry("expired pin", expiredTemplate()),
	)

	DescribeTable("A server with a changed certificate never sees the client certificate.",
		ID("gemini/trust/changed-gets-no-identity"),
		func(config fake.Config) {
			capsule := Gemini.Start(config)
			capsule.Shows(Client, CreateIdentity(Client, capsule.URL("/")), "/a")
			ChangeCertificate(capsule)
			Expect(capsule.Fetch(Client, "/b")).To(FailWith("CERTIFICATE_CHANGED"))
			Settle(capsule)
			Presented(capsule.Server, Nobody)
		},
		Entry("TLS 1.3", fake.Config{}),
		Entry("TLS 1.2", fake.Config{TLS12: true}),
	)

	It("The first-use notice reaches the caller once, though the robots probe made the first contact.",
		ID("gemini/trust/notice-after-probe"), func() {
			session := WithSettings(ObeyingRobots)
			fetched := Gemini.Start()
			read := Gemini.Start()
			searched := Gemini.Start()
			Expect(fetched.Reads(session, "/a")).To(Have(Fields{"request_info.tofu_warning": Words}))
			Expect(fetched.Reads(session, "/b")).To(Have(Fields{"request_info.tofu_warning": nil}))
			Expect(read.ReadsPage(session, "/a")).To(Have(Fields{"tofu_warning": Words}))
			Expect(read.ReadsPage(session, "/b")).To(Have(Fields{"tofu_warning": Absent}))
			Expect(SearchSite(session, searched.URL("/"))).To(Have(Fields{"tofu_warning": Words}))
		})

	It("Changing a pin drops the host's cached pages.", ID("gemini/cache/dropped-with-pin"), func() {
		session := StartTarget()
		capsule := Gemini.Start()
		capsule.Reads(session, "/a")
		result := UpdatePin(
			session,
			"remove",
			capsule.Host,
			capsule.Certificate().Fingerprint(),
			Args{"port": capsule.Port},
		)
		Expect(result).To(Have(Fields{"changed": true}))
		Expect(capsule.Reads(session, "/a")).To(Have(Uncached))
		result = UpdatePin(session, "pin", capsule.Host, AnyFingerprint, Args{"port": capsule.Port})
		Expect(result).To(Have(Fields{"changed": true}))
		Expect(capsule.Fetch(session, "/a")).To(FailWith("CERTIFICATE_CHANGED"))
	})
})

package specs

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/gophermcp/gopher-mcp/conformance/fake"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/harness"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/match"
)

// renewWithSameKey makes capsule present a later certificate for the key that it has.
func renewWithSameKey(capsule *site) *fake.Certificate {
	renewed := fake.NewCertificate(fake.Template{Key: capsule.Certificate().Key, NotAfter: fromNow(1000 * day)})
	capsule.Present(renewed)
	return renewed
}

func storedPinOf(capsule *site) Value {
	return ReadJSON(pinsFile).Member(capsule.Address())
}

var _ = Describe("Renewal of a certificate", extended, Source(docsTrust), func() {
	notVerified := OneOf{false, Absent}

	It("A new pin stores the hash of the key, and a self-signed certificate is not ca_verified.",
		ID("store/pins/public-key"), func() {
			capsule := gemini.start()
			capsule.reads(StartTarget(), "/a")
			Expect(storedPinOf(capsule)).To(Have(Fields{
				"public_key":  capsule.Certificate().KeyFingerprint(),
				"ca_verified": notVerified,
			}))
		})

	It("A renewal with the same key is accepted with one notice, and replaces the pin's fingerprint and expiry.",
		ID("gemini/renewal/same-key"), func() {
			capsule := capsuleWith(expiredTemplate())
			capsule.reads(client, "/a")
			renewed := renewWithSameKey(capsule)
			Expect(capsule.reads(client, "/b")).To(Have(Fields{"request_info.tofu_warning": words}))
			Expect(capsule.reads(client, "/c")).To(Have(Fields{"request_info.tofu_warning": nil}))
			Expect(pinOn(client, capsule)).To(Have(Fields{
				"fingerprint": renewed.Fingerprint(),
				"expires":     instant(renewed.NotAfter),
				"expired":     false,
			}))
		})

	It("A renewal by a server that does not hold the key leaves the pin as it was.",
		ID("gemini/renewal/impostor"), func() {
			capsule := gemini.start()
			pinned := capsule.Certificate()
			capsule.reads(client, "/a")
			impostor := *renewWithSameKey(capsule)
			impostor.Key = changeCertificate(capsule).Key
			capsule.Present(&impostor)
			Expect(capsule.fetch(client, "/b")).To(FailWith("TLS_ERROR"))
			Expect(pinOn(client, capsule)).To(Have(Fields{"fingerprint": pinned.Fingerprint()}))
		})

	It("A pin without a key allows no renewal until a matching visit has filled it in.",
		ID("gemini/renewal/older-pin"), Source(docsSwitching), func() {
			visited := gemini.start()
			unvisited := gemini.start()
			writePins(pinFor(visited), pinFor(unvisited))
			session := StartTarget()
			visited.reads(session, "/a")
			renewWithSameKey(visited)
			renewWithSameKey(unvisited)
			visited.reads(session, "/b")
			Expect(unvisited.fetch(session, "/b")).To(FailWith("CERTIFICATE_CHANGED"))
		})

	It("A manual pin forgets the old key. The next matching visit fills in the new one, and the expiry.",
		ID("trust/update/pin-clears-key"), func() {
			session := StartTarget()
			capsule := gemini.start()
			capsule.reads(session, "/a")
			replacement := fake.NewCertificate(fake.Template{})
			result := updatePin(session, "pin", capsule.Host, replacement.Fingerprint(), Args{"port": capsule.Port})
			Expect(result).To(Have(Fields{"changed": true}))
			Expect(storedPinOf(capsule)).To(Have(Fields{
				"public_key":  Absent,
				"ca_verified": notVerified,
				"expires":     nil,
			}))
			Expect(capsule.fetch(session, "/b")).To(FailWith("CERTIFICATE_CHANGED"))
			capsule.Present(replacement)
			capsule.reads(session, "/b")
			Expect(storedPinOf(capsule)).To(Have(Fields{
				"public_key": replacement.KeyFingerprint(),
				"expires":    replacement.NotAfter.Unix(),
			}))
		})

	DescribeTable("CERTIFICATE_CHANGED gives the presented fingerprint, whether the pin had expired, and a next step.",
		ID("gemini/trust/changed-details"),
		func(template fake.Template) {
			capsule := capsuleWith(template)
			capsule.reads(client, "/a")
			changed := changeCertificate(capsule)
			result := capsule.fetch(client, "/b")
			Expect(result).To(FailWith("CERTIFICATE_CHANGED"))
			Expect(result.At("error")).To(Have(Fields{
				"presented_fingerprint": MatchRegexp("^(sha256:)?" + changed.Fingerprint() + "$"),
				"pin_expired":           !template.NotAfter.IsZero(),
				"next_step":             words,
			}))
		},
		Entry("valid pin", fake.Template{}),
		Entry("expired pin", expiredTemplate()),
	)

	DescribeTable("A server with a changed certificate never sees the client certificate.",
		ID("gemini/trust/changed-gets-no-identity"),
		func(config fake.Config) {
			capsule := gemini.start(config)
			capsule.shows(client, createIdentity(client, capsule.URL("/")), "/a")
			changeCertificate(capsule)
			Expect(capsule.fetch(client, "/b")).To(FailWith("CERTIFICATE_CHANGED"))
			Settle(capsule)
			presented(capsule.Server, nobody)
		},
		Entry("TLS 1.3", fake.Config{}),
		Entry("TLS 1.2", fake.Config{TLS12: true}),
	)

	It("The first-use notice reaches the caller once, though the robots probe made the first contact.",
		ID("gemini/trust/notice-after-probe"), func() {
			session := WithSettings(obeyingRobots)
			fetched := gemini.start()
			read := gemini.start()
			searched := gemini.start()
			Expect(fetched.reads(session, "/a")).To(Have(Fields{"request_info.tofu_warning": words}))
			Expect(fetched.reads(session, "/b")).To(Have(Fields{"request_info.tofu_warning": nil}))
			Expect(read.readsPage(session, "/a")).To(Have(Fields{"tofu_warning": words}))
			Expect(read.readsPage(session, "/b")).To(Have(Fields{"tofu_warning": Absent}))
			Expect(searchSite(session, searched.URL("/"))).To(Have(Fields{"tofu_warning": words}))
		})

	It("Changing a pin drops the host's cached pages.", ID("gemini/cache/dropped-with-pin"), func() {
		session := StartTarget()
		capsule := gemini.start()
		capsule.reads(session, "/a")
		result := updatePin(
			session,
			"remove",
			capsule.Host,
			capsule.Certificate().Fingerprint(),
			Args{"port": capsule.Port},
		)
		Expect(result).To(Have(Fields{"changed": true}))
		Expect(capsule.reads(session, "/a")).To(Have(uncached))
		result = updatePin(session, "pin", capsule.Host, anyFingerprint, Args{"port": capsule.Port})
		Expect(result).To(Have(Fields{"changed": true}))
		Expect(capsule.fetch(session, "/a")).To(FailWith("CERTIFICATE_CHANGED"))
	})
})

//go:build unix && !darwin

package trust

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/gophermcp/gopher-mcp/conformance/fake"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/harness"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/match"
	. "github.com/gophermcp/gopher-mcp/conformance/specs/kit"
)

// Only on these systems can SSL_CERT_FILE stand in for the system's roots.
var _ = Describe("Renewal through an authority", Extended, Source(DocsTrust), func() {
	DescribeTable("A change of key", ID("gemini/renewal/authority"),
		func(before, after issuance, accepted bool) {
			session, authority := trustingAuthority()
			capsule := CapsuleWith(before(authority))
			capsule.Reads(session, "/a")
			pinned := capsule.Certificate()
			renewed := fake.NewCertificate(after(authority))
			capsule.Present(renewed)
			if result := capsule.Fetch(session, "/b"); accepted {
				Expect(result).To(Have(Gemini.Text("/b"), Fields{"request_info.tofu_warning": Words}))
				Expect(storedPinOf(capsule)).To(Have(Fields{
					"fingerprint": renewed.Fingerprint(),
					"public_key":  renewed.KeyFingerprint(),
					"ca_verified": true,
				}))
			} else {
				Expect(result).To(FailWith("CERTIFICATE_CHANGED"))
				Expect(storedPinOf(capsule)).To(Have(Fields{"fingerprint": pinned.Fingerprint()}))
			}
		},
		Entry("A new key is accepted with a notice when the old and the new chain both verify.",
			ID("both-verified"), verified, verified, true),
		Entry("A verified pin is not replaced by a self-signed certificate.",
			ID("to-self-signed"), verified, selfSigned, false),
		Entry("A self-signed pin is not replaced by a verified certificate.",
			ID("from-self-signed"), selfSigned, verified, false),
		Entry("A chain for another host does not verify.", ID("other-host"), verified, forAnotherHost, false),
		Entry("A pin whose chain was for another host is not verified.",
			ID("pinned-for-other-host"), forAnotherHost, verified, false),
		Entry("An expired chain does not verify.", ID("expired"), verified, outOfDate, false),
	)

	It("A manual pin holds against a verified certificate.", ID("gemini/renewal/authority/manual-pin"), func() {
		session, authority := trustingAuthority()
		capsule := CapsuleWith(verified(authority))
		capsule.Reads(session, "/a")
		result := UpdatePin(session, "pin", capsule.Host, AnyFingerprint, Args{"port": capsule.Port})
		Expect(result).To(Have(Fields{"changed": true}))
		Expect(capsule.Fetch(session, "/b")).To(FailWith("CERTIFICATE_CHANGED"))
	})
})

// trustingAuthority starts a target whose only root is a new authority.
func trustingAuthority() (*Session, *fake.Certificate) {
	authority := fake.NewCertificate(fake.Template{
		CommonName: "Authority",
		Authority:  true,
		NotBefore:  FromNow(-100 * Day),
	})
	WriteFile("roots/authority.pem", string(authority.PEM()))
	return StartTarget(Settings{
		"SSL_CERT_FILE": Home().Path("roots/authority.pem"),
		"SSL_CERT_DIR":  Home().Path("roots"),
	}), authority
}

// An issuance describes a capsule's certificate, given the trusted authority.
type issuance func(authority *fake.Certificate) fake.Template

var loopbackName = []string{"127.0.0.1"}

func verified(authority *fake.Certificate) fake.Template {
	return fake.Template{Hosts: loopbackName, Issuer: authority}
}

func selfSigned(*fake.Certificate) fake.Template {
	return fake.Template{Hosts: loopbackName}
}

func forAnotherHost(authority *fake.Certificate) fake.Template {
	return fake.Template{Hosts: []string{"other.invalid"}, Issuer: authority}
}

func outOfDate(authority *fake.Certificate) fake.Template {
	template := expiredTemplate()
	template.Hosts = loopbackName
	template.Issuer = authority
	return template
}

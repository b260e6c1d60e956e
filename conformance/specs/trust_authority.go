//go:build unix && !darwin

package specs

import "github.com/gophermcp/gopher-mcp/conformance/fake"

// Only on these systems can SSL_CERT_FILE stand in for the system's roots.
func init() {
	for _, change := range []struct {
		id, rule      string
		before, after issuance
		accepted      bool
	}{
		{"both-verified", "A new key is accepted with a notice when the old and the new chain both verify.", verified, verified, true},
		{"to-self-signed", "A verified pin is not replaced by a self-signed certificate.", verified, selfSigned, false},
		{"from-self-signed", "A self-signed pin is not replaced by a verified certificate.", selfSigned, verified, false},
		{"other-host", "A chain for another host does not verify.", verified, forAnotherHost, false},
		{"pinned-for-other-host", "A pin whose chain was for another host is not verified.", forAnotherHost, verified, false},
		{"expired", "An expired chain does not verify.", verified, outOfDate, false},
	} {
		extended("gemini/renewal/authority/"+change.id, docsTrust, change.rule, func(t *T) {
			session, authority := trustingAuthority(t)
			capsule := capsuleWith(t, change.before(authority))
			capsule.reads(session, "/a")
			pinned, renewed := capsule.Certificate(), fake.NewCertificate(change.after(authority))
			capsule.Present(renewed)
			if result := capsule.fetch(session, "/b"); change.accepted {
				result.Has(gemini.text("/b")).Has(Fields{"request_info.tofu_warning": words})
				storedPinOf(t, capsule).Has(Fields{"fingerprint": renewed.Fingerprint(), "public_key": renewed.KeyFingerprint(), "ca_verified": true})
			} else {
				result.Fails("CERTIFICATE_CHANGED")
				storedPinOf(t, capsule).Has(Fields{"fingerprint": pinned.Fingerprint()})
			}
		})
	}

	extended("gemini/renewal/authority/manual-pin", docsTrust, "A manual pin holds against a verified certificate.", func(t *T) {
		session, authority := trustingAuthority(t)
		capsule := capsuleWith(t, verified(authority))
		capsule.reads(session, "/a")
		updatePin(session, "pin", capsule.Host, anyFingerprint, Args{"port": capsule.Port}).Has(Fields{"changed": true})
		capsule.fetch(session, "/b").Fails("CERTIFICATE_CHANGED")
	})
}

// trustingAuthority starts a target whose only root is a new authority.
func trustingAuthority(t *T) (*Session, *fake.Certificate) {
	authority := fake.NewCertificate(fake.Template{CommonName: "Authority", Authority: true, NotBefore: fromNow(-100 * day)})
	t.Write("roots/authority.pem", string(authority.PEM()))
	return t.Start(Settings{"SSL_CERT_FILE": t.Home().Path("roots/authority.pem"), "SSL_CERT_DIR": t.Home().Path("roots")}), authority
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
	template.Hosts, template.Issuer = loopbackName, authority
	return template
}

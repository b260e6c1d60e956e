package trust

import (
	"crypto/x509"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	. "github.com/gophermcp/gopher-mcp/conformance/internal/harness"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/match"
	. "github.com/gophermcp/gopher-mcp/conformance/specs/kit"
)

var _ = Describe("The identity tools", Standard, Section("standard/identities.md#creating-an-identity"), func() {
	It("create makes an identity for the URL's scope without contacting it, "+
		"and reports the certificate that is then sent.",
		ID("identity/create/fields"), func() {
			capsule := Gemini.Start()
			created := TryCreateIdentity(Client, capsule.URL("/app/?"+Secret+"#part"))
			Expect(created).NotTo(Reveal(Secret))
			Expect(created).NotTo(Reveal("PRIVATE KEY"))
			Expect(created).To(Have(Fields{
				"kind":                   "client_cert_update",
				"action":                 "create",
				"host":                   capsule.Host,
				"port":                   capsule.Port,
				"path":                   "/app/",
				"changed":                true,
				"message":                Words,
				"fingerprint":            MatchRegexp(`^sha256:[0-9a-f]{64}$`),
				"request_info.url":       capsule.URL("/app/"),
				"request_info.timestamp": JustNow,
			}))
			Expect(capsule).To(BeUntouched())
			capsule.Shows(Client, created.Text("fingerprint"), "/app/")
			certificate, err := x509.ParseCertificate(LastExchange(capsule.Server).ClientCertificate)
			Expect(err).NotTo(HaveOccurred())
			Expect(created).To(Have(Fields{"expires": Instant(certificate.NotAfter)}))
			Expect(certificate.NotBefore).To(BeTemporally("<", time.Now()), "start of validity")
			Expect(certificate.NotAfter).To(BeTemporally(">", FromNow(300*Day)), "end of validity")
		})

	It("An entry has its scope as a URL without port 1965, and nothing about its key or its files.",
		ID("identity/list/fields"), Section("standard/identities.md#listing-identities"), func() {
			host, url := UniqueCapsule()
			created := TryCreateIdentity(Client, url)
			list := IdentitiesOf(Client, host, created.Text("fingerprint"))
			Expect(list).To(Have(Fields{"kind": "client_cert_list", "request_info.host": host}))
			Expect(list.At("entries.0")).To(Have(Fields{
				"url":        url + "/",
				"host":       host,
				"port":       1965,
				"path":       "/",
				"not_before": Words,
				"not_after":  created.Text("expires"),
				"expired":    false,
				"subject":    Absent,
				"key_id":     Absent,
			}))
		})

	It("Identities are listed by port and then by path, and only for the host named.",
		ID("identity/list/order"), Section("standard/identities.md#listing-identities"), func() {
			host, url := UniqueCapsule()
			third := CreateIdentity(Client, url+":10000/a")
			second := CreateIdentity(Client, url+"/b")
			first := CreateIdentity(Client, url+"/a")
			CreateIdentity(Client, "gemini://sub."+host)
			list := IdentitiesOf(Client, host, first, second, third)
			Expect(list).To(Have(Fields{"entries.2.url": url + ":10000/a"}))
		})

	It("A scope that an identity covers already is CERTIFICATE_EXISTS.",
		ID("identity/create/exists"), func() {
			host, url := UniqueCapsule()
			fingerprint := CreateIdentity(Client, url+"/app/")
			Expect(TryCreateIdentity(Client, url+"/app/")).To(FailWith("CERTIFICATE_EXISTS"))
			Expect(TryCreateIdentity(Client, url+"/app/deeper")).To(FailWith("CERTIFICATE_EXISTS"))
			IdentitiesOf(Client, host, fingerprint)
		})

	It("Of two simultaneous requests for one scope, one wins.",
		ID("identity/create/race"), func() {
			host, url := UniqueCapsule()
			var results [2]Result
			Together(
				func() { results[0] = TryCreateIdentity(Client, url) },
				func() { results[1] = TryCreateIdentity(Client, url) },
			)
			if results[0].Is(Fields{"kind": "error"}) {
				results[0], results[1] = results[1], results[0]
			}
			Expect(results[1]).To(FailWith("CERTIFICATE_EXISTS"))
			IdentitiesOf(Client, host, results[0].Text("fingerprint"))
		})

	It("create takes a Gemini URL and no fingerprint.", ID("identity/create/invalid"), func() {
		host, url := UniqueCapsule()
		Expect(TryCreateIdentity(Client, "gopher://"+host+"/")).To(FailWith("INVALID_REQUEST"))
		result := Client.Call("gemini_client_cert_update", Args{
			"action":      "create",
			"url":         url,
			"fingerprint": AnyFingerprint,
		})
		Expect(result).To(FailWith("INVALID_REQUEST"))
		IdentitiesOf(Client, host)
	})

	It("remove acts on the identity that covers the URL, reports its scope, and stops it being sent.",
		ID("identity/remove/fields"), Section("standard/identities.md#removing-an-identity"), func() {
			capsule := Gemini.Start()
			fingerprint := CreateIdentity(Client, capsule.URL("/app/"))
			capsule.Shows(Client, fingerprint, "/app/page")
			result := RemoveIdentity(Client, capsule.URL("/app/page"), fingerprint)
			Expect(result).To(Have(Fields{
				"kind":        "client_cert_update",
				"action":      "remove",
				"path":        "/app/",
				"fingerprint": fingerprint,
				"expires":     nil,
				"changed":     true,
			}))
			capsule.Shows(Client, Nobody, "/app/page")
		})

	It("Where no identity covers the URL, remove succeeds with changed false.",
		ID("identity/remove/nothing"), Section("standard/identities.md#removing-an-identity"), func() {
			host, url := UniqueCapsule()
			fingerprint := CreateIdentity(Client, url+"/app/")
			result := RemoveIdentity(Client, url+"/", fingerprint)
			Expect(result).To(Have(Fields{"changed": false, "fingerprint": nil, "expires": nil, "path": "/"}))
			IdentitiesOf(Client, host, fingerprint)
		})

	It("Naming another identity than the covering one is FINGERPRINT_MISMATCH, and does not reveal the right one.",
		ID("identity/remove/mismatch"), Section("standard/identities.md#removing-an-identity"), func() {
			host, url := UniqueCapsule()
			narrow := CreateIdentity(Client, url+"/app/")
			wide := CreateIdentity(Client, url+"/")
			result := RemoveIdentity(Client, url+"/app/", wide)
			Expect(result).NotTo(Reveal(narrow[len("sha256:"):]))
			Expect(result).To(FailWith("FINGERPRINT_MISMATCH"))
			IdentitiesOf(Client, host, wide, narrow)
		})

	It("remove needs a whole fingerprint, with or without its prefix.",
		ID("identity/remove/invalid"), Section("standard/identities.md#removing-an-identity"), func() {
			_, url := UniqueCapsule()
			fingerprint := CreateIdentity(Client, url)
			result := Client.Call("gemini_client_cert_update", Args{"action": "remove", "url": url})
			Expect(result).To(FailWith("INVALID_REQUEST"))
			Expect(RemoveIdentity(Client, url, fingerprint[:20])).To(FailWith("INVALID_REQUEST"))
			Expect(RemoveIdentity(Client, url, fingerprint[len("sha256:"):])).To(Have(Fields{"changed": true}))
		})

	It("With GEMINI_CLIENT_CERTS_ENABLED=false none is sent, and the tools say CLIENT_CERTS_DISABLED.",
		ID("identity/disabled"), Section("standard/identities.md#turning-identities-off"), func() {
			capsule := Gemini.Start()
			WriteIdentities(IdentityFor(capsule, "/", FromNow(Day)))
			session := StartTarget(Gemini.Setting("CLIENT_CERTS_ENABLED", false))
			capsule.Shows(session, Nobody, "/a")
			Expect(session.Call("gemini_client_cert_list")).To(FailWith("CLIENT_CERTS_DISABLED"))
			Expect(TryCreateIdentity(session, capsule.URL("/"))).To(FailWith("CLIENT_CERTS_DISABLED"))
		})
})

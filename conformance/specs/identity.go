package specs

import (
	"crypto/x509"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	. "github.com/gophermcp/gopher-mcp/conformance/internal/harness"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/match"
)

// createIdentity creates an identity for url and returns its fingerprint.
func createIdentity(session *Session, url string) string {
	GinkgoHelper()
	result := tryCreateIdentity(session, url)
	Expect(result).To(Have(Fields{"kind": "client_cert_update", "changed": true}))
	return result.Text("fingerprint")
}

func tryCreateIdentity(session *Session, url string) Result {
	return session.Call("gemini_client_cert_update", Args{"action": "create", "url": url})
}

func removeIdentity(session *Session, url, fingerprint string) Result {
	return session.Call("gemini_client_cert_update", Args{"action": "remove", "url": url, "fingerprint": fingerprint})
}

// identitiesOf asserts the fingerprints of the identities that are stored for host.
func identitiesOf(session *Session, host string, fingerprints ...string) Result {
	GinkgoHelper()
	result := session.Call("gemini_client_cert_list", Args{"host": host})
	Expect(result).To(Have(Fields{"entries.*.fingerprint": append([]string{}, fingerprints...)}))
	return result
}

// shows asserts that fetching each of paths presents the identity with fingerprint.
func (s *site) shows(session *Session, fingerprint string, paths ...string) {
	GinkgoHelper()
	for _, path := range paths {
		Expect(s.fetch(session, path, refresh)).To(Have(Fields{"kind": "success"}))
		presented(s.Server, fingerprint)
	}
}

// uniqueCapsule is a host and its root URL, without the final slash. Nothing contacts it.
func uniqueCapsule() (host, url string) {
	host = uniqueHost()
	return host, "gemini://" + host
}

var _ = Describe("The identity tools", standard, Section("standard/identities.md#creating-an-identity"), func() {
	It("create makes an identity for the URL's scope without contacting it, "+
		"and reports the certificate that is then sent.",
		ID("identity/create/fields"), func() {
			capsule := gemini.start()
			created := tryCreateIdentity(client, capsule.URL("/app/?"+secret+"#part"))
			Expect(created).NotTo(Reveal(secret))
			Expect(created).NotTo(Reveal("PRIVATE KEY"))
			Expect(created).To(Have(Fields{
				"kind":                   "client_cert_update",
				"action":                 "create",
				"host":                   capsule.Host,
				"port":                   capsule.Port,
				"path":                   "/app/",
				"changed":                true,
				"message":                words,
				"fingerprint":            MatchRegexp(`^sha256:[0-9a-f]{64}$`),
				"request_info.url":       capsule.URL("/app/"),
				"request_info.timestamp": justNow,
			}))
			Expect(capsule).To(BeUntouched())
			capsule.shows(client, created.Text("fingerprint"), "/app/")
			certificate, err := x509.ParseCertificate(lastExchange(capsule.Server).ClientCertificate)
			Expect(err).NotTo(HaveOccurred())
			Expect(created).To(Have(Fields{"expires": instant(certificate.NotAfter)}))
			Expect(certificate.NotBefore.Before(time.Now()) && certificate.NotAfter.After(fromNow(300*day))).
				To(BeTrue(), "valid now and in 300 days")
		})

	It("An entry has its scope as a URL without port 1965, and nothing about its key or its files.",
		ID("identity/list/fields"), Section("standard/identities.md#listing-identities"), func() {
			host, url := uniqueCapsule()
			created := tryCreateIdentity(client, url)
			list := identitiesOf(client, host, created.Text("fingerprint"))
			Expect(list).To(Have(Fields{"kind": "client_cert_list", "request_info.host": host}))
			Expect(list.At("entries.0")).To(Have(Fields{
				"url":        url + "/",
				"host":       host,
				"port":       1965,
				"path":       "/",
				"not_before": words,
				"not_after":  created.Text("expires"),
				"expired":    false,
				"subject":    Absent,
				"key_id":     Absent,
			}))
		})

	It("Identities are listed by port and then by path, and only for the host named.",
		ID("identity/list/order"), Section("standard/identities.md#listing-identities"), func() {
			host, url := uniqueCapsule()
			third := createIdentity(client, url+":10000/a")
			second := createIdentity(client, url+"/b")
			first := createIdentity(client, url+"/a")
			createIdentity(client, "gemini://sub."+host)
			list := identitiesOf(client, host, first, second, third)
			Expect(list).To(Have(Fields{"entries.2.url": url + ":10000/a"}))
		})

	It("A scope that an identity covers already is CERTIFICATE_EXISTS.",
		ID("identity/create/exists"), func() {
			host, url := uniqueCapsule()
			fingerprint := createIdentity(client, url+"/app/")
			Expect(tryCreateIdentity(client, url+"/app/")).To(FailWith("CERTIFICATE_EXISTS"))
			Expect(tryCreateIdentity(client, url+"/app/deeper")).To(FailWith("CERTIFICATE_EXISTS"))
			identitiesOf(client, host, fingerprint)
		})

	It("Of two simultaneous requests for one scope, one wins.",
		ID("identity/create/race"), func() {
			host, url := uniqueCapsule()
			var results [2]Result
			Together(
				func() { results[0] = tryCreateIdentity(client, url) },
				func() { results[1] = tryCreateIdentity(client, url) },
			)
			if results[0].Is(Fields{"kind": "error"}) {
				results[0], results[1] = results[1], results[0]
			}
			Expect(results[1]).To(FailWith("CERTIFICATE_EXISTS"))
			identitiesOf(client, host, results[0].Text("fingerprint"))
		})

	It("create takes a Gemini URL and no fingerprint.", ID("identity/create/invalid"), func() {
		host, url := uniqueCapsule()
		Expect(tryCreateIdentity(client, "gopher://"+host+"/")).To(FailWith("INVALID_REQUEST"))
		result := client.Call("gemini_client_cert_update", Args{
			"action":      "create",
			"url":         url,
			"fingerprint": anyFingerprint,
		})
		Expect(result).To(FailWith("INVALID_REQUEST"))
		identitiesOf(client, host)
	})

	It("remove acts on the identity that covers the URL, reports its scope, and stops it being sent.",
		ID("identity/remove/fields"), Section("standard/identities.md#removing-an-identity"), func() {
			capsule := gemini.start()
			fingerprint := createIdentity(client, capsule.URL("/app/"))
			capsule.shows(client, fingerprint, "/app/page")
			result := removeIdentity(client, capsule.URL("/app/page"), fingerprint)
			Expect(result).To(Have(Fields{
				"kind":        "client_cert_update",
				"action":      "remove",
				"path":        "/app/",
				"fingerprint": fingerprint,
				"expires":     nil,
				"changed":     true,
			}))
			capsule.shows(client, nobody, "/app/page")
		})

	It("Where no identity covers the URL, remove succeeds with changed false.",
		ID("identity/remove/nothing"), Section("standard/identities.md#removing-an-identity"), func() {
			host, url := uniqueCapsule()
			fingerprint := createIdentity(client, url+"/app/")
			result := removeIdentity(client, url+"/", fingerprint)
			Expect(result).To(Have(Fields{"changed": false, "fingerprint": nil, "expires": nil, "path": "/"}))
			identitiesOf(client, host, fingerprint)
		})

	It("Naming another identity than the covering one is FINGERPRINT_MISMATCH, and does not reveal the right one.",
		ID("identity/remove/mismatch"), Section("standard/identities.md#removing-an-identity"), func() {
			host, url := uniqueCapsule()
			narrow := createIdentity(client, url+"/app/")
			wide := createIdentity(client, url+"/")
			result := removeIdentity(client, url+"/app/", wide)
			Expect(result).NotTo(Reveal(narrow[len("sha256:"):]))
			Expect(result).To(FailWith("FINGERPRINT_MISMATCH"))
			identitiesOf(client, host, wide, narrow)
		})

	It("remove needs a whole fingerprint, with or without its prefix.",
		ID("identity/remove/invalid"), Section("standard/identities.md#removing-an-identity"), func() {
			_, url := uniqueCapsule()
			fingerprint := createIdentity(client, url)
			result := client.Call("gemini_client_cert_update", Args{"action": "remove", "url": url})
			Expect(result).To(FailWith("INVALID_REQUEST"))
			Expect(removeIdentity(client, url, fingerprint[:20])).To(FailWith("INVALID_REQUEST"))
			Expect(removeIdentity(client, url, fingerprint[len("sha256:"):])).To(Have(Fields{"changed": true}))
		})

	It("With GEMINI_CLIENT_CERTS_ENABLED=false none is sent, and the tools say CLIENT_CERTS_DISABLED.",
		ID("identity/disabled"), Section("standard/identities.md#turning-identities-off"), func() {
			capsule := gemini.start()
			writeIdentities(identityFor(capsule, "/", fromNow(day)))
			session := StartTarget(gemini.setting("CLIENT_CERTS_ENABLED", false))
			capsule.shows(session, nobody, "/a")
			Expect(session.Call("gemini_client_cert_list")).To(FailWith("CLIENT_CERTS_DISABLED"))
			Expect(tryCreateIdentity(session, capsule.URL("/"))).To(FailWith("CLIENT_CERTS_DISABLED"))
		})
})

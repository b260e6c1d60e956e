package specs

import (
	"crypto/x509"
	"time"

	"github.com/onsi/gomega"

	"github.com/gophermcp/gopher-mcp/conformance/fake"
)

// createIdentity creates an identity for url and returns its fingerprint.
func createIdentity(session *Session, url string) string {
	return tryCreateIdentity(session, url).Has(Fields{"kind": "client_cert_update", "changed": true}).Text("fingerprint")
}

func tryCreateIdentity(session *Session, url string) Result {
	return session.Call("gemini_client_cert_update", Args{"action": "create", "url": url})
}

func removeIdentity(session *Session, url, fingerprint string) Result {
	return session.Call("gemini_client_cert_update", Args{"action": "remove", "url": url, "fingerprint": fingerprint})
}

// identitiesOf asserts the fingerprints of the identities that are stored for host.
func identitiesOf(session *Session, host string, fingerprints ...string) Value {
	return session.Call("gemini_client_cert_list", Args{"host": host}).Has(Fields{"entries.*.fingerprint": append([]string{}, fingerprints...)})
}

// shows asserts that fetching each of paths presents the identity with fingerprint.
func (s *site) shows(t *T, session *Session, fingerprint string, paths ...string) {
	for _, path := range paths {
		s.fetch(session, path, refresh).Has(Fields{"kind": "success"})
		presented(t, s.Server, fingerprint)
	}
}

// uniqueCapsule is a host and its root URL, without the final slash. Nothing contacts it.
func uniqueCapsule() (host, url string) {
	host = uniqueHost()
	return host, "gemini://" + host
}

func init() {
	registerIdentityTools()
	registerIdentityScopes()
}

func registerIdentityTools() {
	standard("identity/create/fields", dataModels, "create makes an identity for the URL's scope without contacting it, and reports the certificate that is then sent.", func(t *T) {
		capsule := gemini.start(t)
		created := tryCreateIdentity(t.Session, capsule.URL("/app/?"+secret+"#part")).Hides(secret).Hides("PRIVATE KEY").Has(Fields{
			"kind": "client_cert_update", "action": "create", "host": capsule.Host, "port": capsule.Port, "path": "/app/", "changed": true, "message": words,
			"fingerprint": matching(`^sha256:[0-9a-f]{64}$`), "request_info.url": capsule.URL("/app/"), "request_info.timestamp": justNow,
		})
		t.Untouched(capsule.Server)
		capsule.shows(t, t.Session, created.Text("fingerprint"), "/app/")
		certificate, err := x509.ParseCertificate(lastExchange(capsule.Server).ClientCertificate)
		gomega.Expect(err).NotTo(gomega.HaveOccurred())
		created.Has(Fields{"expires": instant(certificate.NotAfter)})
		observed(t, "valid now and in 300 days", certificate.NotBefore.Before(time.Now()) && certificate.NotAfter.After(fromNow(300*day)), true)
	})

	standard("identity/list/fields", dataModels, "An entry has its scope as a URL without port 1965, and nothing about its key or its files.", func(t *T) {
		host, url := uniqueCapsule()
		created := tryCreateIdentity(t.Session, url)
		identitiesOf(t.Session, host, created.Text("fingerprint")).Has(Fields{"kind": "client_cert_list", "request_info.host": host}).At("entries.0").Has(Fields{
			"url": url + "/", "host": host, "port": 1965, "path": "/", "not_before": words, "not_after": created.Text("expires"), "expired": false,
			"subject": absent, "key_id": absent,
		})
	})

	standard("identity/list/order", dataModels, "Identities are listed by port and then by path, and only for the host named.", func(t *T) {
		host, url := uniqueCapsule()
		third, second, first := createIdentity(t.Session, url+":10000/a"), createIdentity(t.Session, url+"/b"), createIdentity(t.Session, url+"/a")
		createIdentity(t.Session, "gemini://sub."+host)
		identitiesOf(t.Session, host, first, second, third).Has(Fields{"entries.2.url": url + ":10000/a"})
	})

	standard("identity/create/exists", pythonServer, "A scope that an identity covers already is CERTIFICATE_EXISTS.", func(t *T) {
		host, url := uniqueCapsule()
		fingerprint := createIdentity(t.Session, url+"/app/")
		tryCreateIdentity(t.Session, url+"/app/").Fails("CERTIFICATE_EXISTS")
		tryCreateIdentity(t.Session, url+"/app/deeper").Fails("CERTIFICATE_EXISTS")
		identitiesOf(t.Session, host, fingerprint)
	})

	standard("identity/create/race", pythonServer, "Of two simultaneous requests for one scope, one wins.", func(t *T) {
		host, url := uniqueCapsule()
		var results [2]Result
		t.Together(func() { results[0] = tryCreateIdentity(t.Session, url) }, func() { results[1] = tryCreateIdentity(t.Session, url) })
		if results[0].Is(Fields{"kind": "error"}) {
			results[0], results[1] = results[1], results[0]
		}
		results[1].Fails("CERTIFICATE_EXISTS")
		identitiesOf(t.Session, host, results[0].Text("fingerprint"))
	})

	standard("identity/create/invalid", pythonServer, "create takes a Gemini URL and no fingerprint.", func(t *T) {
		host, url := uniqueCapsule()
		tryCreateIdentity(t.Session, "gopher://"+host+"/").Fails("INVALID_REQUEST")
		t.Call("gemini_client_cert_update", Args{"action": "create", "url": url, "fingerprint": anyFingerprint}).Fails("INVALID_REQUEST")
		identitiesOf(t.Session, host)
	})

	standard("identity/remove/fields", dataModels, "remove acts on the identity that covers the URL, reports its scope, and stops it being sent.", func(t *T) {
		capsule := gemini.start(t)
		fingerprint := createIdentity(t.Session, capsule.URL("/app/"))
		capsule.shows(t, t.Session, fingerprint, "/app/page")
		removeIdentity(t.Session, capsule.URL("/app/page"), fingerprint).Has(Fields{
			"kind": "client_cert_update", "action": "remove", "path": "/app/", "fingerprint": fingerprint, "expires": nil, "changed": true,
		})
		capsule.shows(t, t.Session, nobody, "/app/page")
	})

	standard("identity/remove/nothing", dataModels, "Where no identity covers the URL, remove succeeds with changed false.", func(t *T) {
		host, url := uniqueCapsule()
		fingerprint := createIdentity(t.Session, url+"/app/")
		removeIdentity(t.Session, url+"/", fingerprint).Has(Fields{"changed": false, "fingerprint": nil, "expires": nil, "path": "/"})
		identitiesOf(t.Session, host, fingerprint)
	})

	standard("identity/remove/mismatch", pythonServer, "Naming another identity than the covering one is FINGERPRINT_MISMATCH, and does not reveal the right one.", func(t *T) {
		host, url := uniqueCapsule()
		narrow, wide := createIdentity(t.Session, url+"/app/"), createIdentity(t.Session, url+"/")
		removeIdentity(t.Session, url+"/app/", wide).Hides(narrow[len("sha256:"):]).Fails("FINGERPRINT_MISMATCH")
		identitiesOf(t.Session, host, wide, narrow)
	})

	standard("identity/remove/invalid", pythonServer, "remove needs a whole fingerprint, with or without its prefix.", func(t *T) {
		_, url := uniqueCapsule()
		fingerprint := createIdentity(t.Session, url)
		t.Call("gemini_client_cert_update", Args{"action": "remove", "url": url}).Fails("INVALID_REQUEST")
		removeIdentity(t.Session, url, fingerprint[:20]).Fails("INVALID_REQUEST")
		removeIdentity(t.Session, url, fingerprint[len("sha256:"):]).Has(Fields{"changed": true})
	})

	standard("identity/disabled", docsConfiguration, "With GEMINI_CLIENT_CERTS_ENABLED=false none is sent, and the tools say CLIENT_CERTS_DISABLED.", func(t *T) {
		capsule := gemini.start(t)
		writeIdentities(t, identityFor(capsule, "/", fromNow(day)))
		session := t.Start(gemini.setting("CLIENT_CERTS_ENABLED", false))
		capsule.shows(t, session, nobody, "/a")
		session.Call("gemini_client_cert_list").Fails("CLIENT_CERTS_DISABLED")
		tryCreateIdentity(session, capsule.URL("/")).Fails("CLIENT_CERTS_DISABLED")
	})
}

func registerIdentityScopes() {
	const scopes = geminiSpec + ", Client certificates"

	for _, scope := range []struct {
		id, rule, path  string
		inside, outside []string
	}{
		{"segments", "A scope covers its path and those below it, and ends on a segment boundary.", "/api", []string{"/api", "/api/", "/api/a/b"}, []string{"/api_admin", "/"}},
		{"final-slash", "A scope that ends in a slash does not cover the path without it.", "/app/", []string{"/app/", "/app/a"}, []string{"/app"}},
		{"case", "Scopes are case-sensitive.", "/app", []string{"/app"}, []string{"/App"}},
		{"query", "The query has no bearing on the scope.", "/app", []string{"/app?x"}, []string{"/?/app"}},
		{"dot-segments", "Dot segments, plain or escaped, cannot carry an identity out of its scope.", "/app/", []string{"/x/../app/a"}, []string{"/app/../out", "/app/%2e%2E/out"}},
	} {
		standard("identity/scope/"+scope.id, scopes, scope.rule, func(t *T) {
			capsule := gemini.start(t)
			capsule.shows(t, t.Session, createIdentity(t.Session, capsule.URL(scope.path)), scope.inside...)
			capsule.shows(t, t.Session, nobody, scope.outside...)
		})
	}

	standard("identity/scope/origin", scopes, "An identity is not sent to another port or another host.", func(t *T) {
		capsule := gemini.start(t)
		capsule.shows(t, t.Session, createIdentity(t.Session, capsule.URL("/")), "/a")
		gemini.start(t).shows(t, t.Session, nobody, "/a")
		t.Gemini(capsule.URLAt("localhost", "/b")).Has(gemini.text("/b"))
		presented(t, capsule.Server, nobody)
	})

	standard("identity/scope/host-spelling", pythonServer, "Another spelling of the host is the same scope.", func(t *T) {
		capsule := gemini.start(t)
		fingerprint := createIdentity(t.Session, capsule.URLAt("LocalHost.", "/"))
		t.Gemini(capsule.URLAt("localhost", "/a")).Has(gemini.text("/a"))
		presented(t, capsule.Server, fingerprint)
	})

	standard("identity/scope/longest", pythonServer, "A wider identity can be made above a narrower one, which keeps its own key and its scope.", func(t *T) {
		capsule := gemini.start(t)
		narrow, wide := createIdentity(t.Session, capsule.URL("/app/")), createIdentity(t.Session, capsule.URL("/"))
		capsule.shows(t, t.Session, narrow, "/app/a")
		capsule.shows(t, t.Session, wide, "/other")
	})

	standard("identity/tls-1.2-warning", geminiSpec+", Use of TLS", "An identity sent over TLS 1.2, where anyone can read it, comes with a warning.", func(t *T) {
		old, current := gemini.start(t, fake.Config{TLS12: true}), gemini.start(t)
		createIdentity(t.Session, old.URL("/"))
		createIdentity(t.Session, current.URL("/"))
		old.reads(t.Session, "/a").Has(Fields{"request_info.client_cert_warning": words})
		current.reads(t.Session, "/a").Has(Fields{"request_info.client_cert_warning": absent})
	})
}

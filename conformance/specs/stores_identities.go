package specs

import (
	"crypto/tls"

	"github.com/onsi/gomega"

	"github.com/gophermcp/gopher-mcp/conformance/fake"
)

func init() {
	standard("store/identities/read", docsSwitching, "An existing RSA identity is listed and sent.", func(t *T) {
		capsule := gemini.start(t)
		identity := identityFor(capsule, "/app/", fromNow(day))
		writeIdentities(t, identity)
		session := t.Start()
		capsule.shows(t, session, identity.Fingerprint, "/app/a")
		session.Call("gemini_client_cert_list").Has(Fields{"entries": []Fields{{
			"url": capsule.URL("/app/"), "host": capsule.Host, "port": capsule.Port, "path": "/app/", "fingerprint": identity.Fingerprint,
			"not_before": identity.NotBefore, "not_after": identity.NotAfter, "expired": false,
		}}})
	})

	standard("store/identities/without-key-id", dataModels, "A record without key_id finds its files under the certificate's common name.", func(t *T) {
		capsule := gemini.start(t)
		identity := identityFor(capsule, "/", fromNow(day))
		identity.KeyID, identity.stem = "", identityName
		writeIdentities(t, identity)
		capsule.shows(t, t.Start(), identity.Fingerprint, "/a")
	})

	standard("store/identities/expired", pythonServer, "An expired identity is marked, is still sent, and is not silently replaced.", func(t *T) {
		capsule := gemini.start(t)
		identity := identityFor(capsule, "/", fromNow(-day))
		writeIdentities(t, identity)
		session := t.Start()
		capsule.shows(t, session, identity.Fingerprint, "/a")
		identitiesOf(session, capsule.Host, identity.Fingerprint).Has(Fields{"entries.0.expired": true})
		tryCreateIdentity(session, capsule.URL("/")).Fails("CERTIFICATE_EXISTS")
	})

	standard("store/identities/unreadable-expiry", dataModels, "An expiry that cannot be read is not reported as expired.", func(t *T) {
		capsule := gemini.start(t)
		identity := identityFor(capsule, "/", fromNow(day))
		identity.NotAfter = "some day"
		writeIdentities(t, identity)
		identitiesOf(t.Start(), capsule.Host, identity.Fingerprint).Has(Fields{"entries.0.expired": false})
	})

	standard("store/identities/files-missing", pythonServer, "When an identity's files are gone, no wider one stands in. It stays listed, and can be made anew.", func(t *T) {
		capsule := gemini.start(t)
		wide, lost := identityFor(capsule, "/", fromNow(day)), identityFor(capsule, "/app/", fromNow(day))
		lost.certificate = nil
		writeIdentities(t, wide, lost)
		session := t.Start()
		if result := capsule.fetch(session, "/app/a"); !result.Is(gemini.text("/app/a")) {
			result.Fails("CERTIFICATE_STORE_UNAVAILABLE")
		}
		presented(t, capsule.Server, nobody)
		identitiesOf(session, capsule.Host, wide.Fingerprint, lost.Fingerprint)
		removeIdentity(session, capsule.URL("/"), wide.Fingerprint).Has(Fields{"changed": true})
		capsule.shows(t, session, createIdentity(session, capsule.URL("/app/")), "/app/b")
	})

	standard("store/identities/bad-key", pythonServer, "An identity whose key does not load is an error, not an anonymous request.", func(t *T) {
		capsule := gemini.start(t)
		identity := identityFor(capsule, "/app/", fromNow(day))
		writeIdentities(t, identity)
		t.Write(identity.file(".key"), "not a key")
		session := t.Start()
		capsule.fetch(session, "/app/a").Fails("CERTIFICATE_STORE_UNAVAILABLE", "TLS_ERROR")
		t.Received(capsule.Server)
		capsule.reads(session, "/outside")
	})

	standard("store/identities/written", docsSwitching, "A new identity is a registry record and two PEM files named by key_id, and outlives the process.", func(t *T) {
		capsule := gemini.start(t)
		created := tryCreateIdentity(t.Start(), capsule.URL("/app/"))
		stem := identityDir + "/" + t.ReadJSON(registryFile).Member(capsule.Address()+"/app/").Has(Fields{
			"fingerprint": created.Text("fingerprint"), "subject": containing("CN="), "issuer": containing("CN="),
			"not_before": matching(`^[-0-9]{10}T[:0-9]{8}\+00:00$`), "not_after": created.Text("expires"),
			"host": capsule.Host, "port": capsule.Port, "path": "/app/", "key_id": matching(`^[0-9a-f]{32}$`),
		}).Text("key_id")
		key := t.Read(stem + ".key")
		observed(t, "key file", key, containing("-----BEGIN PRIVATE KEY-----"))
		pair, err := tls.X509KeyPair([]byte(t.Read(stem+".crt")), []byte(key))
		gomega.Expect(err).NotTo(gomega.HaveOccurred())
		created.Has(Fields{"fingerprint": "sha256:" + fake.Fingerprint(pair.Certificate[0])})
		capsule.shows(t, t.Start(), created.Text("fingerprint"), "/app/a")
	})

	standard("store/identities/removed", pythonServer, "Removal takes one record and its files out of the store, and leaves the others as they were.", func(t *T) {
		capsule := gemini.start(t)
		kept, removed := identityFor(capsule, "/a", fromNow(day)), identityFor(capsule, "/b", fromNow(day))
		writeIdentities(t, kept, removed)
		removeIdentity(t.Start(), capsule.URL("/b"), removed.Fingerprint).Has(Fields{"changed": true})
		t.ReadJSON(registryFile).Has(Fields{"": Fields{capsule.Address() + "/a": kept}})
		observed(t, "removed key is in place", exists(t, removed.file(".key")), false)
		observed(t, "other key is in place", exists(t, kept.file(".key")), true)
	})

	standard("store/identities/corrupt", docsTrust, "A registry that does not parse is an error, and is never overwritten.", func(t *T) {
		const corrupt = "not JSON"
		t.Write(registryFile, corrupt)
		session, capsule := t.Start(), gemini.start(t)
		session.Call("gemini_client_cert_list").Hides(string(t.Home())).Fails("CERTIFICATE_STORE_UNAVAILABLE")
		tryCreateIdentity(session, capsule.URL("/")).Fails("CERTIFICATE_STORE_UNAVAILABLE")
		capsule.fetch(session, "/a").Fails(storeFault...)
		observed(t, "registry.json", t.Read(registryFile), corrupt)
		gemini.works(t)
	})
}

package specs

import (
	"crypto/tls"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/gophermcp/gopher-mcp/conformance/fake"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/harness"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/match"
)

var _ = Describe("The identity store", standard, Section("standard/identities.md#the-identity-folder"), func() {
	It("An existing RSA identity is listed and sent.", ID("store/identities/read"), func() {
		capsule := gemini.start()
		identity := identityFor(capsule, "/app/", fromNow(day))
		writeIdentities(identity)
		session := StartTarget()
		capsule.shows(session, identity.Fingerprint, "/app/a")
		result := session.Call("gemini_client_cert_list")
		Expect(result).To(Have(Fields{"entries": []Fields{{
			"url":         capsule.URL("/app/"),
			"host":        capsule.Host,
			"port":        capsule.Port,
			"path":        "/app/",
			"fingerprint": identity.Fingerprint,
			"not_before":  identity.NotBefore,
			"not_after":   identity.NotAfter,
			"expired":     false,
		}}}))
	})

	It("A record without key_id finds its files under the certificate's common name.",
		ID("store/identities/without-key-id"), func() {
			capsule := gemini.start()
			identity := identityFor(capsule, "/", fromNow(day))
			identity.KeyID = ""
			identity.stem = identityName
			writeIdentities(identity)
			capsule.shows(StartTarget(), identity.Fingerprint, "/a")
		})

	It("An expired identity is marked, is still sent, and is not silently replaced.",
		ID("store/identities/expired"), Section("standard/identities.md#scopes"), func() {
			capsule := gemini.start()
			identity := identityFor(capsule, "/", fromNow(-day))
			writeIdentities(identity)
			session := StartTarget()
			capsule.shows(session, identity.Fingerprint, "/a")
			list := identitiesOf(session, capsule.Host, identity.Fingerprint)
			Expect(list).To(Have(Fields{"entries.0.expired": true}))
			Expect(tryCreateIdentity(session, capsule.URL("/"))).To(FailWith("CERTIFICATE_EXISTS"))
		})

	It("An expiry that cannot be read is not reported as expired.",
		ID("store/identities/unreadable-expiry"), Section("standard/identities.md#listing-identities"), func() {
			capsule := gemini.start()
			identity := identityFor(capsule, "/", fromNow(day))
			identity.NotAfter = "some day"
			writeIdentities(identity)
			list := identitiesOf(StartTarget(), capsule.Host, identity.Fingerprint)
			Expect(list).To(Have(Fields{"entries.0.expired": false}))
		})

	It("When an identity's files are gone, no wider one stands in. It stays listed, and can be made anew.",
		ID("store/identities/files-missing"), func() {
			capsule := gemini.start()
			wide := identityFor(capsule, "/", fromNow(day))
			lost := identityFor(capsule, "/app/", fromNow(day))
			lost.certificate = nil
			writeIdentities(wide, lost)
			session := StartTarget()
			if result := capsule.fetch(session, "/app/a"); !result.Is(gemini.text("/app/a")) {
				Expect(result).To(FailWith("CERTIFICATE_STORE_UNAVAILABLE"))
			}
			presented(capsule.Server, nobody)
			identitiesOf(session, capsule.Host, wide.Fingerprint, lost.Fingerprint)
			Expect(removeIdentity(session, capsule.URL("/"), wide.Fingerprint)).To(Have(Fields{"changed": true}))
			capsule.shows(session, createIdentity(session, capsule.URL("/app/")), "/app/b")
		})

	It("An identity whose key does not load is an error, not an anonymous request.",
		ID("store/identities/bad-key"), func() {
			capsule := gemini.start()
			identity := identityFor(capsule, "/app/", fromNow(day))
			writeIdentities(identity)
			WriteFile(identity.file(".key"), "not a key")
			session := StartTarget()
			Expect(capsule.fetch(session, "/app/a")).To(FailWith("CERTIFICATE_STORE_UNAVAILABLE", "TLS_ERROR"))
			Settle(capsule)
			Expect(capsule.Requests()).To(BeEmpty(), "requests")
			capsule.reads(session, "/outside")
		})

	It("A new identity is a registry record and two PEM files named by key_id, and outlives the process.",
		ID("store/identities/written"), func() {
			capsule := gemini.start()
			created := tryCreateIdentity(StartTarget(), capsule.URL("/app/"))
			record := ReadJSON(registryFile).Member(capsule.Address() + "/app/")
			Expect(record).To(Have(Fields{
				"fingerprint": created.Text("fingerprint"),
				"subject":     ContainSubstring("CN="),
				"issuer":      ContainSubstring("CN="),
				"not_before":  MatchRegexp(`^[-0-9]{10}T[:0-9]{8}\+00:00$`),
				"not_after":   created.Text("expires"),
				"host":        capsule.Host,
				"port":        capsule.Port,
				"path":        "/app/",
				"key_id":      MatchRegexp(`^[0-9a-f]{32}$`),
			}))
			stem := identityDir + "/" + record.Text("key_id")
			key := ReadFile(stem + ".key")
			Expect(key).To(ContainSubstring("-----BEGIN PRIVATE KEY-----"), "key file")
			pair, err := tls.X509KeyPair([]byte(ReadFile(stem+".crt")), []byte(key))
			Expect(err).NotTo(HaveOccurred())
			Expect(created).To(Have(Fields{"fingerprint": "sha256:" + fake.Fingerprint(pair.Certificate[0])}))
			capsule.shows(StartTarget(), created.Text("fingerprint"), "/app/a")
		})

	It("Removal takes one record and its files out of the store, and leaves the others as they were.",
		ID("store/identities/removed"), func() {
			capsule := gemini.start()
			kept := identityFor(capsule, "/a", fromNow(day))
			removed := identityFor(capsule, "/b", fromNow(day))
			writeIdentities(kept, removed)
			result := removeIdentity(StartTarget(), capsule.URL("/b"), removed.Fingerprint)
			Expect(result).To(Have(Fields{"changed": true}))
			Expect(ReadJSON(registryFile)).To(EqualJSON(Fields{capsule.Address() + "/a": kept}))
			Expect(exists(removed.file(".key"))).To(BeFalse(), "removed key is in place")
			Expect(exists(kept.file(".key"))).To(BeTrue(), "other key is in place")
		})

	It("A registry that does not parse is an error, and is never overwritten.",
		ID("store/identities/corrupt"), Section("standard/stores.md#corrupt-stores"), func() {
			const corrupt = "not JSON"
			WriteFile(registryFile, corrupt)
			session := StartTarget()
			capsule := gemini.start()
			result := session.Call("gemini_client_cert_list")
			Expect(result).NotTo(Reveal(string(Home())))
			Expect(result).To(FailWith("CERTIFICATE_STORE_UNAVAILABLE"))
			Expect(tryCreateIdentity(session, capsule.URL("/"))).To(FailWith("CERTIFICATE_STORE_UNAVAILABLE"))
			Expect(capsule.fetch(session, "/a")).To(FailWith(storeFault...))
			Expect(ReadFile(registryFile)).To(Equal(corrupt), "registry.json")
			gemini.works()
		})
})

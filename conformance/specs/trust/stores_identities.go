package trust

import (
	"crypto/tls"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/gophermcp/gopher-mcp/conformance/fake"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/harness"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/match"
	. "github.com/gophermcp/gopher-mcp/conformance/specs/kit"
)

var _ = Describe("The identity store", Standard, Section("standard/identities.md#the-identity-folder"), func() {
	It("An existing RSA identity is listed and sent.", ID("store/identities/read"), func() {
		capsule := Gemini.Start()
		identity := IdentityFor(capsule, "/app/", FromNow(Day))
		WriteIdentities(identity)
		session := StartTarget()
		capsule.Shows(session, identity.Fingerprint, "/app/a")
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
			capsule := Gemini.Start()
			identity := IdentityFor(capsule, "/", FromNow(Day))
			identity.KeyID = ""
			identity.Stem = IdentityName
			WriteIdentities(identity)
			capsule.Shows(StartTarget(), identity.Fingerprint, "/a")
		})

	It("An expired identity is marked, is still sent, and is not silently replaced.",
		ID("store/identities/expired"), Section("standard/identities.md#scopes"), func() {
			capsule := Gemini.Start()
			identity := IdentityFor(capsule, "/", FromNow(-Day))
			WriteIdentities(identity)
			session := StartTarget()
			capsule.Shows(session, identity.Fingerprint, "/a")
			list := IdentitiesOf(session, capsule.Host, identity.Fingerprint)
			Expect(list).To(Have(Fields{"entries.0.expired": true}))
			Expect(TryCreateIdentity(session, capsule.URL("/"))).To(FailWith("CERTIFICATE_EXISTS"))
		})

	It("An expiry that cannot be read is not reported as expired.",
		ID("store/identities/unreadable-expiry"), Section("standard/identities.md#listing-identities"), func() {
			capsule := Gemini.Start()
			identity := IdentityFor(capsule, "/", FromNow(Day))
			identity.NotAfter = "some day"
			WriteIdentities(identity)
			list := IdentitiesOf(StartTarget(), capsule.Host, identity.Fingerprint)
			Expect(list).To(Have(Fields{"entries.0.expired": false}))
		})

	It("When an identity's files are gone, no wider one stands in. It stays listed, and can be made anew.",
		ID("store/identities/files-missing"), func() {
			capsule := Gemini.Start()
			wide := IdentityFor(capsule, "/", FromNow(Day))
			lost := IdentityFor(capsule, "/app/", FromNow(Day))
			lost.Certificate = nil
			WriteIdentities(wide, lost)
			session := StartTarget()
			if result := capsule.Fetch(session, "/app/a"); !result.Is(Gemini.Text("/app/a")) {
				Expect(result).To(FailWith("CERTIFICATE_STORE_UNAVAILABLE"))
			}
			Presented(capsule.Server, Nobody)
			IdentitiesOf(session, capsule.Host, wide.Fingerprint, lost.Fingerprint)
			Expect(RemoveIdentity(session, capsule.URL("/"), wide.Fingerprint)).To(Have(Fields{"changed": true}))
			capsule.Shows(session, CreateIdentity(session, capsule.URL("/app/")), "/app/b")
		})

	It("An identity whose key does not load is an error, not an anonymous request.",
		ID("store/identities/bad-key"), func() {
			capsule := Gemini.Start()
			identity := IdentityFor(capsule, "/app/", FromNow(Day))
			WriteIdentities(identity)
			WriteFile(identity.File(".key"), "not a key")
			session := StartTarget()
			Expect(capsule.Fetch(session, "/app/a")).To(FailWith("CERTIFICATE_STORE_UNAVAILABLE", "TLS_ERROR"))
			Settle(capsule)
			Expect(capsule.Requests()).To(BeEmpty(), "requests")
			capsule.Reads(session, "/outside")
		})

	It("A new identity is a registry record and two PEM files named by key_id, and outlives the process.",
		ID("store/identities/written"), func() {
			capsule := Gemini.Start()
			created := TryCreateIdentity(StartTarget(), capsule.URL("/app/"))
			record := ReadJSON(RegistryFile).Member(capsule.Address() + "/app/")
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
			stem := IdentityDir + "/" + record.Text("key_id")
			key := ReadFile(stem + ".key")
			Expect(key).To(ContainSubstring("-----BEGIN PRIVATE KEY-----"), "key file")
			pair, err := tls.X509KeyPair([]byte(ReadFile(stem+".crt")), []byte(key))
			Expect(err).NotTo(HaveOccurred())
			Expect(created).To(Have(Fields{"fingerprint": "sha256:" + fake.Fingerprint(pair.Certificate[0])}))
			capsule.Shows(StartTarget(), created.Text("fingerprint"), "/app/a")
		})

	It("Removal takes one record and its files out of the store, and leaves the others as they were.",
		ID("store/identities/removed"), func() {
			capsule := Gemini.Start()
			kept := IdentityFor(capsule, "/a", FromNow(Day))
			removed := IdentityFor(capsule, "/b", FromNow(Day))
			WriteIdentities(kept, removed)
			result := RemoveIdentity(StartTarget(), capsule.URL("/b"), removed.Fingerprint)
			Expect(result).To(Have(Fields{"changed": true}))
			Expect(ReadJSON(RegistryFile)).To(EqualJSON(Fields{capsule.Address() + "/a": kept}))
			Expect(Home().Path(removed.File(".key"))).NotTo(BeAnExistingFile())
			Expect(Home().Path(kept.File(".key"))).To(BeAnExistingFile())
		})

	It("A registry that does not parse is an error, and is never overwritten.",
		ID("store/identities/corrupt"), Section("standard/stores.md#corrupt-stores"), func() {
			const corrupt = "not JSON"
			WriteFile(RegistryFile, corrupt)
			session := StartTarget()
			capsule := Gemini.Start()
			result := session.Call("gemini_client_cert_list")
			Expect(result).NotTo(Reveal(string(Home())))
			Expect(result).To(FailWith("CERTIFICATE_STORE_UNAVAILABLE"))
			Expect(TryCreateIdentity(session, capsule.URL("/"))).To(FailWith("CERTIFICATE_STORE_UNAVAILABLE"))
			Expect(capsule.Fetch(session, "/a")).To(FailWith(storeFault...))
			Expect(ReadFile(RegistryFile)).To(Equal(corrupt), "registry.json")
			Gemini.Works()
		})
})

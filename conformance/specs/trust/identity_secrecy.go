package trust

import (
	"crypto/ecdsa"
	"crypto/x509"
	"io/fs"
	"os"
	"path"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	. "github.com/gophermcp/gopher-mcp/conformance/internal/harness"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/match"
	"github.com/gophermcp/gopher-mcp/conformance/internal/mcpclient"
	. "github.com/gophermcp/gopher-mcp/conformance/specs/kit"
)

// foldersHolding lists the folders of the identity store in which some file holds content.
func foldersHolding(content string) []string {
	GinkgoHelper()
	store := os.DirFS(Home().Path(IdentityDir))
	folders := []string{}
	Expect(fs.WalkDir(store, ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && ReadFile(IdentityDir+"/"+name) == content {
			folders = append(folders, path.Dir(name))
		}
		return err
	})).To(Succeed())
	return folders
}

var _ = Describe("The secrecy of identities", Extended, Source(DocsTrust), func() {
	// keyAfterRemoval removes an identity as the host that options describe, and says where its key is.
	keyAfterRemoval := func(options mcpclient.Options) []string {
		capsule := Gemini.Start()
		identity := IdentityFor(capsule, "/", FromNow(Day))
		WriteIdentities(identity)
		session := Spawn(TargetCommand(nil), options)
		result := RemoveIdentity(session, capsule.URL("/"), identity.Fingerprint)
		Expect(result).To(Have(Fields{"changed": true}))
		capsule.Shows(session, Nobody, "/a")
		return foldersHolding(string(identity.Certificate.KeyPEM()))
	}

	It("A new identity is ECDSA P-256, lasts 50 years, and its name tells nothing.",
		ID("identity/create/certificate"), func() {
			capsule := Gemini.Start()
			var names []string
			for _, scope := range []string{"/a", "/b"} {
				capsule.Shows(Client, CreateIdentity(Client, capsule.URL(scope)), scope)
				certificate, err := x509.ParseCertificate(LastExchange(capsule.Server).ClientCertificate)
				Expect(err).NotTo(HaveOccurred())
				key, isECDSA := certificate.PublicKey.(*ecdsa.PublicKey)
				ExpectThat(isECDSA && key.Params().Name == "P-256", "the key is ECDSA on P-256")
				Expect(certificate.NotAfter.Year()-FromNow(0).Year()).To(BeBetween(49, 51), "years of validity")
				Expect(certificate.Subject.String()).NotTo(ContainSubstring(capsule.Host), "subject")
				names = append(names, certificate.Subject.CommonName)
			}
			Expect(names[1]).NotTo(Equal(names[0]), "name of the second identity")
		})

	It("No identity goes out with a robots probe, not even one for the whole capsule.",
		ID("identity/not-with-probe"), func() {
			session := WithSettings(ObeyingRobots)
			capsule := Gemini.Start()
			capsule.Shows(session, CreateIdentity(session, capsule.URL("/")), "/a")
			Expect(capsule).To(HaveBeenAskedFor("/robots.txt", "/a"))
			Expect(capsule.Exchanges()[0].ClientCertificate).To(BeNil(), "the probe's client certificate")
		})

	It("A page is never served from the cache across the making or the removal of its identity.",
		ID("gemini/cache/identity"), func() {
			capsule := Gemini.Start()
			capsule.Reads(Client, "/a")
			fingerprint := CreateIdentity(Client, capsule.URL("/"))
			Expect(capsule.Reads(Client, "/a")).To(Have(Uncached))
			Expect(capsule.Reads(Client, "/a")).To(Have(Fields{"cached": true}))
			Expect(RemoveIdentity(Client, capsule.URL("/"), fingerprint)).To(Have(Fields{"changed": true}))
			Expect(capsule.Reads(Client, "/a")).To(Have(Uncached))
		})

	It("If the host cannot ask, a removed identity's key moves to the folder named removed.",
		ID("identity/remove/unconfirmed"), func() {
			Expect(keyAfterRemoval(mcpclient.Options{})).To(ConsistOf(HavePrefix("removed")), "folders with the key")
		})

	It("If a person confirms, the key is destroyed.", ID("identity/remove/confirmed"), func() {
		Expect(keyAfterRemoval(mcpclient.Options{Elicit: (&Person{Answer: Confirmed}).Ask})).
			To(BeEmpty(), "folders with the key")
	})
})

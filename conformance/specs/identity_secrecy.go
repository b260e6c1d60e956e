package specs

import (
	"crypto/ecdsa"
	"crypto/x509"
	"io/fs"
	"os"
	"path"

	"github.com/onsi/gomega"

	"github.com/gophermcp/gopher-mcp/conformance/internal/mcpclient"
)

// foldersHolding lists the folders of the identity store in which some file holds content.
func foldersHolding(t *T, content string) []string {
	store, folders := os.DirFS(t.Home().Path(identityDir)), []string{}
	gomega.Expect(fs.WalkDir(store, ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && t.Read(identityDir+"/"+name) == content {
			folders = append(folders, path.Dir(name))
		}
		return err
	})).To(gomega.Succeed())
	return folders
}

func init() {
	extended("identity/create/certificate", docsTrust, "A new identity is ECDSA P-256, lasts 50 years, and its name tells nothing.", func(t *T) {
		capsule := gemini.start(t)
		var names []string
		for _, scope := range []string{"/a", "/b"} {
			capsule.shows(t, t.Session, createIdentity(t.Session, capsule.URL(scope)), scope)
			certificate, err := x509.ParseCertificate(lastExchange(capsule.Server).ClientCertificate)
			gomega.Expect(err).NotTo(gomega.HaveOccurred())
			key, isECDSA := certificate.PublicKey.(*ecdsa.PublicKey)
			observed(t, "key is P-256", isECDSA && key.Params().Name == "P-256", true)
			observed(t, "years of validity", certificate.NotAfter.Year()-fromNow(0).Year(), between(49, 51))
			observed(t, "subject", certificate.Subject.String(), lacking(capsule.Host))
			names = append(names, certificate.Subject.CommonName)
		}
		observed(t, "names differ", names[0] != names[1], true)
	})

	extended("identity/not-with-probe", docsTrust, "No identity goes out with a robots probe, not even one for the whole capsule.", func(t *T) {
		session, capsule := t.With(obeyingRobots), gemini.start(t)
		capsule.shows(t, session, createIdentity(session, capsule.URL("/")), "/a")
		t.Asked(capsule.Server, "/robots.txt", "/a")
		observed(t, "the probe's client certificate", capsule.Exchanges()[0].ClientCertificate, nil)
	})

	extended("gemini/cache/identity", docsTrust, "A page is never served from the cache across the making or the removal of its identity.", func(t *T) {
		capsule := gemini.start(t)
		capsule.reads(t.Session, "/a")
		fingerprint := createIdentity(t.Session, capsule.URL("/"))
		capsule.reads(t.Session, "/a").Has(uncached)
		capsule.reads(t.Session, "/a").Has(Fields{"cached": true})
		removeIdentity(t.Session, capsule.URL("/"), fingerprint).Has(Fields{"changed": true})
		capsule.reads(t.Session, "/a").Has(uncached)
	})

	// keyAfterRemoval removes an identity as the host that options describe, and says where its key is.
	keyAfterRemoval := func(t *T, options mcpclient.Options) []string {
		capsule := gemini.start(t)
		identity := identityFor(capsule, "/", fromNow(day))
		writeIdentities(t, identity)
		session := t.Spawn(t.Cmd(nil), options)
		removeIdentity(session, capsule.URL("/"), identity.Fingerprint).Has(Fields{"changed": true})
		capsule.shows(t, session, nobody, "/a")
		return foldersHolding(t, string(identity.certificate.KeyPEM()))
	}

	extended("identity/remove/unconfirmed", docsTrust, "If the host cannot ask, a removed identity's key moves to the folder named removed.", func(t *T) {
		observed(t, "folders with the key", keyAfterRemoval(t, mcpclient.Options{}), gomega.ConsistOf(gomega.HavePrefix("removed")))
	})

	extended("identity/remove/confirmed", docsTrust, "If a person confirms, the key is destroyed.", func(t *T) {
		observed(t, "folders with the key", keyAfterRemoval(t, mcpclient.Options{Elicit: (&person{answer: confirmed}).ask}), ofLength(0))
	})
}

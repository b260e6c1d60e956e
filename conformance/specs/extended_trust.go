package specs

import (
	"crypto/ecdsa"
	"crypto/x509"
	"io/fs"
	"os"
	"path"
	"strings"

	"github.com/onsi/gomega"

	"github.com/gophermcp/gopher-mcp/conformance/fake"
	"github.com/gophermcp/gopher-mcp/conformance/internal/mcpclient"
)

func init() {
	registerRenewals()
	registerSharedStores()
	registerIdentityCare()
}

// renewWithSameKey makes capsule present a later certificate for the key that it has.
func renewWithSameKey(capsule *site) *fake.Certificate {
	renewed := fake.NewCertificate(fake.Template{Key: capsule.Certificate().Key, NotAfter: fromNow(1000 * day)})
	capsule.Present(renewed)
	return renewed
}

func storedPinOf(t *T, capsule *site) Value {
	return t.ReadJSON(pinsFile).Member(capsule.Address())
}

func registerRenewals() {
	notVerified := OneOf{false, absent}

	extended("store/pins/public-key", docsTrust, "A new pin stores the hash of the key, and a self-signed certificate is not ca_verified.", func(t *T) {
		capsule := gemini.start(t)
		capsule.reads(t.Start(), "/a")
		storedPinOf(t, capsule).Has(Fields{"public_key": capsule.Certificate().KeyFingerprint(), "ca_verified": notVerified})
	})

	extended("gemini/renewal/same-key", docsTrust, "A renewal with the same key is accepted with one notice, and replaces the pin's fingerprint and expiry.", func(t *T) {
		capsule := capsuleWith(t, expiredTemplate())
		capsule.reads(t.Session, "/a")
		renewed := renewWithSameKey(capsule)
		capsule.reads(t.Session, "/b").Has(Fields{"request_info.tofu_warning": words})
		capsule.reads(t.Session, "/c").Has(Fields{"request_info.tofu_warning": nil})
		pinOn(t.Session, capsule).Has(Fields{"fingerprint": renewed.Fingerprint(), "expires": instant(renewed.NotAfter), "expired": false})
	})

	extended("gemini/renewal/impostor", docsTrust, "A renewal by a server that does not hold the key leaves the pin as it was.", func(t *T) {
		capsule := gemini.start(t)
		pinned := capsule.Certificate()
		capsule.reads(t.Session, "/a")
		impostor := *renewWithSameKey(capsule)
		impostor.Key = changeCertificate(capsule).Key
		capsule.Present(&impostor)
		capsule.fetch(t.Session, "/b").Fails("TLS_ERROR")
		pinOn(t.Session, capsule).Has(Fields{"fingerprint": pinned.Fingerprint()})
	})

	extended("gemini/renewal/older-pin", docsSwitching, "A pin without a key allows no renewal until a matching visit has filled it in.", func(t *T) {
		visited, unvisited := gemini.start(t), gemini.start(t)
		writePins(t, pinFor(visited), pinFor(unvisited))
		session := t.Start()
		visited.reads(session, "/a")
		renewWithSameKey(visited)
		renewWithSameKey(unvisited)
		visited.reads(session, "/b")
		unvisited.fetch(session, "/b").Fails("CERTIFICATE_CHANGED")
	})

	extended("trust/update/pin-clears-key", docsTrust, "A manual pin forgets the old key. The next matching visit fills in the new one, and the expiry.", func(t *T) {
		session, capsule := t.Start(), gemini.start(t)
		capsule.reads(session, "/a")
		replacement := fake.NewCertificate(fake.Template{})
		updatePin(session, "pin", capsule.Host, replacement.Fingerprint(), Args{"port": capsule.Port}).Has(Fields{"changed": true})
		storedPinOf(t, capsule).Has(Fields{"public_key": absent, "ca_verified": notVerified, "expires": nil})
		capsule.fetch(session, "/b").Fails("CERTIFICATE_CHANGED")
		capsule.Present(replacement)
		capsule.reads(session, "/b")
		storedPinOf(t, capsule).Has(Fields{"public_key": replacement.KeyFingerprint(), "expires": replacement.NotAfter.Unix()})
	})

	extended("gemini/trust/changed-details", docsTrust, "CERTIFICATE_CHANGED gives the presented fingerprint, whether the pin had expired, and a next step.", func(t *T) {
		for _, template := range []fake.Template{{}, expiredTemplate()} {
			capsule := capsuleWith(t, template)
			capsule.reads(t.Session, "/a")
			changed := changeCertificate(capsule)
			capsule.fetch(t.Session, "/b").Fails("CERTIFICATE_CHANGED").At("error").Has(Fields{
				"presented_fingerprint": matching("^(sha256:)?" + changed.Fingerprint() + "$"), "pin_expired": !template.NotAfter.IsZero(), "next_step": words,
			})
		}
	})

	extended("gemini/trust/changed-gets-no-identity", docsTrust, "A server with a changed certificate never sees the client certificate.", func(t *T) {
		for _, config := range []fake.Config{{}, {TLS12: true}} {
			capsule := gemini.start(t, config)
			capsule.shows(t, t.Session, createIdentity(t.Session, capsule.URL("/")), "/a")
			changeCertificate(capsule)
			capsule.fetch(t.Session, "/b").Fails("CERTIFICATE_CHANGED")
			t.Settle(capsule.Server)
			presented(t, capsule.Server, nobody)
		}
	})

	extended("gemini/trust/notice-after-probe", docsTrust, "The first-use notice reaches the caller once, though the robots probe made the first contact.", func(t *T) {
		session, fetched, read, searched := t.With(obeyingRobots), gemini.start(t), gemini.start(t), gemini.start(t)
		fetched.reads(session, "/a").Has(Fields{"request_info.tofu_warning": words})
		fetched.reads(session, "/b").Has(Fields{"request_info.tofu_warning": nil})
		read.readsPage(session, "/a").Has(Fields{"tofu_warning": words})
		read.readsPage(session, "/b").Has(Fields{"tofu_warning": absent})
		searchSite(session, searched.URL("/")).Has(Fields{"tofu_warning": words})
	})

	extended("gemini/cache/dropped-with-pin", docsTrust, "Changing a pin drops the host's cached pages.", func(t *T) {
		session, capsule := t.Start(), gemini.start(t)
		capsule.reads(session, "/a")
		updatePin(session, "remove", capsule.Host, capsule.Certificate().Fingerprint(), Args{"port": capsule.Port}).Has(Fields{"changed": true})
		capsule.reads(session, "/a").Has(uncached)
		updatePin(session, "pin", capsule.Host, anyFingerprint, Args{"port": capsule.Port}).Has(Fields{"changed": true})
		capsule.fetch(session, "/a").Fails("CERTIFICATE_CHANGED")
	})
}

func registerSharedStores() {
	extended("store/pins/reread", docsTrust, "A running process enforces a pin that another one has made since.", func(t *T) {
		first, second, capsule := t.Start(), t.Start(), gemini.start(t)
		gemini.start(t).reads(second, "/opens-the-store")
		capsule.reads(first, "/a")
		changeCertificate(capsule)
		capsule.fetch(second, "/b", Args{"input": secret}).Fails("CERTIFICATE_CHANGED")
		t.Settle(capsule.Server)
		t.Asked(capsule.Server, "/a")
	})

	extended("store/identities/reread", docsTrust, "A running process follows another one's changes to identities, and its cache does too.", func(t *T) {
		first, second, capsule := t.Start(), t.Start(), gemini.start(t)
		capsule.reads(second, "/a")
		fingerprint := createIdentity(first, capsule.URL("/"))
		capsule.serveText("/a", "Private")
		capsule.fetch(second, "/a").Has(gemini.text("Private"))
		presented(t, capsule.Server, fingerprint)
		removeIdentity(first, capsule.URL("/"), fingerprint).Has(Fields{"changed": true})
		capsule.serveText("/a", "/a")
		capsule.reads(second, "/a")
	})

	extended("store/unknown-members", docsTrust, "Members that the server does not know survive its writes, in both stores.", func(t *T) {
		capsule := gemini.start(t)
		identity := identityFor(capsule, "/old", fromNow(day))
		writePins(t, pinFor(capsule))
		writeIdentities(t, identity)
		for _, file := range []string{pinsFile, registryFile} {
			t.Write(file, strings.Replace(t.Read(file), `"host"`, `"note":{"mine":[1]},"host"`, 1))
		}
		session := t.Start()
		capsule.reads(session, "/a")
		renewWithSameKey(capsule)
		capsule.reads(session, "/b")
		createIdentity(session, capsule.URL("/new"))
		kept := Fields{"note.mine": []int{1}}
		storedPinOf(t, capsule).Has(kept)
		t.ReadJSON(registryFile).Member(capsule.Address() + "/old").Has(kept)
	})
}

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

func registerIdentityCare() {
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

package specs

import (
	"crypto/tls"
	"fmt"
	"os"
	"strings"
	"time"

	"github.com/onsi/gomega"

	"github.com/gophermcp/gopher-mcp/conformance/fake"
)

func init() {
	registerPinStore()
	registerIdentityStore()
	registerStorePlaces()
}

// storeFault is either answer to a fetch that needs a store which cannot be used.
var storeFault = []string{"CERTIFICATE_STORE_UNAVAILABLE", "FETCH_ERROR"}

func exists(t *T, name string) bool {
	_, err := os.Stat(t.Home().Path(name))
	return err == nil
}

func registerPinStore() {
	standard("store/pins/read", docsSwitching, "Pins in an existing tofu.json are enforced, and listed with their times as instants.", func(t *T) {
		same, changed := gemini.start(t), capsuleWith(t, expiredTemplate())
		pinned := changed.Certificate()
		writePins(t, pinFor(same), pinFor(changed))
		changeCertificate(changed)
		session := t.Start()
		same.reads(session, "/a").Has(Fields{"request_info.tofu_warning": nil})
		changed.fetch(session, "/a").Fails("CERTIFICATE_CHANGED")
		pinOn(session, changed).Has(Fields{
			"fingerprint": pinned.Fingerprint(), "first_seen": pinFirstSeen, "last_seen": pinLastSeen, "expires": instant(pinned.NotAfter), "expired": true,
		})
	})

	standard("store/pins/last-seen", pythonServer, "A matching visit moves last_seen and leaves first_seen.", func(t *T) {
		capsule := gemini.start(t)
		writePins(t, pinFor(capsule))
		session := t.Start()
		capsule.reads(session, "/a")
		pinOn(session, capsule).Has(Fields{"first_seen": pinFirstSeen, "last_seen": justNow})
	})

	standard("store/pins/lenient", pythonServer, "A stored fingerprint may have a prefix and capitals, and a record may lack its port or hold more.", func(t *T) {
		capsule := gemini.start(t)
		t.Write(pinsFile, fmt.Sprintf(`{
			%q: {"host":%q, "port":%d, "fingerprint":"SHA256:%s", "first_seen":1, "last_seen":2, "note":"mine"},
			"old.invalid:1965": {"host":"old.invalid", "fingerprint":%q, "first_seen":1, "last_seen":2}}`,
			capsule.Address(), capsule.Host, capsule.Port, strings.ToUpper(capsule.Certificate().Fingerprint()), anyFingerprint))
		session := t.Start()
		capsule.reads(session, "/a").Has(Fields{"request_info.tofu_warning": nil})
		pinsOf(session, "old.invalid", anyFingerprint).Has(Fields{"entries.0.port": 1965, "entries.0.expires": nil})
	})

	standard("store/pins/written", docsSwitching, "A new pin is in tofu.json at once, under host:port, with bare hex and epoch seconds.", func(t *T) {
		capsule := gemini.start(t)
		capsule.reads(t.Start(), "/a")
		now := float64(time.Now().Unix())
		t.ReadJSON(pinsFile).Member(capsule.Address()).Has(Fields{
			"host": capsule.Host, "port": capsule.Port, "fingerprint": capsule.Certificate().Fingerprint(),
			"first_seen": between(now-600, now+1), "last_seen": between(now-600, now+1), "expires": capsule.Certificate().NotAfter.Unix(),
		})
	})

	standard("store/pins/keys", docsSwitching, "A key holds the normalised host, an IPv6 address without brackets, and always the port.", func(t *T) {
		session := t.Start()
		updatePin(session, "pin", "É.Invalid.", anyFingerprint).Has(Fields{"changed": true})
		updatePin(session, "pin", "[::1]", otherFingerprint).Has(Fields{"changed": true})
		store := t.ReadJSON(pinsFile)
		store.Member("xn--9ca.invalid:1965").Has(Fields{"fingerprint": anyFingerprint, "expires": nil})
		store.Member("::1:1965").Has(Fields{"fingerprint": otherFingerprint})
	})

	standard("store/pins/two-processes", pythonServer, "Processes that share tofu.json keep each other's pins, and a removal lasts.", func(t *T) {
		first, second := t.Start(), t.Start()
		a := pinnedHost(first)
		b := pinnedHost(second)
		c := pinnedHost(first)
		updatePin(first, "remove", c, anyFingerprint).Has(Fields{"changed": true})
		t.Start().Call("gemini_trust_list").Has(Fields{"entries.*.host": gomega.ConsistOf(a, b)})
	})

	standard("store/pins/corrupt", docsTrust, "A tofu.json that does not parse stops Gemini, spares Gopher, and is never overwritten.", func(t *T) {
		const corrupt = `{"capsule.invalid:1965": {"host": "caps`
		t.Write(pinsFile, corrupt)
		session, capsule := t.Start(), gemini.start(t)
		capsule.fetch(session, "/a").Hides(string(t.Home())).Fails(storeFault...)
		t.Received(capsule.Server)
		session.Call("gemini_trust_list").Hides(string(t.Home())).Fails("CERTIFICATE_STORE_UNAVAILABLE")
		updatePin(session, "pin", uniqueHost(), anyFingerprint).Fails("CERTIFICATE_STORE_UNAVAILABLE")
		gopher.start(t).reads(session, "/a")
		observed(t, "tofu.json", t.Read(pinsFile), corrupt)
	})

	standard("store/pins/unwritable", pythonServer, "A pin that cannot be saved is CERTIFICATE_STORE_UNAVAILABLE, and is not trusted from memory.", func(t *T) {
		session, capsule := t.Start(Settings{"GEMINI_TOFU_STORAGE_PATH": t.Home().Path("pins/tofu.json")}), gemini.start(t)
		gemini.start(t).reads(session, "/a")
		// A file in the folder's place stops even root, which permissions would not.
		gomega.Expect(os.RemoveAll(t.Home().Path("pins"))).To(gomega.Succeed())
		t.Write("pins", "in the way")
		for range 2 {
			capsule.fetch(session, "/a").Hides(string(t.Home())).Fails("CERTIFICATE_STORE_UNAVAILABLE")
		}
		t.Received(capsule.Server)
	})
}

func registerIdentityStore() {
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

func registerStorePlaces() {
	paths := func(value string) Settings {
		return Settings{"GEMINI_TOFU_STORAGE_PATH": value, "GEMINI_CLIENT_CERTS_STORAGE_PATH": value}
	}
	// storesIn asserts where a new pin and a new identity are written.
	storesIn := func(t *T, session *Session, pins, identities string) {
		host := pinnedHost(session)
		createIdentity(session, "gemini://"+host)
		observed(t, pins, t.Read(pins+"/tofu.json"), containing(host))
		observed(t, identities, t.Read(identities+"/certs/registry.json"), containing(host))
	}

	standard("store/place/xdg", docsConfiguration, "By default the stores are in $XDG_DATA_HOME/gopher-mcp, and ~/.gemini is not created.", func(t *T) {
		storesIn(t, t.Start(paths(unset)), "data/gopher-mcp", "data/gopher-mcp")
		observed(t, "~/.gemini exists", exists(t, ".gemini"), false)
	})

	standard("store/place/blank", docsConfiguration, "A blank path is no path.", func(t *T) {
		storesIn(t, t.Start(paths("")), "data/gopher-mcp", "data/gopher-mcp")
	})

	standard("store/place/legacy", docsSwitching, "A store that exists in ~/.gemini is used in place. Each store is decided by itself.", func(t *T) {
		t.Write(".gemini/tofu.json", "{}")
		storesIn(t, t.Start(paths(unset)), ".gemini", "data/gopher-mcp")
	})

	standard("store/place/configured", docsConfiguration, "A configured path wins over ~/.gemini.", func(t *T) {
		t.Write(".gemini/tofu.json", "{}")
		t.Write(".gemini/certs/registry.json", "{}")
		storesIn(t, t.Start(), "stores", "stores")
	})
}

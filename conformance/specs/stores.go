package specs

import (
	"fmt"
	"os"
	"strings"
	"time"

	"github.com/onsi/gomega"
)

func init() {
	registerPinStore()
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

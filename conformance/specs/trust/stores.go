package trust

import (
	"fmt"
	"os"
	"strings"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	. "github.com/gophermcp/gopher-mcp/conformance/internal/harness"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/match"
	. "github.com/gophermcp/gopher-mcp/conformance/specs/kit"
)

// storeFault is either answer to a fetch that needs a store which cannot be used.
var storeFault = []string{"CERTIFICATE_STORE_UNAVAILABLE", "FETCH_ERROR"}

var _ = Describe("The pin store", Standard, Section("standard/pins.md#the-pin-file"), func() {
	It("Pins in an existing tofu.json are enforced, and listed with their times as instants.",
		ID("store/pins/read"), func() {
			same := Gemini.Start()
			changed := CapsuleWith(expiredTemplate())
			pinned := changed.Certificate()
			WritePins(pinFor(same), pinFor(changed))
			ChangeCertificate(changed)
			session := StartTarget()
			Expect(same.Reads(session, "/a")).To(Have(Fields{"request_info.tofu_warning": nil}))
			Expect(changed.Fetch(session, "/a")).To(FailWith("CERTIFICATE_CHANGED"))
			Expect(PinOn(session, changed)).To(Have(Fields{
				"fingerprint": pinned.Fingerprint(),
				"first_seen":  pinFirstSeen,
				"last_seen":   pinLastSeen,
				"expires":     Instant(pinned.NotAfter),
				"expired":     true,
			}))
		})

	It("A matching visit moves last_seen and leaves first_seen.",
		ID("store/pins/last-seen"), Section("standard/pins.md#checking-a-certificate"), func() {
			capsule := Gemini.Start()
			WritePins(pinFor(capsule))
			session := StartTarget()
			capsule.Reads(session, "/a")
			Expect(PinOn(session, capsule)).To(Have(Fields{"first_seen": pinFirstSeen, "last_seen": JustNow}))
		})

	It("A stored fingerprint may have a prefix and capitals, and a record may lack its port or hold more.",
		ID("store/pins/lenient"), func() {
			capsule := Gemini.Start()
			WriteFile(PinsFile, fmt.Sprintf(`{
			%q: {"host":%q, "port":%d, "fingerprint":"SHA256:%s", "first_seen":1, "last_seen":2, "note":"mine"},
			"old.invalid:1965": {"host":"old.invalid", "fingerprint":%q, "first_seen":1, "last_seen":2}}`,
				capsule.Address(), capsule.Host, capsule.Port,
				strings.ToUpper(capsule.Certificate().Fingerprint()), AnyFingerprint))
			session := StartTarget()
			Expect(capsule.Reads(session, "/a")).To(Have(Fields{"request_info.tofu_warning": nil}))
			list := PinsOf(session, "old.invalid", AnyFingerprint)
			Expect(list).To(Have(Fields{"entries.0.port": 1965, "entries.0.expires": nil}))
		})

	It("A new pin is in tofu.json at once, under host:port, with bare hex and epoch seconds.",
		ID("store/pins/written"), func() {
			capsule := Gemini.Start()
			capsule.Reads(StartTarget(), "/a")
			now := float64(time.Now().Unix())
			record := ReadJSON(PinsFile).Member(capsule.Address())
			Expect(record).To(Have(Fields{
				"host":        capsule.Host,
				"port":        capsule.Port,
				"fingerprint": capsule.Certificate().Fingerprint(),
				"first_seen":  BeBetween(now-600, now+1),
				"last_seen":   BeBetween(now-600, now+1),
				"expires":     capsule.Certificate().NotAfter.Unix(),
			}))
		})

	It("A key holds the normalised host, an IPv6 address without brackets, and always the port.",
		ID("store/pins/keys"), func() {
			session := StartTarget()
			Expect(UpdatePin(session, "pin", "É.Invalid.", AnyFingerprint)).To(Have(Fields{"changed": true}))
			Expect(UpdatePin(session, "pin", "[::1]", OtherFingerprint)).To(Have(Fields{"changed": true}))
			store := ReadJSON(PinsFile)
			Expect(store.Member("xn--9ca.invalid:1965")).To(Have(Fields{"fingerprint": AnyFingerprint, "expires": nil}))
			Expect(store.Member("::1:1965")).To(Have(Fields{"fingerprint": OtherFingerprint}))
		})

	It("Processes that share tofu.json keep each other's pins, and a removal lasts.",
		ID("store/pins/two-processes"), Section("standard/pins.md#sharing-the-pin-file"), func() {
			first := StartTarget()
			second := StartTarget()
			a := PinnedHost(first)
			b := PinnedHost(second)
			c := PinnedHost(first)
			Expect(UpdatePin(first, "remove", c, AnyFingerprint)).To(Have(Fields{"changed": true}))
			Expect(StartTarget().Call("gemini_trust_list")).To(Have(Fields{"entries.*.host": ConsistOf(a, b)}))
		})

	It("A tofu.json that does not parse stops Gemini, spares Gopher, and is never overwritten.",
		ID("store/pins/corrupt"), Section("standard/stores.md#corrupt-stores"), func() {
			const corrupt = `{"capsule.invalid:1965": {"host": "caps`
			WriteFile(PinsFile, corrupt)
			session := StartTarget()
			capsule := Gemini.Start()
			result := capsule.Fetch(session, "/a")
			Expect(result).NotTo(Reveal(string(Home())))
			Expect(result).To(FailWith(storeFault...))
			Settle(capsule)
			Expect(capsule.Requests()).To(BeEmpty(), "requests")
			result = session.Call("gemini_trust_list")
			Expect(result).NotTo(Reveal(string(Home())))
			Expect(result).To(FailWith("CERTIFICATE_STORE_UNAVAILABLE"))
			result = UpdatePin(session, "pin", UniqueHost(), AnyFingerprint)
			Expect(result).To(FailWith("CERTIFICATE_STORE_UNAVAILABLE"))
			Gopher.Start().Reads(session, "/a")
			Expect(ReadFile(PinsFile)).To(Equal(corrupt), "tofu.json")
		})

	It("A pin that cannot be saved is CERTIFICATE_STORE_UNAVAILABLE, and is not trusted from memory.",
		ID("store/pins/unwritable"), func() {
			session := StartTarget(Settings{"GEMINI_TOFU_STORAGE_PATH": Home().Path("pins/tofu.json")})
			capsule := Gemini.Start()
			Gemini.Start().Reads(session, "/a")
			// A file in the folder's place stops even root, which permissions would not.
			Expect(os.RemoveAll(Home().Path("pins"))).To(Succeed())
			WriteFile("pins", "in the way")
			for range 2 {
				result := capsule.Fetch(session, "/a")
				Expect(result).NotTo(Reveal(string(Home())))
				Expect(result).To(FailWith("CERTIFICATE_STORE_UNAVAILABLE"))
			}
			Settle(capsule)
			Expect(capsule.Requests()).To(BeEmpty(), "requests")
		})
})

var _ = Describe("Where the stores are", Standard, Section("standard/stores.md#places"), func() {
	paths := func(value string) Settings {
		return Settings{"GEMINI_TOFU_STORAGE_PATH": value, "GEMINI_CLIENT_CERTS_STORAGE_PATH": value}
	}

	// storesIn asserts where a new pin and a new identity are written.
	storesIn := func(session *Session, pins, identities string) {
		host := PinnedHost(session)
		CreateIdentity(session, "gemini://"+host)
		Expect(ReadFile(pins+"/tofu.json")).To(ContainSubstring(host), pins)
		Expect(ReadFile(identities+"/certs/registry.json")).To(ContainSubstring(host), identities)
	}

	It("By default the stores are in $XDG_DATA_HOME/gopher-mcp, and ~/.gemini is not created.",
		ID("store/place/xdg"), func() {
			storesIn(StartTarget(paths(Unset)), "data/gopher-mcp", "data/gopher-mcp")
			Expect(Home().Path(".gemini")).NotTo(BeAnExistingFile())
		})

	It("A blank path is no path.", ID("store/place/blank"), func() {
		storesIn(StartTarget(paths("")), "data/gopher-mcp", "data/gopher-mcp")
	})

	It("A store that exists in ~/.gemini is used in place. Each store is decided by itself.",
		ID("store/place/legacy"), func() {
			WriteFile(".gemini/tofu.json", "{}")
			storesIn(StartTarget(paths(Unset)), ".gemini", "data/gopher-mcp")
		})

	It("A configured path wins over ~/.gemini.", ID("store/place/configured"), func() {
		WriteFile(".gemini/tofu.json", "{}")
		WriteFile(".gemini/certs/registry.json", "{}")
		storesIn(StartTarget(), "stores", "stores")
	})
})

package specs

import (
	"regexp"
	"strings"

	"github.com/gophermcp/gopher-mcp/conformance/fake"
)

// Two well-formed fingerprints of no certificate.
var (
	anyFingerprint   = strings.Repeat("ab", 32)
	otherFingerprint = strings.Repeat("cd", 32)
)

func updatePin(session *Session, action, host, fingerprint string, more ...Args) Result {
	return session.Call("gemini_trust_update", append(more, Args{"action": action, "host": host, "fingerprint": fingerprint})...)
}

// pinsOf asserts the fingerprints that are pinned for host.
func pinsOf(session *Session, host string, fingerprints ...string) Value {
	return session.Call("gemini_trust_list", Args{"host": host}).Has(Fields{"entries.*.fingerprint": append([]string{}, fingerprints...)})
}

// pinnedHost is a new host with anyFingerprint pinned.
func pinnedHost(session *Session) string {
	host := uniqueHost()
	updatePin(session, "pin", host, anyFingerprint).Has(Fields{"changed": true})
	return host
}

func init() {
	standard("trust/list/fields", dataModels, "A fetch pins the SHA-256 of the whole certificate, with its times in UTC.", func(t *T) {
		capsule := gemini.start(t)
		capsule.reads(t.Session, "/a")
		pinOn(t.Session, capsule).Has(Fields{
			"host": capsule.Host, "port": capsule.Port, "fingerprint": capsule.Certificate().Fingerprint(),
			"first_seen": justNow, "last_seen": justNow, "expires": instant(capsule.Certificate().NotAfter), "expired": false,
		})
	})

	standard("trust/list/empty", dataModels, "A new store lists nothing, and a host that was not given is echoed as null.", func(t *T) {
		t.Start().Call("gemini_trust_list", Args{"host": nil}).Has(Fields{
			"kind": "trust_list", "entries": exactly(`[]`), "request_info.host": nil, "request_info.timestamp": justNow, "request_info.url": absent,
		})
	})

	standard("trust/list/order", pythonServer, "Pins are listed by host, and then by port as a number.", func(t *T) {
		certificate := fake.NewCertificate(fake.Template{})
		writePins(t, pinOf("b.invalid", 1965, certificate), pinOf("a.invalid", 10000, certificate), pinOf("a.invalid", 1965, certificate))
		t.Start().Call("gemini_trust_list").Has(Fields{
			"entries.*.host": []string{"a.invalid", "a.invalid", "b.invalid"}, "entries.*.port": []int{1965, 10000, 1965},
		})
	})

	standard("trust/list/filter", pythonServer, "The host filter ignores case and a final dot, covers every port, and is echoed as typed.", func(t *T) {
		host, other := pinnedHost(t.Session), pinnedHost(t.Session)
		updatePin(t.Session, "pin", host, otherFingerprint, Args{"port": 1966})
		typed := strings.ToUpper(host) + "."
		pinsOf(t.Session, typed, anyFingerprint, otherFingerprint).Has(Fields{"request_info.host": typed})
		pinsOf(t.Session, "sub."+other)
	})

	standard("trust/list/unicode-host", pythonServer, "The Unicode and the ASCII spelling of a host are one host.", func(t *T) {
		parent := uniqueHost()
		updatePin(t.Session, "pin", "é."+parent, anyFingerprint)
		pinsOf(t.Session, "xn--9ca."+parent, anyFingerprint)
		updatePin(t.Session, "remove", "xn--9ca."+parent, anyFingerprint).Has(Fields{"changed": true})
	})

	standard("trust/list/bad-host", pythonServer, "A host that cannot be encoded is INVALID_REQUEST in both list tools.", func(t *T) {
		for _, tool := range []string{"gemini_trust_list", "gemini_client_cert_list"} {
			t.Call(tool, Args{"host": "é\ufffd.invalid"}).Fails("INVALID_REQUEST")
			t.Call(tool, Args{"host": uniqueHost()}).Has(Fields{"entries": exactly(`[]`)})
		}
	})

	standard("trust/update/pin", dataModels, "pin records a fingerprint for port 1965, with no expiry, and echoes the host as typed.", func(t *T) {
		host := strings.ToUpper(uniqueHost())
		updatePin(t.Session, "pin", host, anyFingerprint).Has(Fields{
			"kind": "trust_update", "action": "pin", "host": host, "port": 1965, "changed": true, "message": words,
			"request_info.host": host, "request_info.port": 1965, "request_info.timestamp": justNow,
		})
		pinsOf(t.Session, host, anyFingerprint).At("entries.0").Has(Fields{"port": 1965, "expires": nil, "expired": false})
	})

	standard("trust/update/pin-in-advance", pythonServer, "pin contacts nobody, and holds the first contact to its fingerprint.", func(t *T) {
		capsule := gemini.start(t)
		updatePin(t.Session, "pin", capsule.Host, anyFingerprint, Args{"port": capsule.Port}).Has(Fields{"port": capsule.Port})
		t.Untouched(capsule.Server)
		capsule.fetch(t.Session, "/a").Fails("CERTIFICATE_CHANGED")
	})

	standard("trust/update/pin-replaces", pythonServer, "pin replaces the old fingerprint, keeps first_seen, and makes the new certificate work.", func(t *T) {
		capsule := gemini.start(t)
		writePins(t, pinFor(capsule))
		session, fingerprint := t.Start(), changeCertificate(capsule).Fingerprint()
		updatePin(session, "pin", capsule.Host, fingerprint, Args{"port": capsule.Port})
		pinOn(session, capsule).Has(Fields{"fingerprint": fingerprint, "first_seen": pinFirstSeen, "last_seen": justNow, "expires": nil})
		capsule.reads(session, "/a")
	})

	standard("trust/update/remove", dataModels, "After remove, the next certificate is trusted as a first one.", func(t *T) {
		capsule := gemini.start(t)
		old := capsule.reads(t.Session, "/a").Text("request_info.cert_fingerprint")
		changeCertificate(capsule)
		updatePin(t.Session, "remove", capsule.Host, old, Args{"port": capsule.Port}).Has(Fields{
			"kind": "trust_update", "action": "remove", "host": capsule.Host, "port": capsule.Port, "changed": true,
		})
		pinOn(t.Session, capsule).Has(Fields{"": absent})
		capsule.reads(t.Session, "/b").Has(Fields{"request_info.tofu_warning": words})
	})

	standard("trust/update/remove-nothing", dataModels, "Removing a pin that is not there succeeds with changed false, and spares other ports.", func(t *T) {
		host := pinnedHost(t.Session)
		updatePin(t.Session, "remove", host, anyFingerprint, Args{"port": 1966}).Has(Fields{"kind": "trust_update", "changed": false})
		pinsOf(t.Session, host, anyFingerprint)
	})

	standard("trust/update/mismatch", pythonServer, "Removal with another fingerprint is FINGERPRINT_MISMATCH, and does not reveal the right one.", func(t *T) {
		host := pinnedHost(t.Session)
		updatePin(t.Session, "remove", host, otherFingerprint).Hides(anyFingerprint).Fails("FINGERPRINT_MISMATCH")
		pinsOf(t.Session, host, anyFingerprint)
	})

	standard("trust/update/fingerprint-spelling", pythonServer, "A fingerprint may have a sha256: prefix, colons, capitals and spaces around it.", func(t *T) {
		host := uniqueHost()
		spelled := " SHA256:" + strings.Join(regexp.MustCompile("..").FindAllString(strings.ToUpper(anyFingerprint), -1), ":") + " "
		updatePin(t.Session, "pin", host, spelled)
		pinsOf(t.Session, host, anyFingerprint)
	})

	for _, bad := range []struct {
		id, what string
		args     []Args
	}{
		{"bad-fingerprint", "A fingerprint that is not 64 hex digits", []Args{{"fingerprint": anyFingerprint[:62]}, {"fingerprint": strings.Repeat("zz", 32)}}},
		{"bad-port", "A port outside 1 to 65535", []Args{{"port": 0}, {"port": 70000}}},
		{"blank-host", "A blank host", []Args{{"host": "  "}}},
	} {
		standard("trust/update/"+bad.id, pythonServer, bad.what+" is INVALID_REQUEST.", func(t *T) {
			host := uniqueHost()
			for _, args := range bad.args {
				t.Call("gemini_trust_update", Args{"action": "pin", "host": host, "fingerprint": anyFingerprint}, args).Fails("INVALID_REQUEST")
			}
			pinsOf(t.Session, host)
		})
	}

	standard("trust/update/bad-action", mcpSpec+", Tools", "An action that does not exist is refused.", func(t *T) {
		host := pinnedHost(t.Session)
		t.Rejects("gemini_trust_update", Args{"action": "clear", "host": host, "fingerprint": anyFingerprint})
		t.Rejects("gemini_client_cert_update", Args{"action": "clear", "url": "gemini://" + host + "/"})
		pinsOf(t.Session, host, anyFingerprint)
	})
}

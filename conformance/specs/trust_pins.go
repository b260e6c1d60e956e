package specs

import (
	"time"

	"github.com/gophermcp/gopher-mcp/conformance/fake"
)

// capsuleWith starts a capsule with a certificate made from template.
func capsuleWith(t *T, template fake.Template) *site {
	return gemini.start(t, fake.Config{Certificate: fake.NewCertificate(template)})
}

func expiredTemplate() fake.Template {
	return fake.Template{NotBefore: fromNow(-30 * day), NotAfter: fromNow(-day)}
}

// pinOn is the trust list's entry for capsule, or an absent value. Earlier specs have
// pinned hundreds of ports, so it reads on when a target divides the list into pages.
func pinOn(session *Session, capsule *site) Value {
	for offset, page := 0, (Args{}); ; page = from(offset) {
		list := session.Call("gemini_trust_list", Args{"host": capsule.Host}, page).Has(Fields{"kind": "trust_list"})
		for _, entry := range list.List("entries") {
			if entry.Is(Fields{"port": capsule.Port}) {
				return entry
			}
		}
		if !list.Is(Fields{"next_offset": between(float64(offset+1), 1e4)}) {
			return list.Member("the entry for " + capsule.Address())
		}
		offset = list.Int("next_offset")
	}
}

// changeCertificate makes capsule present a certificate with a new key.
func changeCertificate(capsule *site) *fake.Certificate {
	certificate := fake.NewCertificate(fake.Template{})
	capsule.Present(certificate)
	return certificate
}

func init() {
	const tofu = geminiSpec + ", TLS server certificates"
	rejectingExpired := gemini.setting("TOFU_REJECT_EXPIRED", true)

	core("gemini/trust/first-use", tofu, "The first certificate is accepted with a notice, and the same one again without.", func(t *T) {
		capsule := gemini.start(t)
		capsule.reads(t.Session, "/a").Has(Fields{"request_info.tofu_warning": words})
		capsule.reads(t.Session, "/b").Has(Fields{"request_info.tofu_warning": nil})
	})

	core("gemini/trust/changed", tofu, "A certificate with another key is CERTIFICATE_CHANGED, and gets no request.", func(t *T) {
		capsule := gemini.start(t)
		capsule.reads(t.Session, "/a")
		changeCertificate(capsule)
		capsule.fetch(t.Session, "/b", Args{"input": secret}).Hides(secret).Fails("CERTIFICATE_CHANGED")
		t.Settle(capsule.Server)
		t.Asked(capsule.Server, "/a")
	})

	standard("gemini/trust/pin-survives-change", tofu, "A refused certificate does not replace the pin, however often it is shown.", func(t *T) {
		capsule := gemini.start(t)
		pinned := capsule.Certificate()
		capsule.reads(t.Session, "/a")
		changeCertificate(capsule)
		for range 2 {
			capsule.fetch(t.Session, "/b", refresh).Hides(pinned.Fingerprint()).Fails("CERTIFICATE_CHANGED")
		}
		capsule.Present(pinned)
		capsule.reads(t.Session, "/b")
	})

	standard("gemini/trust/same-key", tofu, "A renewal with the same key is either refused, or accepted with a notice.", func(t *T) {
		capsule := gemini.start(t)
		capsule.reads(t.Session, "/a")
		capsule.Present(fake.NewCertificate(fake.Template{Key: capsule.Certificate().Key}))
		if result := capsule.fetch(t.Session, "/b"); !result.Is(Fields{"kind": "success", "request_info.tofu_warning": words}) {
			result.Fails("CERTIFICATE_CHANGED")
		}
	})

	standard("gemini/trust/changed-after-expiry", pythonServer, "A new key is CERTIFICATE_CHANGED even when the pinned certificate has expired.", func(t *T) {
		capsule := capsuleWith(t, expiredTemplate())
		capsule.reads(t.Session, "/a")
		changeCertificate(capsule)
		capsule.fetch(t.Session, "/b").Fails("CERTIFICATE_CHANGED")
	})

	standard("gemini/trust/per-port", tofu, "Each port of a host has its own pin.", func(t *T) {
		first, second := gemini.start(t), gemini.start(t)
		first.reads(t.Session, "/a")
		second.reads(t.Session, "/a")
		first.Present(second.Certificate())
		first.fetch(t.Session, "/b").Fails("CERTIFICATE_CHANGED")
	})

	standard("gemini/trust/host-spelling", pythonServer, "Another spelling of the host meets the same pin.", func(t *T) {
		capsule := gemini.start(t)
		t.Gemini(capsule.URLAt("localhost", "/a")).Has(gemini.text("/a"))
		changeCertificate(capsule)
		for _, host := range []string{"LOCALHOST", "ｌｏｃａｌｈｏｓｔ"} {
			t.Gemini(capsule.URLAt(host, "/b")).Fails("CERTIFICATE_CHANGED")
		}
	})

	standard("gemini/trust/impostor", tofu, "A server that shows a certificate without holding its key is TLS_ERROR, and is not pinned.", func(t *T) {
		impostor := *fake.NewCertificate(fake.Template{})
		impostor.Key = fake.NewCertificate(fake.Template{}).Key
		capsule := gemini.start(t, fake.Config{Certificate: &impostor})
		capsule.fetch(t.Session, "/a").Fails("TLS_ERROR")
		changeCertificate(capsule)
		capsule.reads(t.Session, "/b")
	})

	standard("gemini/trust/clock-skew", pythonServer, "A new certificate may start up to 300 seconds ahead.", func(t *T) {
		capsuleWith(t, fake.Template{NotBefore: fromNow(4 * time.Minute)}).reads(t.Session, "/a").Has(Fields{"request_info.tofu_warning": words})
	})

	standard("gemini/trust/not-yet-valid", pythonServer, "One that starts later is CERTIFICATE_NOT_YET_VALID, gets no request and is not pinned.", func(t *T) {
		capsule := capsuleWith(t, fake.Template{NotBefore: fromNow(time.Hour)})
		capsule.fetch(t.Session, "/a").Fails("CERTIFICATE_NOT_YET_VALID")
		t.Received(capsule.Server)
		changeCertificate(capsule)
		capsule.reads(t.Session, "/a")
	})

	standard("gemini/trust/expired", pythonServer, "An expired certificate is pinned and used, with a warning each time.", func(t *T) {
		capsule := capsuleWith(t, expiredTemplate())
		capsule.reads(t.Session, "/a").Has(Fields{"request_info.tofu_warning": words})
		capsule.reads(t.Session, "/b").Has(Fields{"request_info.tofu_warning": words})
	})

	standard("gemini/trust/reject-expired", docsConfiguration, "With GEMINI_TOFU_REJECT_EXPIRED it is CERTIFICATE_EXPIRED, gets no request and is not pinned.", func(t *T) {
		session, capsule := t.With(rejectingExpired), capsuleWith(t, expiredTemplate())
		capsule.fetch(session, "/a").Fails("CERTIFICATE_EXPIRED")
		t.Received(capsule.Server)
		changeCertificate(capsule)
		capsule.reads(session, "/a")
	})

	standard("gemini/trust/reject-expired-pin", docsConfiguration, "That setting also refuses a pinned certificate once it has expired.", func(t *T) {
		expired, valid := capsuleWith(t, expiredTemplate()), gemini.start(t)
		writePins(t, pinFor(expired), pinFor(valid))
		session := t.Start(rejectingExpired)
		expired.fetch(session, "/a").Fails("CERTIFICATE_EXPIRED")
		t.Received(expired.Server)
		valid.reads(session, "/a")
	})

	standard("gemini/trust/robots-probe", pythonServer, "The robots probe is held to the pin, and the refusal keeps its code.", func(t *T) {
		capsule := gemini.start(t)
		writePins(t, pinFor(capsule))
		changeCertificate(capsule)
		capsule.fetch(t.Start(obeyingRobots), "/a").Fails("CERTIFICATE_CHANGED")
		t.Received(capsule.Server)
		gemini.works(t)
	})

	standard("gemini/trust/disabled", docsConfiguration, "With GEMINI_TOFU_ENABLED=false any certificate is accepted, and the trust tools say TOFU_DISABLED.", func(t *T) {
		session, capsule := t.With(gemini.setting("TOFU_ENABLED", false)), gemini.start(t)
		capsule.reads(session, "/a")
		changeCertificate(capsule)
		capsule.reads(session, "/b")
		session.Call("gemini_trust_list").Fails("TOFU_DISABLED")
		updatePin(session, "pin", uniqueHost(), anyFingerprint).Fails("TOFU_DISABLED")
	})
}

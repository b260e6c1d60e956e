package specs

import "github.com/gophermcp/gopher-mcp/conformance/fake"

// renewWithSameKey makes capsule present a later certificate for the key that it has.
func renewWithSameKey(capsule *site) *fake.Certificate {
	renewed := fake.NewCertificate(fake.Template{Key: capsule.Certificate().Key, NotAfter: fromNow(1000 * day)})
	capsule.Present(renewed)
	return renewed
}

func storedPinOf(t *T, capsule *site) Value {
	return t.ReadJSON(pinsFile).Member(capsule.Address())
}

func init() {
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

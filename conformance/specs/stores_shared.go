package specs

import "strings"

func init() {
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

package specs

import (
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	. "github.com/gophermcp/gopher-mcp/conformance/internal/harness"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/match"
)

var _ = Describe("Stores that processes share", extended, Source(docsTrust), func() {
	It("A running process enforces a pin that another one has made since.", ID("store/pins/reread"), func() {
		first := StartTarget()
		second := StartTarget()
		capsule := gemini.start()
		gemini.start().reads(second, "/opens-the-store")
		capsule.reads(first, "/a")
		changeCertificate(capsule)
		Expect(capsule.fetch(second, "/b", Args{"input": secret})).To(FailWith("CERTIFICATE_CHANGED"))
		Settle(capsule)
		Expect(capsule).To(HaveBeenAskedFor("/a"))
	})

	It("A running process follows another one's changes to identities, and its cache does too.",
		ID("store/identities/reread"), func() {
			first := StartTarget()
			second := StartTarget()
			capsule := gemini.start()
			capsule.reads(second, "/a")
			fingerprint := createIdentity(first, capsule.URL("/"))
			capsule.serveText("/a", "Private")
			Expect(capsule.fetch(second, "/a")).To(Have(gemini.text("Private")))
			presented(capsule.Server, fingerprint)
			Expect(removeIdentity(first, capsule.URL("/"), fingerprint)).To(Have(Fields{"changed": true}))
			capsule.serveText("/a", "/a")
			capsule.reads(second, "/a")
		})

	It("Members that the server does not know survive its writes, in both stores.",
		ID("store/unknown-members"), func() {
			capsule := gemini.start()
			identity := identityFor(capsule, "/old", fromNow(day))
			writePins(pinFor(capsule))
			writeIdentities(identity)
			for _, file := range []string{pinsFile, registryFile} {
				WriteFile(file, strings.Replace(ReadFile(file), `"host"`, `"note":{"mine":[1]},"host"`, 1))
			}
			session := StartTarget()
			capsule.reads(session, "/a")
			renewWithSameKey(capsule)
			capsule.reads(session, "/b")
			createIdentity(session, capsule.URL("/new"))
			kept := Fields{"note.mine": []int{1}}
			Expect(storedPinOf(capsule)).To(Have(kept))
			Expect(ReadJSON(registryFile).Member(capsule.Address() + "/old")).To(Have(kept))
		})
})

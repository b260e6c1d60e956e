package trust

import (
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	. "github.com/gophermcp/gopher-mcp/conformance/internal/harness"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/match"
	. "github.com/gophermcp/gopher-mcp/conformance/specs/kit"
)

var _ = Describe("Stores that processes share", Extended, Source(DocsTrust), func() {
	It("A running process enforces a pin that another one has made since.", ID("store/pins/reread"), func() {
		first := StartTarget()
		second := StartTarget()
		capsule := Gemini.Start()
		Gemini.Start().Reads(second, "/opens-the-store")
		capsule.Reads(first, "/a")
		ChangeCertificate(capsule)
		Expect(capsule.Fetch(second, "/b", Args{"input": Secret})).To(FailWith("CERTIFICATE_CHANGED"))
		Settle(capsule)
		Expect(capsule).To(HaveBeenAskedFor("/a"))
	})

	It("A running process follows another one's changes to identities, and its cache does too.",
		ID("store/identities/reread"), func() {
			first := StartTarget()
			second := StartTarget()
			capsule := Gemini.Start()
			capsule.Reads(second, "/a")
			fingerprint := CreateIdentity(first, capsule.URL("/"))
			capsule.ServeText("/a", "Private")
			Expect(capsule.Fetch(second, "/a")).To(Have(Gemini.Text("Private")))
			Presented(capsule.Server, fingerprint)
			Expect(RemoveIdentity(first, capsule.URL("/"), fingerprint)).To(Have(Fields{"changed": true}))
			capsule.ServeText("/a", "/a")
			capsule.Reads(second, "/a")
		})

	It("Members that the server does not know survive its writes, in both stores.",
		ID("store/unknown-members"), func() {
			capsule := Gemini.Start()
			identity := IdentityFor(capsule, "/old", FromNow(Day))
			WritePins(pinFor(capsule))
			WriteIdentities(identity)
			for _, file := range []string{PinsFile, RegistryFile} {
				WriteFile(file, strings.Replace(ReadFile(file), `"host"`, `"note":{"mine":[1]},"host"`, 1))
			}
			session := StartTarget()
			capsule.Reads(session, "/a")
			renewWithSameKey(capsule)
			capsule.Reads(session, "/b")
			CreateIdentity(session, capsule.URL("/new"))
			kept := Fields{"note.mine": []int{1}}
			Expect(storedPinOf(capsule)).To(Have(kept))
			Expect(ReadJSON(RegistryFile).Member(capsule.Address() + "/old")).To(Have(kept))
		})
})

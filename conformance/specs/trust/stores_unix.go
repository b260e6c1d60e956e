//go:build unix

package trust

import (
	"os"

	"github.com/gofrs/flock"
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	. "github.com/gophermcp/gopher-mcp/conformance/internal/harness"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/match"
	. "github.com/gophermcp/gopher-mcp/conformance/specs/kit"
)

// The contract has neither file modes nor a lock on Windows.
var _ = Describe("The stores on Unix", Standard, Section("standard/stores.md#places"), func() {
	It("The stores and the keys can be read only by their owner.", ID("store/private"), func() {
		session := StartTarget()
		host := PinnedHost(session)
		CreateIdentity(session, "gemini://"+host)
		key := IdentityDir + "/" + ReadJSON(RegistryFile).Member(host+":1965/").Text("key_id") + ".key"
		for _, name := range []string{PinsFile, IdentityDir, RegistryFile, key} {
			info, err := os.Stat(Home().Path(name))
			Expect(err).NotTo(HaveOccurred())
			Expect(info.Mode().Perm().String()).To(MatchRegexp(`------$`), "mode of "+name)
		}
	})

	It("While another process holds tofu.json.lock, a new pin fails after a bounded wait, and other requests go on.",
		ID("store/pins/locked"), Section("standard/pins.md#sharing-the-pin-file"), func() {
			WriteFile(PinsFile, "{}")
			session := StartTarget()
			capsule := Gemini.Start()
			hole := Gopher.Start()
			lock := flock.New(Home().Path(PinsFile + ".lock"))
			Expect(lock.Lock()).To(Succeed())
			defer lock.Close()
			Together(
				func() { Expect(capsule.Fetch(session, "/a")).To(FailWith("CERTIFICATE_STORE_UNAVAILABLE")) },
				func() { hole.Reads(session, "/a") },
			)
			Expect(ReadFile(PinsFile)).To(Equal("{}"), "tofu.json")
			Expect(lock.Unlock()).To(Succeed())
			capsule.Reads(session, "/a")
		})
})

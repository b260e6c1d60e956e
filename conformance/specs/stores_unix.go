//go:build unix

package specs

import (
	"os"

	"github.com/gofrs/flock"
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	. "github.com/gophermcp/gopher-mcp/conformance/internal/harness"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/match"
)

// The contract has neither file modes nor a lock on Windows.
var _ = Describe("The stores on Unix", standard, Section("standard/stores.md#places"), func() {
	It("The stores and the keys can be read only by their owner.", ID("store/private"), func() {
		session := StartTarget()
		host := pinnedHost(session)
		createIdentity(session, "gemini://"+host)
		key := identityDir + "/" + ReadJSON(registryFile).Member(host+":1965/").Text("key_id") + ".key"
		for _, name := range []string{pinsFile, identityDir, registryFile, key} {
			info, err := os.Stat(Home().Path(name))
			Expect(err).NotTo(HaveOccurred())
			Expect(info.Mode().Perm().String()).To(MatchRegexp(`------$`), "mode of "+name)
		}
	})

	It("While another process holds tofu.json.lock, a new pin fails after a bounded wait, and other requests go on.",
		ID("store/pins/locked"), Section("standard/pins.md#sharing-the-pin-file"), func() {
			WriteFile(pinsFile, "{}")
			session := StartTarget()
			capsule := gemini.start()
			hole := gopher.start()
			lock := flock.New(Home().Path(pinsFile + ".lock"))
			Expect(lock.Lock()).To(Succeed())
			defer lock.Close()
			Together(
				func() { Expect(capsule.fetch(session, "/a")).To(FailWith("CERTIFICATE_STORE_UNAVAILABLE")) },
				func() { hole.reads(session, "/a") },
			)
			Expect(ReadFile(pinsFile)).To(Equal("{}"), "tofu.json")
			Expect(lock.Unlock()).To(Succeed())
			capsule.reads(session, "/a")
		})
})

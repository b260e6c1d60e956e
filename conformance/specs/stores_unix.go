//go:build unix

package specs

import (
	"os"

	"github.com/gofrs/flock"
	"github.com/onsi/gomega"
)

// The contract has neither file modes nor a lock on Windows.
func init() {
	standard("store/private", docsSecurity, "The stores and the keys can be read only by their owner.", func(t *T) {
		session := t.Start()
		host := pinnedHost(session)
		createIdentity(session, "gemini://"+host)
		key := identityDir + "/" + t.ReadJSON(registryFile).Member(host+":1965/").Text("key_id") + ".key"
		for _, name := range []string{pinsFile, identityDir, registryFile, key} {
			info, err := os.Stat(t.Home().Path(name))
			gomega.Expect(err).NotTo(gomega.HaveOccurred())
			observed(t, "mode of "+name, info.Mode().Perm().String(), matching(`------$`))
		}
	})

	standard("store/pins/locked", pythonServer, "While another process holds tofu.json.lock, a new pin fails after a bounded wait, and other requests go on.", func(t *T) {
		t.Write(pinsFile, "{}")
		session, capsule, hole := t.Start(), gemini.start(t), gopher.start(t)
		lock := flock.New(t.Home().Path(pinsFile + ".lock"))
		gomega.Expect(lock.Lock()).To(gomega.Succeed())
		defer lock.Close()
		t.Together(
			func() { capsule.fetch(session, "/a").Fails("CERTIFICATE_STORE_UNAVAILABLE") },
			func() { hole.reads(session, "/a") },
		)
		observed(t, "tofu.json", t.Read(pinsFile), "{}")
		gomega.Expect(lock.Unlock()).To(gomega.Succeed())
		capsule.reads(session, "/a")
	})
}

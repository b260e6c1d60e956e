package identity

import (
	"os"
	"path/filepath"
	"testing"

	. "github.com/onsi/gomega"

	"github.com/gophermcp/gopher-mcp/impl/internal/assert"
)

func TestAKeyThatCannotBeRetiredIsReportedAndGoesWithTheNextChange(t *testing.T) {
	g := NewWithT(t)
	folder := t.TempDir()
	store := Open(folder)
	entry := add(t, store, "/app/")
	removed := filepath.Join(folder, RemovedFolder)
	g.Expect(os.WriteFile(removed, nil, 0o600)).To(Succeed())

	keyRemains := assert.Must(store.Remove(t.Context(), entry, Retire))
	g.Expect(keyRemains).To(BeTrue(), "the key is reported to remain")
	g.Expect(store.For(at("/app/"))).To(BeNil())

	g.Expect(os.Remove(removed)).To(Succeed())
	add(t, store, "/other/")
	g.Expect(store.path(entry.stem, keySuffix)).NotTo(BeAnExistingFile())
	g.Expect(filepath.Join(removed, entry.stem+keySuffix)).To(BeARegularFile())
}

func TestAnIdentityThatCannotBeMarkedIsNotRemoved(t *testing.T) {
	g := NewWithT(t)
	store := Open(t.TempDir())
	entry := add(t, store, "/app/")
	g.Expect(os.MkdirAll(filepath.Join(store.path(entry.stem, string(Destroy)), "in the way"), 0o700)).To(Succeed())

	_, err := store.Remove(t.Context(), entry, Destroy)
	g.Expect(err).To(MatchError(ContainSubstring("cannot be written")))
	g.Expect(store.For(at("/app/"))).To(HaveField("Entry", entry))
}

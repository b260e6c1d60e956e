package identity

import (
	"os"
	"path/filepath"
	"testing"

	. "github.com/onsi/gomega"

	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/impl/internal/assert"
	"github.com/gophermcp/gopher-mcp/impl/internal/fault"
	"github.com/gophermcp/gopher-mcp/impl/internal/store/pin"
	"github.com/gophermcp/gopher-mcp/impl/internal/uri"
)

func at(path string) Scope {
	return Scope{Endpoint: uri.Endpoint{Host: "example.org", Port: uri.Gemini.DefaultPort}, Path: path}
}

func add(t *testing.T, store *Store, path string) Entry {
	return assert.Must(store.Add(t.Context(), at(path), assert.Must(Generate())))
}

func TestCovers(t *testing.T) {
	for _, c := range []struct {
		scope, path string
		want        bool
	}{
		{"/app", "/app", true},
		{"/app", "/app/x", true},
		{"/app", "/app_admin", false},
		{"/app/", "/app", false},
		{"/app/", "/app/..%2Fadmin", false},
		{"/café", "/caf%C3%A9/x", true},
		{"/a^b", "/a%5Eb/x", true},
	} {
		if got := at(c.scope).Covers(at(c.path)); got != c.want {
			t.Errorf("%s covers %s is %t", c.scope, c.path, got)
		}
	}
}

func TestTheNarrowestIdentityIsSentOrNone(t *testing.T) {
	g := NewWithT(t)
	store := Open(t.TempDir())
	narrow := add(t, store, "/app/")
	wide := add(t, store, "/")
	g.Expect(store.For(at("/app/x"))).To(HaveField("Entry", narrow))
	g.Expect(store.For(at("/x"))).To(HaveField("Entry", wide))

	g.Expect(os.Remove(store.path(narrow.stem, keySuffix))).To(Succeed())
	g.Expect(store.For(at("/app/x"))).To(BeNil())
}

func TestAnIdentityIsReplacedOnlyOnceItIsBroken(t *testing.T) {
	g := NewWithT(t)
	store := Open(t.TempDir())
	first := add(t, store, "/app/")
	_, err := store.Add(t.Context(), at("/app/x"), assert.Must(Generate()))
	g.Expect(fault.Has(err, model.CodeCertificateExists)).To(BeTrue(), "%v", err)

	g.Expect(os.Remove(store.path(first.stem, certificateSuffix))).To(Succeed())
	second := add(t, store, "/app/")
	g.Expect(store.List("")).To(ConsistOf(second))
	g.Expect(filepath.Join(store.folder, RemovedFolder, first.stem+keySuffix)).To(BeARegularFile())
}

func TestRemovalDestroysOrRetiresTheKey(t *testing.T) {
	g := NewWithT(t)
	store := Open(t.TempDir())
	destroyed := add(t, store, "/a")
	retired := add(t, store, "/b")
	g.Expect(store.Remove(t.Context(), destroyed, Destroy)).To(BeFalse())
	g.Expect(store.Remove(t.Context(), retired, Retire)).To(BeFalse())
	g.Expect(store.List("")).To(BeEmpty())
	g.Expect(os.ReadDir(filepath.Join(store.folder, RemovedFolder))).To(ConsistOf(
		HaveField("Name()", retired.stem+keySuffix),
		HaveField("Name()", retired.stem+certificateSuffix),
	))

	successor := add(t, store, "/a")
	_, err := store.Remove(t.Context(), destroyed, Destroy)
	g.Expect(fault.Has(err, model.CodeFingerprintMismatch)).To(BeTrue(), "%v", err)
	g.Expect(store.For(at("/a"))).To(HaveField("Entry", successor))
}

func TestTheNextChangeFinishesWhatACrashLeft(t *testing.T) {
	g := NewWithT(t)
	store := Open(t.TempDir())
	listed := add(t, store, "/a")
	g.Expect(store.mark(listed.stem, Destroy)).To(Succeed())
	g.Expect(store.createFiles("unlisted", nil, nil)).To(Succeed())
	g.Expect(os.WriteFile(store.path("unmarked", keySuffix), nil, 0o600)).To(Succeed())

	add(t, store, "/b")
	g.Expect(store.For(at("/a"))).To(HaveField("Entry", listed))
	g.Expect(store.path("unmarked", keySuffix)).To(BeARegularFile())
	g.Expect(filepath.Glob(store.path("unlisted", ".*"))).To(BeEmpty())
	g.Expect(filepath.Glob(store.path("*", string(Destroy)))).To(BeEmpty())
}

func TestARecordCannotNameAFileOutsideTheStore(t *testing.T) {
	for _, name := range []string{"../id", "/etc/id", "a/id", ""} {
		NewWithT(t).Expect(stemOf(model.Identity{Subject: "CN=" + name})).To(Equal("unknown"))
	}
}

// The first release's identity command wrote testdata/certs.
func TestAReleasedStoreOpensWhole(t *testing.T) {
	g := NewWithT(t)
	folder := t.TempDir()
	g.Expect(os.CopyFS(folder, os.DirFS("testdata/certs"))).To(Succeed())
	store := Open(folder)
	entries := assert.Must(store.List("example.org"))
	g.Expect(entries).To(HaveLen(2))

	escaped := at("/a%5Eb/caf%C3%A9/x")
	escaped.Port = 1966
	for i, target := range []Scope{at("/app/x"), escaped} {
		found := assert.Must(store.For(target))
		g.Expect(found).To(HaveField("Entry", entries[i]))
		g.Expect(pin.FingerprintOf(found.Certificate.Leaf.Raw)).To(Equal(found.Fingerprint))
		g.Expect(found.Expired()).To(BeFalse())
	}

	g.Expect(store.Remove(t.Context(), add(t, store, "/new"), Destroy)).To(BeFalse())
	released := assert.Must(os.ReadFile("testdata/certs/registry.json"))
	g.Expect(os.ReadFile(filepath.Join(folder, "registry.json"))).To(Equal(released))
}

package robustness

import (
	"os"
	"sync"
	"testing"
	"time"

	"github.com/gofrs/flock"
	. "github.com/onsi/gomega"

	"github.com/gophermcp/gopher-mcp/conformance/fake"
	"github.com/gophermcp/gopher-mcp/conformance/internal/mcpclient"
)

// An obstacle keeps the server from writing the file at path, until lift is called.
type obstacle func(t *testing.T, s server, path string) (lift func())

// refusesWrites checks that under an obstacle each change fails clearly and leaves the
// store as it was, and that the same process works again afterwards.
func refusesWrites(t *testing.T, obstruct obstacle) {
	forAll(t, bothStores, func(t *testing.T, store store) {
		g, home := NewWithT(t), newHome(t)
		s, path := start(t, home), home.Path(store.file)
		s.succeeds(store.add("kept.invalid"))
		changes := []mcpclient.Params{store.add("new.invalid"), store.remove("old.invalid", s.succeeds(store.add("old.invalid")))}

		lift := obstruct(t, s, path)
		before := read(t, path)
		var calls sync.WaitGroup
		for _, change := range changes {
			calls.Go(func() {
				if s.fails(change, unavailable).Error.NextStep == "" {
					t.Errorf("%+v has no next step", change.Arguments)
				}
			})
		}
		calls.Wait()
		g.Expect(read(t, path)).To(Equal(before))

		lift()
		g.Expect(store.litter(t, home)).To(BeEmpty())
		expectUsableKeys(t, home, store)
		for _, change := range changes {
			s.succeeds(change)
		}
		g.Expect(store.hosts(t, home)).To(ConsistOf("kept.invalid", "new.invalid"))
	})
}

// refusesFirstContact checks that no request goes to a server whose pin cannot be saved.
func refusesFirstContact(t *testing.T, obstruct obstacle) {
	forAll(t, routesWhere(route.usesTLS), func(t *testing.T, r route) {
		home, site := newHome(t), r.site(t, promptly)
		s := start(t, home)
		s.succeeds(pins.add("kept.invalid"))
		lift := obstruct(t, s, home.Path(pins.file))
		s.fails(r.to(site, "refused"), unavailable)
		lift()
		s.succeeds(r.to(site, "allowed"))
		NewWithT(t).Expect(site.Paths()).To(Equal([]string{"/allowed/"}))
	})
}

func survives(t *testing.T, obstruct obstacle) {
	var checks sync.WaitGroup
	checks.Go(func() { refusesWrites(t, obstruct) })
	checks.Go(func() { refusesFirstContact(t, obstruct) })
	checks.Wait()
}

func readOnly(t *testing.T, _ server, path string) func() {
	g := NewWithT(t)
	g.Expect(os.Chmod(path, 0o400)).To(Succeed())
	return func() { g.Expect(os.Chmod(path, 0o600)).To(Succeed()) }
}

func locked(t *testing.T, _ server, path string) func() {
	g, lock := NewWithT(t), flock.New(path+".lock")
	g.Expect(lock.Lock()).To(Succeed())
	t.Cleanup(func() { lock.Close() })
	return func() { g.Expect(lock.Unlock()).To(Succeed()) }
}

func replacedWith(content string) obstacle {
	return func(t *testing.T, _ server, path string) func() {
		original := read(t, path)
		write(t, path, content)
		return func() {
			NewWithT(t).Expect(read(t, path)).To(Equal(content))
			write(t, path, original)
		}
	}
}

func TestAReadOnlyStoreIsKept(t *testing.T) {
	survives(t, readOnly)
}

func TestALockedStoreFailsAfterABoundedWait(t *testing.T) {
	t.Parallel()
	survives(t, locked)
}

func TestAStoreCorruptedWhileRunningIsKept(t *testing.T) {
	survives(t, replacedWith(`{"kept.invalid:1965": {"host": "ke`))
	for _, content := range []string{"", "null", "[]", `{"kept.invalid:1965": 7}`, "{}{}"} {
		t.Run(content, func(t *testing.T) { refusesWrites(t, replacedWith(content)) })
	}
}

func TestWaitingForALockBlocksNothingElse(t *testing.T) {
	forAll(t, bothStores, func(t *testing.T, store store) {
		home := newHome(t)
		s := start(t, home)
		var others []mcpclient.Params
		for _, r := range routesOf("smolnet_read", fake.Gemini, fake.Gophers, fake.Gopher) {
			site := r.site(t, promptly)
			s.succeeds(r.to(site, "pinned"))
			others = append(others, r.to(site, "again"))
		}
		s.succeeds(store.add("kept.invalid"))

		unlock := locked(t, s, home.Path(store.file))
		var waiting sync.WaitGroup
		// This succeeds only if the calls below end, and unlock, before its wait does.
		waiting.Go(func() { s.succeeds(store.add("new.invalid")) })
		time.Sleep(200 * time.Millisecond)
		for _, params := range append(others, pins.list, identities.list) {
			s.succeeds(params)
		}
		unlock()
		waiting.Wait()
	})
}

package robustness

import (
	"crypto/tls"
	"path"
	"slices"
	"sync"
	"testing"
	"time"

	. "github.com/onsi/gomega"

	"github.com/gophermcp/gopher-mcp/conformance/fake"
	"github.com/gophermcp/gopher-mcp/conformance/internal/target"
)

// A ledger is what a server has acknowledged of one store. A change without an answer may have gone either way.
type ledger struct {
	store
	present, removed []string
}

// churn adds hosts and removes all but every fourth, until count are done or the server stops answering.
func (l *ledger) churn(s server, group string, count int) {
	for i := range count {
		host := hostName(group, i)
		answer, err := s.try(s.t.Context(), l.add(host))
		kept := i%4 == 1
		if err == nil && answer.whole() && !kept {
			answer, err = s.try(s.t.Context(), l.remove(host, answer))
		}
		switch {
		case err != nil:
			return
		case !answer.whole():
			s.t.Errorf("changing %s: %s", host, answer.text)
		case kept:
			l.present = append(l.present, host)
		default:
			l.removed = append(l.removed, host)
		}
	}
}

func (l *ledger) expectHonoured(t *testing.T, home target.Home) {
	t.Helper()
	stored := l.hosts(t, home)
	for _, host := range l.present {
		if !slices.Contains(stored, host) {
			t.Fatalf("%s: %s was lost", l, host)
		}
	}
	for _, host := range l.removed {
		if slices.Contains(stored, host) {
			t.Fatalf("%s: %s was brought back", l, host)
		}
	}
}

// expectUsableKeys checks the key pair of every record that names one.
func expectUsableKeys(t *testing.T, home target.Home, s store) {
	t.Helper()
	g := NewWithT(t)
	for _, record := range s.records(t, home) {
		if record.KeyID != "" {
			stem := home.Path(path.Join(target.IdentityDir, record.KeyID))
			pair, err := tls.LoadX509KeyPair(stem+".crt", stem+".key")
			g.Expect(err).NotTo(HaveOccurred(), record.Host)
			g.Expect("sha256:" + fake.Fingerprint(pair.Certificate[0])).To(Equal(record.Fingerprint))
		}
	}
}

func TestTwoHundredKillsLoseNothingAndLeaveNoLitter(t *testing.T) {
	t.Parallel()
	const kills = 200
	g, home := NewWithT(t), newHome(t)
	ledgers := []*ledger{{store: pins}, {store: identities}}
	interrupted := 0
	for round := 0; ; round++ {
		s, group := start(t, home), hostName("round", round)
		began := time.Now()
		for _, l := range ledgers {
			s.succeeds(l.remove(group, s.succeeds(l.add(group))))
			g.Expect(l.litter(t, home)).To(BeEmpty(), "%s after %d kills", l, round)
		}
		if round == kills {
			break
		}
		// The kills sweep over the time that these writes took, whatever the machine's speed.
		lifetime := time.Since(began) * time.Duration(round%20) / 20

		var writers sync.WaitGroup
		for _, l := range ledgers {
			writers.Go(func() { l.churn(s, group, 1000) })
		}
		time.Sleep(lifetime)
		s.Abort()
		writers.Wait()
		for _, l := range ledgers {
			l.expectHonoured(t, home)
			if len(l.litter(t, home)) > 0 {
				interrupted++
			}
		}
	}
	expectUsableKeys(t, home, identities)
	for _, l := range ledgers {
		t.Logf("%s: %d kept and %d removed", l, len(l.present), len(l.removed))
		g.Expect(l.present).NotTo(BeEmpty())
	}
	t.Logf("%d writes were caught half done", interrupted)
	g.Expect(interrupted).NotTo(BeZero())
}

func TestTwoProcessesLoseNothingAndBringNothingBack(t *testing.T) {
	forAll(t, bothStores, func(t *testing.T, store store) {
		g, home := NewWithT(t), newHome(t)
		servers, ledgers := []server{start(t, home), start(t, home)}, []*ledger{{store: store}, {store: store}}
		var writers sync.WaitGroup
		for i, s := range servers {
			writers.Go(func() { ledgers[i].churn(s, hostName("process", i), 40) })
		}
		writers.Wait()
		g.Expect(store.hosts(t, home)).To(And(HaveLen(20), ConsistOf(slices.Concat(ledgers[0].present, ledgers[1].present))))
		g.Expect(store.litter(t, home)).To(BeEmpty())
		expectUsableKeys(t, home, store)
	})
}

func TestASecondProcessRefusesAChangedCertificate(t *testing.T) {
	forAll(t, routesWhere(route.usesTLS), func(t *testing.T, r route) {
		home, site := newHome(t), r.site(t, promptly)
		first, second := start(t, home), start(t, home)
		second.succeeds(pins.add("opens-the-store.invalid"))
		first.succeeds(r.to(site, "first"))
		site.Present(fake.NewCertificate(fake.Template{}))
		second.fails(r.to(site, "second"), "CERTIFICATE_CHANGED")
		site.Close()
		NewWithT(t).Expect(site.Paths()).To(Equal([]string{"/first/"}))
	})
}

func TestAVisitDoesNotBringBackARemovedPin(t *testing.T) {
	r, home := route{"gemini_fetch", fake.Gemini}, newHome(t)
	visitor, remover, site := start(t, home), start(t, home), r.site(t, promptly)
	added := visitor.succeeds(pins.add("old.invalid"))
	visitor.succeeds(r.to(site, "a"))
	remover.succeeds(pins.remove("old.invalid", added))
	visitor.succeeds(r.to(site, "b"))
	visitor.Close()
	NewWithT(t).Expect(pins.hosts(t, home)).To(ConsistOf(site.Host))
}

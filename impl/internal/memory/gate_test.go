package memory

import (
	"context"
	"math/rand/v2"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/gophermcp/gopher-mcp/impl/internal/memory/lru"
)

const megabyte = 1 << 20

// reserved returns a pass of that size, or nil if it would have to wait.
func reserved(t *testing.T, gate *Gate, bytes int) *Pass {
	ctx, stop := context.WithTimeout(t.Context(), time.Second)
	defer stop()
	pass := gate.NewPass()
	if pass.Reserve(ctx, bytes) != nil {
		pass.Release()
		return nil
	}
	return pass
}

func TestHowManyPassAtOnce(t *testing.T) {
	const tries = 100
	for bytes, want := range map[int]int{
		128 << 10: tries, 128<<10 + 1: 48, megabyte: 48, megabyte + 1: 6, 4 * megabyte: 6, 4*megabyte + 1: 1,
	} {
		synctest.Test(t, func(t *testing.T) {
			gate := New(64 * megabyte).Work
			passed := 0
			for range tries {
				if reserved(t, gate, bytes) != nil {
					passed++
				}
			}
			if passed != want {
				t.Errorf("%d passes of %d bytes get through, want %d", passed, bytes, want)
			}
		})
	}
}

func TestOnlyTheHolderOfAWantedPlaceIsInTheWay(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		gate := New(64 * megabyte).Arrival
		large, huge := reserved(t, gate, 2*megabyte), reserved(t, gate, 16*megabyte)
		if huge.IsInTheWay() {
			t.Error("a pass is in the way of nobody")
		}
		next := make(chan *Pass)
		go func() { next <- reserved(t, gate, 16*megabyte) }()
		synctest.Wait()
		if large.IsInTheWay() || !huge.IsInTheWay() {
			t.Errorf("the large one is in the way: %t; the huge one: %t", large.IsInTheWay(), huge.IsInTheWay())
		}
		huge.Release()
		if <-next == nil {
			t.Error("the next did not get the place")
		}
	})
}

func TestPassesThatGrowSideBySideAllFinishWithinTheBound(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const jobs, steps, largestStep = 40, 16, 2 * megabyte
		const bound = steps*largestStep + 5*4*megabyte + (jobs-6)*megabyte
		ledger := New(64 * megabyte)
		var running sync.WaitGroup
		for job := range uint64(jobs) {
			running.Go(func() {
				random := rand.New(rand.NewPCG(1, job))
				pass := ledger.Work.NewPass()
				defer pass.Release()
				for range steps {
					if err := pass.Reserve(t.Context(), random.IntN(largestStep)); err != nil {
						t.Error(err)
					}
					ledger.mu.Lock()
					if ledger.reserved > bound {
						t.Errorf("%d bytes are reserved", ledger.reserved)
					}
					ledger.mu.Unlock()
					time.Sleep(time.Duration(random.IntN(100)))
				}
			})
		}
		running.Wait()
		if ledger.reserved != 0 {
			t.Errorf("%d bytes are still reserved", ledger.reserved)
		}
	})
}

func TestAReleasedPassTakesNothingMore(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		gate := New(64 * megabyte).Work
		pass := reserved(t, gate, 16*megabyte)
		pass.Release()
		pass.Release()
		if err := pass.Reserve(t.Context(), 16*megabyte); err != nil || reserved(t, gate, 16*megabyte) == nil {
			t.Errorf("got %v, or the place is still taken", err)
		}
	})
}

func TestTheCacheGivesWayButKeepsItsNewestEntry(t *testing.T) {
	ledger := New(64 * megabyte)
	cache := lru.New[string, bool](ledger.Replies, 10)
	cache.Put("old", true, 20*megabyte)
	cache.Put("new", true, 20*megabyte)
	pass := reserved(t, ledger.Work, workBytes+64*megabyte)
	_, hasOld := cache.Get("old")
	_, hasNew := cache.Get("new")
	if hasOld || !hasNew {
		t.Errorf("the old entry is kept: %t; the new one: %t", hasOld, hasNew)
	}
	pass.Release()
	cache.Put("later", true, 40*megabyte)
	if _, ok := cache.Get("new"); !ok {
		t.Error("the cache did not get its room back")
	}
}

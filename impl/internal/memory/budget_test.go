package memory

import (
	"context"
	"errors"
	"math/rand/v2"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/gophermcp/gopher-mcp/impl/internal/memory/lru"
)

const megabyte = 1 << 20

func TestLargeWorkWaitsAndSmallWorkPasses(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		budget := New(64 * megabyte)
		first, releaseFirst := budget.Lease(t.Context())
		if err := Reserve(first, 64*megabyte); err != nil {
			t.Fatal(err)
		}
		other, releaseOther := budget.Lease(t.Context())
		defer releaseOther()
		impatient, stop := context.WithTimeout(other, time.Second)
		defer stop()
		if err := Reserve(impatient, smallLease); err != nil {
			t.Fatalf("a small lease gives %v", err)
		}
		if err := Reserve(impatient, 1); !errors.Is(err, context.DeadlineExceeded) {
			t.Fatalf("a second large lease gives %v", err)
		}
		time.AfterFunc(time.Second, releaseFirst)
		if err := Reserve(other, 64*megabyte); err != nil {
			t.Errorf("after the first has ended, it gives %v", err)
		}
	})
}

func TestAllWorkFinishesWithinTheBound(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const jobs, steps, largestStep = 40, 16, 4 * megabyte
		budget := New(64 * megabyte)
		var running sync.WaitGroup
		for job := range uint64(jobs) {
			running.Go(func() {
				random := rand.New(rand.NewPCG(1, job))
				ctx, release := budget.Lease(t.Context())
				defer release()
				for range steps {
					if err := Reserve(ctx, random.IntN(largestStep)); err != nil {
						t.Error(err)
					}
					budget.mu.Lock()
					if budget.leased > sharedBytes+steps*largestStep+jobs*smallLease {
						t.Errorf("%d bytes are leased", budget.leased)
					}
					budget.mu.Unlock()
					time.Sleep(time.Duration(random.IntN(100)))
				}
			})
		}
		running.Wait()
		if budget.leased != 0 || budget.overdrawn != nil {
			t.Errorf("%d bytes are still leased", budget.leased)
		}
	})
}

func TestTheCacheGivesWayButKeepsItsNewestEntry(t *testing.T) {
	budget := New(64 * megabyte)
	cache := lru.New[string, bool](budget.Replies, 10)
	cache.Put("old", true, 20*megabyte)
	cache.Put("new", true, 20*megabyte)
	ctx, release := budget.Lease(t.Context())
	if err := Reserve(ctx, workBytes+64*megabyte); err != nil {
		t.Fatal(err)
	}
	_, hasOld := cache.Get("old")
	_, hasNew := cache.Get("new")
	if hasOld || !hasNew {
		t.Errorf("the old entry is kept: %t; the new one: %t", hasOld, hasNew)
	}
	release()
	cache.Put("later", true, 40*megabyte)
	if _, ok := cache.Get("new"); !ok {
		t.Error("the cache did not get its room back")
	}
}

func TestWorkWithoutALeaseLeavesNothingBehind(t *testing.T) {
	budget := New(64 * megabyte)
	ctx, release := budget.Lease(t.Context())
	outliving := WithoutLease(ctx)
	release()
	if err := Reserve(outliving, 64*megabyte); err != nil || budget.leased != 0 {
		t.Errorf("got %v, and %d bytes are leased", err, budget.leased)
	}
}

func TestWorkOnAWholeReplyGoesBeforeDownloads(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		budget := New(64 * megabyte)
		first, releaseFirst := budget.Lease(t.Context())
		if err := Reserve(first, 64*megabyte); err != nil || IsInTheWay(first) {
			t.Fatalf("alone, it gives %v, or is in the way", err)
		}
		const downloads = 20
		order := make(chan stage, downloads+1)
		run := func(at stage) {
			ctx, release := budget.Lease(t.Context())
			defer release()
			_ = reserve(ctx, 64*megabyte, at)
			order <- at
		}
		for range downloads {
			go run(downloading)
		}
		synctest.Wait()
		go run(working)
		synctest.Wait()
		if !IsInTheWay(first) {
			t.Error("the first is not in the way of those that wait")
		}
		releaseFirst()
		synctest.Wait()
		if len(order) != downloads+1 || <-order != working {
			t.Error("a download went first, or did not finish")
		}
	})
}

package pace

import (
	"context"
	"fmt"
	"testing"
	"testing/synctest"
	"time"

	"github.com/gophermcp/gopher-mcp/generated/settings"
)

// occupy runs a request that receives bytesPerSecond for half a minute, and starts again when it has to give way.
func occupy(ctx context.Context, p *Pacer, host string, bytesPerSecond int) {
	for gaveWay := false; ctx.Err() == nil; gaveWay = true {
		attempt, giveWay := context.WithTimeout(ctx, 30*time.Second)
		permit, err := p.Connect(ctx, Ticket{Host: host, GiveWay: giveWay, GaveWay: gaveWay})
		if err == nil {
			for sleep(attempt, time.Second) == nil {
				permit.Received(bytesPerSecond)
			}
			permit.Release()
		}
		giveWay()
	}
}

func TestHowLongACallWaitsBehindOthers(t *testing.T) {
	for _, c := range []struct {
		name                   string
		calls, requests, hosts int
		bytesPerSecond         int
		least, most            time.Duration
	}{
		{"one call to four hosts that drip", 1, 50, 4, 1, 0, greedyAfter},
		{"one call to fifty hosts that are only slow", 1, 50, 50, 8 << 10, 0, greedyAfter},
		{"sixteen calls to hosts that drip", 16, 1, 16, 1, greedyAfter, StalledAfter},
		{"sixteen downloads that progress", 16, 1, 16, 8 << 10, 29 * time.Second, 30 * time.Second},
	} {
		synctest.Test(t, func(t *testing.T) {
			p := New(settings.Defaults().Gopher.FetchSettings)
			others, stop := context.WithCancel(t.Context())
			defer stop()
			for call := range c.calls {
				ctx := NewCall(others)
				for request := range c.requests {
					go occupy(ctx, p, fmt.Sprint((call+request)%c.hosts), c.bytesPerSecond)
				}
			}
			time.Sleep(reclaimEvery)

			started := time.Now()
			permit, err := p.Connect(NewCall(t.Context()), Ticket{Host: "healthy", GiveWay: func() {}})
			if err != nil {
				t.Fatalf("behind %s: %v", c.name, err)
			}
			permit.Release()
			if waited := time.Since(started); waited < c.least || waited > c.most {
				t.Errorf("behind %s it waits %v", c.name, waited)
			}
		})
	}
}

func TestRequestsThatCannotGiveWayLeaveSomeConnectionsFree(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := New(settings.Defaults().Gopher.FetchSettings)
		for host := range 16 {
			go func() { _, _ = p.Connect(t.Context(), Ticket{Host: fmt.Sprint(host)}) }()
		}
		synctest.Wait()
		started := time.Now()
		_, err := p.Connect(NewCall(t.Context()), Ticket{Host: "healthy", GiveWay: func() {}})
		if err != nil || time.Since(started) > 0 {
			t.Errorf("got %v after %v", err, time.Since(started))
		}
	})
}

func TestAHostsNextConnectionGoesToTheCallThatHasNone(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := New(settings.Defaults().Gopher.FetchSettings)
		batch := NewCall(t.Context())
		for range 4 * maxHostConnections {
			go func() {
				permit, _ := p.Connect(batch, Ticket{Host: "h"})
				time.Sleep(time.Second)
				permit.Release()
			}()
		}
		synctest.Wait()
		started := time.Now()
		permit, _ := p.Connect(NewCall(t.Context()), Ticket{Host: "h"})
		permit.Release()
		if waited := time.Since(started); waited != time.Second {
			t.Errorf("it waits %v", waited)
		}
		time.Sleep(time.Minute)
	})
}

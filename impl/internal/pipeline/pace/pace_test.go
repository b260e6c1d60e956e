package pace

import (
	"context"
	"testing"
	"testing/synctest"
	"time"

	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/generated/settings"
	"github.com/gophermcp/gopher-mcp/impl/internal/fault"
)

// These run on synctest's clock, so minutes of waiting take no time and every figure is exact.

// admit takes a turn and a connection, as a request does.
func admit(ctx context.Context, p *Pacer, host string) (release func(), err error) {
	req := Request{Host: host}
	if err := p.AwaitTurn(ctx, req); err != nil {
		return nil, err
	}
	permit, err := p.Connect(ctx, req)
	return permit.Release, err
}

func TestBurstThenRateThenRefusal(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p, start := New(settings.Defaults().Gopher.FetchSettings), time.Now()
		const callers, burst, perMinute = 70, 5, 60
		waits := make(chan time.Duration, callers)
		for range callers {
			go func() {
				release, err := admit(t.Context(), p, "h")
				if fault.Has(err, model.CodeSlowDown) {
					waits <- -1
					return
				}
				release()
				waits <- time.Since(start)
			}()
		}
		count := map[time.Duration]int{}
		for range callers {
			count[<-waits]++
		}
		if count[0] != burst || count[time.Second] != 1 || count[time.Minute] != 1 || count[-1] != callers-burst-perMinute {
			t.Errorf("the waits are %v", count)
		}
	})
}

func TestPausesDoubleAndEnd(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := New(settings.Defaults().Gemini.FetchSettings)
		pause := func() time.Duration {
			release, err := admit(t.Context(), p, "h")
			if err != nil {
				t.Fatal(err)
			}
			defer release()
			return p.Pause("h", 0)
		}
		for _, want := range []time.Duration{2, 4, 8, 16, 32} {
			if got := pause(); got != want*time.Second {
				t.Fatalf("the pause is %v, want %d s", got, want)
			}
		}
		if _, err := admit(t.Context(), p, "h"); !fault.Has(err, model.CodeSlowDown) || *fault.From(err).RetryAfterSeconds != 32 {
			t.Fatalf("a pause longer than the timeout gives %v", err)
		}
		if left := time.Until(p.PausedUntil("h")); left != 32*time.Second {
			t.Errorf("the pause has %v left", left)
		}
		time.Sleep(32 * time.Second)
		if until := p.PausedUntil("h"); !until.IsZero() {
			t.Errorf("a pause that is over lasts until %v", until)
		}
		p.ResetPause("h")
		if got := pause(); got != firstPause {
			t.Errorf("after a good reply the pause is %v", got)
		}
	})
}

func TestIdleHostsAreForgotten(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := New(settings.Defaults().Gopher.FetchSettings)
		for i := range 5000 {
			release, _ := admit(t.Context(), p, time.Duration(i).String())
			release()
			time.Sleep(time.Second)
		}
		if len(p.hosts) > 512 {
			t.Errorf("%d hosts are remembered", len(p.hosts))
		}
	})
}

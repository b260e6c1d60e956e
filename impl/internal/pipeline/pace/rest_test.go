package pace

import (
	"testing"
	"testing/synctest"
	"time"

	"github.com/gophermcp/gopher-mcp/generated/settings"
)

func TestAHostIsRestedOnceItHasItsBurstAgain(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := New(settings.Defaults().Gopher.FetchSettings)
		for range 3 {
			if err := p.AwaitTurn(t.Context(), Request{Host: "h"}); err != nil {
				t.Fatal(err)
			}
		}
		for _, want := range []time.Duration{3 * time.Second, 2 * time.Second, time.Second, 0, 0} {
			if got := p.UntilRested("h"); got != want {
				t.Errorf("the wait is %v, want %v", got, want)
			}
			time.Sleep(time.Second)
		}
	})
}

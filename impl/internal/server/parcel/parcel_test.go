package parcel

import (
	"bytes"
	"context"
	"encoding/json"
	"testing"
	"testing/synctest"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

func claim(t *testing.T, ticket mcp.Result) string {
	t.Helper()
	message, err := json.Marshal(ticket)
	if err != nil {
		t.Fatal(err)
	}
	var written []byte
	_ = Claim(message, func(parts ...[]byte) error {
		written = bytes.Join(parts, nil)
		return nil
	})
	return string(written)
}

func ticketFor(ctx context.Context, members string) mcp.Result {
	p := New()
	p.Members = append(p.Members, members...)
	return p.Ticket(ctx)
}

func TestResultTakesItsTicketsPlaceOnce(t *testing.T) {
	ticketFor(t.Context(), `"other":true`)
	ticket := ticketFor(t.Context(), `"a":1,"b":2`)
	ticket.SetMeta(map[string]any{"note": `"parcel":"x"`})

	const want = `{"_meta":{"note":"\"parcel\":\"x\""},"a":1,"b":2}`
	if got := claim(t, ticket); got != want {
		t.Errorf("got %s", got)
	}
	if claim(t, ticket) == want {
		t.Error("the result is still held")
	}
}

func TestUnclaimedResultOutlivesItsCallOnlyBriefly(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const want = `{"a":1}`
		call, end := context.WithCancel(t.Context())
		prompt := ticketFor(call, `"a":1`)
		late := ticketFor(call, `"a":1`)

		time.Sleep(time.Hour) // a client that is slow to read
		end()
		time.Sleep(keptAfterCall / 2)
		if got := claim(t, prompt); got != want {
			t.Errorf("got %s", got)
		}
		time.Sleep(keptAfterCall)
		if claim(t, late) == want {
			t.Error("the result is still held")
		}
	})
}

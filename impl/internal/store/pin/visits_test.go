package pin

import (
	"encoding/json"
	"os"
	"testing"
	"testing/synctest"
	"time"

	. "github.com/onsi/gomega"

	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/impl/internal/assert"
	"github.com/gophermcp/gopher-mcp/impl/internal/uri"
)

func lastSeenIn(path string, host uri.Endpoint) time.Time {
	var pins model.PinFile
	err := json.Unmarshal(assert.Must(os.ReadFile(path)), &pins)
	return time.Unix(int64(assert.Must(pins, err)[host.String()].LastSeen), 0)
}

func TestAVisitReachesTheFileWithinAMinuteOrAtExit(t *testing.T) {
	for name, wait := range map[string]func(*Store){
		"a minute": func(*Store) { time.Sleep(time.Minute) },
		"exit":     (*Store).Flush,
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				g := NewWithT(t)
				path := newPath(t)
				store := Open(path, false)
				chain := chainOf(newKey(), -day, day)
				other := uri.Endpoint{Host: "example.net", Port: uri.Gemini.DefaultPort}
				pinned := time.Now()
				assert.Must(store.Accept(t.Context(), capsule, chain))
				assert.Must(store.Accept(t.Context(), other, chain))

				time.Sleep(time.Hour)
				visited := time.Now()
				assert.Must(store.Accept(t.Context(), capsule, chain))
				g.Expect(lastSeenIn(path, capsule)).To(BeTemporally("==", pinned), "the visit waited for the disk")

				wait(store)
				synctest.Wait()
				g.Expect(lastSeenIn(path, capsule)).To(BeTemporally("==", visited))
				g.Expect(lastSeenIn(path, other)).To(BeTemporally("==", pinned))
			})
		})
	}
}

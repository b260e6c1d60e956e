package follow

import (
	"testing"
	"time"

	"github.com/gophermcp/gopher-mcp/impl/internal/pipeline"
)

func TestALogIsAsOldAsItsOldestCachedPage(t *testing.T) {
	var o Outcome
	for _, page := range []struct {
		received int64
		cached   bool
	}{{30, true}, {20, true}, {40, true}, {10, false}} {
		var f fetched
		f.Response.Reply = &pipeline.Reply{Received: time.Unix(page.received, 0)}
		f.Response.Cached = page.cached
		o.noteFetch(f)
	}
	if o.CachedAt.Unix() != 20 {
		t.Errorf("got %v", o.CachedAt.Unix())
	}
}

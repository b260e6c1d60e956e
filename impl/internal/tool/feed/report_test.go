package feed

import (
	"testing"

	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/impl/internal/follow"
)

func TestBeyondTheLastOffsetUntilLeadsOn(t *testing.T) {
	for _, test := range []struct {
		offset, limit, total int
		nextOffset           int
		nextStep             string
	}{
		{19_998, 1, 20_001, 19_999, ""},
		{19_999, 30, 20_001, 0, useUntil},
		{19_999, 30, 20_000, 0, ""},
	} {
		r := report{Feed: new(model.Feed), wanted: follow.Selection{Offset: test.offset, Limit: test.limit}}
		err := r.fill(t.Context(), follow.List{Entries: make([]follow.Entry, 1), Total: test.total})
		if err != nil || r.NextOffset != test.nextOffset || r.NextStep != test.nextStep {
			t.Errorf("%+v gives %+v and %v", test, r.Feed, err)
		}
	}
}

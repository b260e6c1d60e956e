package fetch_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/gophermcp/gopher-mcp/conformance/fake"
	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/impl/internal/app/apptest"
	"github.com/gophermcp/gopher-mcp/impl/internal/fault"
	"github.com/gophermcp/gopher-mcp/impl/internal/tool"
)

func TestABatchEndsAtItsDeadlineWithWhatItHas(t *testing.T) {
	healthy := apptest.Site(t, fake.Gopher)
	healthy.Serve("/a", "hello")
	stalled := apptest.Site(t, fake.Gopher)
	stalled.Otherwise(func(fake.Request) fake.Script { return fake.Script{fake.HoldOpen()} })
	urls := []string{healthy.URLAt("localhost", "/0/a")}
	for i := range 20 {
		urls = append(urls, stalled.URL(fmt.Sprint("/0/", i)))
	}

	call := tool.Call{
		Deadline: time.Now().Add(2 * time.Second),
		Word:     func(fault.Hint) string { return "" },
		Progress: func(int, int) {},
	}
	batch, err := apptest.New(t).Gopher.Batch(t.Context(), call, model.BatchArguments{URLs: urls})
	if err != nil {
		t.Fatal(err)
	}
	if text, ok := batch.Result[0].(*model.GopherText); !ok || text.Text != "hello" {
		t.Errorf("the healthy URL gives %+v", batch.Result[0])
	}
	for i, result := range batch.Result[1:] {
		failure, ok := result.(*model.ErrorResult)
		if !ok || *failure.RequestInfo.URL != urls[i+1] || failure.Error.NextStep == "" {
			t.Errorf("%s gives %+v", urls[i+1], result)
		}
	}
}

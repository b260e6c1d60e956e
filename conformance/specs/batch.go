package specs

import (
	"slices"
	"strings"
	"time"

	"github.com/gophermcp/gopher-mcp/conformance/fake"
	"github.com/gophermcp/gopher-mcp/conformance/internal/mcpclient"
)

func init() {
	onBoth(standard, "batch/order", pythonServer, "Results are in the order of the URLs, repeats included, whichever finishes first.", func(t *T, s *site) {
		s.On("/slow", fake.Delay(100*time.Millisecond), fake.Send(s.header+"/slow"))
		paths := []string{"/slow", "/b", "/c", "/b"}
		s.batch(t.Session, paths).Has(Fields{"result.*." + s.textField: paths})
	})

	onBoth(standard, "batch/concurrent", pythonServer, "The URLs of a batch are fetched at the same time.", func(t *T, s *site) {
		paths := []string{"/a", "/b", "/c"}
		s.meet(paths...)
		s.batch(t.Session, paths).Has(Fields{"result.*." + s.textField: paths})
	})

	onBoth(standard, "batch/five-at-once", pythonServer, "A batch opens at most five connections to one host at a time.", func(t *T, s *site) {
		s.slow()
		paths := numbered("/%d", 0, 12)
		s.batch(t.Session, paths).Has(Fields{"result.*." + s.textField: paths})
		observed(t, "connections at once", s.Peak(), between(1, 5))
	})

	onBoth(standard, "batch/partial-failure", pythonServer, "A URL that fails has an error in its place, and the call is never an error.", func(t *T, s *site) {
		mixed := t.Call(s.batchTool(), Args{"urls": []string{"nonsense", s.textURL("/a")}})
		mixed.Has(Fields{"result.*.kind": []string{"error", s.textKind}, "result.0.error.code": "INVALID_REQUEST", "result.0.request_info.url": "nonsense"})
		observed(t, "isError", t.Call(s.batchTool(), Args{"urls": []string{"nonsense"}}).Reply.IsError || mixed.Reply.IsError, false)
	})

	onBoth(standard, "batch/limit", pythonServer, "A batch may hold 50 URLs. With more, each is INVALID_REQUEST and none is fetched.", func(t *T, s *site) {
		s.batch(t.Session, numbered("/%d", 0, 51)).Has(Fields{
			"result.*.error.code": slices.Repeat([]string{"INVALID_REQUEST"}, 51), "result.50.request_info.url": s.textURL("/50"),
		})
		t.Untouched(s.Server)
		s.batch(t.Session, numbered("/%d", 0, 50)).Has(Fields{"result.*.kind": slices.Repeat([]string{s.textKind}, 50)})
	})

	onBoth(standard, "batch/cache", pythonServer, "A batch shares the single fetch's cache, and obeys refresh.", func(t *T, s *site) {
		s.reads(t.Session, "/a")
		s.serveText("/a", "new")
		s.batch(t.Session, []string{"/a"}).At("result.0").Has(s.text("/a"))
		s.batch(t.Session, []string{"/a"}, refresh).At("result.0").Has(s.text("new"))
	})

	onBoth(standard, "batch/continued", dataModels, "A truncated item is continued with the single fetch.", func(t *T, s *site) {
		s.serveText("/long", strings.Repeat("x", windowChars)+"end")
		next := s.batch(t.Session, []string{"/long"}).Has(Fields{"result.0.truncated": true}).Int("result.0.next_offset")
		s.fetch(t.Session, "/long", from(next)).Has(s.text("end"))
	})

	onBoth(standard, "batch/progress", pythonServer, "Given a progress token, a batch counts its finished URLs from 1 to the total.", func(t *T, s *site) {
		urls := []string{s.textURL("/a"), "nonsense", s.textURL("/c")}
		result := t.CallWith(mcpclient.Params{Name: s.batchTool(), Arguments: Args{"urls": urls}, WantProgress: true})
		result.Has(Fields{"result.2.kind": s.textKind})
		t.Value(result.Reply).Has(Fields{"progress.*.progress": []int{1, 2, 3}, "progress.*.total": []int{3, 3, 3}})
	})

	standard("batch/empty", pythonServer, "No URLs give an empty array.", func(t *T) {
		for _, p := range []protocol{gopher, gemini} {
			t.Call(p.batchTool(), Args{"urls": []string{}}).Has(Fields{"": exactly(`{"result":[]}`)})
		}
		gopher.works(t)
	})

	standard("batch/text-copy", pythonServer, "The text blocks hold the results too: one block for each, or one for them all.", func(t *T) {
		result := gopher.start(t).batch(t.Session, []string{"/a", "/b"})
		result.Has(Fields{"result.*.text": []string{"/a", "/b"}})
		var blocks []exactly
		for _, block := range result.Reply.Content {
			blocks = append(blocks, exactly(block.Text))
		}
		observed(t, "text blocks", blocks, OneOf{result.At("result").JSON, []any{result.JSON}})
	})

	standard("batch/invalid", mcpSpec+", Tools", "urls must be an array of strings.", func(t *T) {
		for _, p := range []protocol{gopher, gemini} {
			t.Rejects(p.batchTool(), Args{})
			t.Rejects(p.batchTool(), Args{"urls": []int{70}})
		}
		gopher.works(t)
	})
}

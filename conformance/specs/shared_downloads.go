package specs

import (
	"context"
	"time"

	"github.com/gophermcp/gopher-mcp/conformance/fake"
	"github.com/gophermcp/gopher-mcp/conformance/internal/mcpclient"
)

func init() {
	onBoth(extended, "shared/with-cache-off", docsFetching, "Identical requests in flight share one download, even with the cache off.", func(t *T, s *site) {
		s.On("/a", fake.Delay(300*time.Millisecond), fake.Send(s.header+"Shared"))
		s.batch(t.With(withoutCache), []string{"/a", "/a", "/a"}).Has(Fields{"result.*." + s.textField: []string{"Shared", "Shared", "Shared"}})
		t.Asked(s.Server, "/a")
	})

	extended("gemini/shared/not-across-inputs", docsFetching, "Requests with different inputs share nothing.", func(t *T) {
		capsule := gemini.start(t)
		capsule.Otherwise(func(request fake.Request) fake.Script {
			return fake.Script{fake.Delay(50 * time.Millisecond), fake.Send(plainHeader + request.Query)}
		})
		t.Together(eachOf([]string{"one", "two", "three"}, func(input string) {
			capsule.fetch(t.Session, "/a", Args{"input": input}).Has(gemini.text(input))
		})...)
	})

	onBoth(extended, "shared/one-cancels", docsFetching, "The caller that began a shared download may cancel without failing the others.", func(t *T, s *site) {
		s.works(t)
		const toArrive = 100 * time.Millisecond
		release, client := s.heldBack(), t.Client()
		ctx, cancel := context.WithCancel(t.Context())
		defer cancel()
		go func() {
			// This caller is cancelled, so it has no result to check.
			_, _ = client.Call(ctx, mcpclient.Params{Name: s.fetchTool(), Arguments: Args{"url": s.textURL("/a")}})
		}()
		awaitRequests(t, s.Server, 1)
		time.AfterFunc(toArrive, cancel)
		time.AfterFunc(2*toArrive, release)
		s.reads(t.Session, "/a")
	})
}

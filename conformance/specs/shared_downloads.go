package specs

import (
	"context"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/gophermcp/gopher-mcp/conformance/fake"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/harness"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/match"
	"github.com/gophermcp/gopher-mcp/conformance/internal/mcpclient"
)

var _ = Describe("Shared downloads", extended, Source(docsFetching), func() {
	onBoth(func(s *site) {
		It("Identical requests in flight share one download, even with the cache off.",
			ID("shared/with-cache-off"), func() {
				s.On("/a", fake.Delay(300*time.Millisecond), fake.Send(s.header+"Shared"))
				batch := s.batch(WithSettings(withoutCache), []string{"/a", "/a", "/a"})
				Expect(batch).To(Have(Fields{"result.*." + s.textField: []string{"Shared", "Shared", "Shared"}}))
				Expect(s).To(HaveBeenAskedFor("/a"))
			})

		It("The caller that began a shared download may cancel without failing the others.",
			ID("shared/one-cancels"), func() {
				s.works()
				const toArrive = 100 * time.Millisecond
				release := s.heldBack()
				connection := client.Raw()
				ctx, cancel := context.WithCancel(NodeContext())
				defer cancel()
				go func() {
					// This caller is cancelled, so it has no result to check.
					_, _ = connection.Call(ctx, mcpclient.Params{
						Name:      s.fetchTool(),
						Arguments: Args{"url": s.textURL("/a")},
					})
				}()
				awaitRequests(s.Server, 1)
				time.AfterFunc(toArrive, cancel)
				time.AfterFunc(2*toArrive, release)
				s.reads(client, "/a")
			})
	})

	It("Requests with different inputs share nothing.", ID("gemini/shared/not-across-inputs"), func() {
		capsule := gemini.start()
		capsule.Otherwise(func(request fake.Request) fake.Script {
			return fake.Script{fake.Delay(50 * time.Millisecond), fake.Send(plainHeader + request.Query)}
		})
		Together(eachOf([]string{"one", "two", "three"}, func(input string) {
			Expect(capsule.fetch(client, "/a", Args{"input": input})).To(Have(gemini.text(input)))
		})...)
	})
})

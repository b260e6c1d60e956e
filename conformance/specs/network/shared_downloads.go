package network

import (
	"context"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/gophermcp/gopher-mcp/conformance/fake"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/harness"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/match"
	"github.com/gophermcp/gopher-mcp/conformance/internal/mcpclient"
	. "github.com/gophermcp/gopher-mcp/conformance/specs/kit"
)

var _ = Describe("Shared downloads", Extended, Source(DocsFetching), func() {
	OnBoth(func(s *Site) {
		It("Identical requests in flight share one download, even with the cache off.",
			ID("shared/with-cache-off"), func() {
				s.On("/a", fake.Delay(300*time.Millisecond), fake.Send(s.Header+"Shared"))
				batch := s.Batch(WithSettings(WithoutCache), []string{"/a", "/a", "/a"})
				Expect(batch).To(Have(Fields{"result.*." + s.TextField: []string{"Shared", "Shared", "Shared"}}))
				Expect(s).To(HaveBeenAskedFor("/a"))
			})

		It("The caller that began a shared download may cancel without failing the others.",
			ID("shared/one-cancels"), func() {
				s.Works()
				const toArrive = 100 * time.Millisecond
				release := s.HeldBack()
				connection := Client.Raw()
				ctx, cancel := context.WithCancel(NodeContext())
				defer cancel()
				go func() {
					// This caller is cancelled, so it has no result to check.
					_, _ = connection.Call(ctx, mcpclient.Params{
						Name:      s.FetchTool(),
						Arguments: Args{"url": s.TextURL("/a")},
					})
				}()
				AwaitRequests(s.Server, 1)
				time.AfterFunc(toArrive, cancel)
				time.AfterFunc(2*toArrive, release)
				s.Reads(Client, "/a")
			})
	})

	It("Requests with different inputs share nothing.", ID("gemini/shared/not-across-inputs"), func() {
		capsule := Gemini.Start()
		capsule.Otherwise(func(request fake.Request) fake.Script {
			return fake.Script{fake.Delay(50 * time.Millisecond), fake.Send(PlainHeader + request.Query)}
		})
		Together(EachOf([]string{"one", "two", "three"}, func(input string) {
			Expect(capsule.Fetch(Client, "/a", Args{"input": input})).To(Have(Gemini.Text(input)))
		})...)
	})
})

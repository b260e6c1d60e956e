package network

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	. "github.com/gophermcp/gopher-mcp/conformance/internal/harness"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/match"
	. "github.com/gophermcp/gopher-mcp/conformance/specs/kit"
)

var _ = Describe("Connections at once", Source(DocsSecurity), func() {
	OnBoth(func(s *Site) {
		It("Separate calls open five connections to a host and no more, and those that wait hold no slot.",
			ID("pacing/five-per-host"), Extended, func() {
				session := WithSettings(Both("MAX_CONCURRENT_REQUESTS", "6"))
				other := s.Start()
				other.Reads(session, "/control")
				release := s.HeldBack()
				Together(append(EachOf(Numbered("/%d", 0, 12), func(path string) { s.Reads(session, path) }), func() {
					defer release()
					AwaitRequests(s.Server, 5)
					Expect(s.FetchURL(session, other.URLAt("localhost", s.TextType+"/a"))).To(Have(s.Text("/a")))
				})...)
				Expect(s.Peak()).To(Equal(5), "connections at once")
			})

		It("At most MAX_CONCURRENT_REQUESTS requests are under way at once.",
			ID("pacing/connections"), Standard, Section("standard/network.md#pacing"), func() {
				s.Slow()
				paths := Numbered("/%d", 0, 5)
				batch := s.Batch(WithSettings(Both("MAX_CONCURRENT_REQUESTS", "2")), paths)
				Expect(batch).To(Have(Fields{"result.*." + s.TextField: paths}))
				Expect(s.Peak()).To(BeBetween(1, 2), "connections at once")
			})
	})

	It("By default a batch asks sixteen hosts at once, and no more.",
		ID("pacing/sixteen-at-once"), Extended, func() {
			hole := Gopher.Start()
			hole.Works()
			session, _ := ThroughProxy(hole.Server)
			release := hole.HeldBack()
			Together(func() {
				result := session.Call("gopher_batch_fetch", Args{
					"urls": Numbered("gopher://host%[1]d.onion/0/%[1]d", 0, 24),
				})
				Expect(result).To(Have(Fields{"result.*.text": Numbered("/%d", 0, 24)}))
			}, func() {
				defer release()
				AwaitRequests(hole.Server, 16)
			})
			Expect(hole.Peak()).To(Equal(16), "connections at once")
		})

	It("A batch whose hosts do not answer leaves a connection for another call, and sends nothing twice.",
		ID("pacing/share"), Extended, func() {
			hole := Gopher.Start()
			hole.Works()
			hole.Serve("/healthy", "here")
			session, _ := ThroughProxy(hole.Server)
			release := hole.HeldBack()
			Together(func() {
				session.Call("gopher_batch_fetch", Args{"urls": Numbered("gopher://host%[1]d.onion/0/%[1]d", 0, 24)})
			}, func() {
				defer release()
				AwaitRequests(hole.Server, 16)
				healthy := session.Call("gopher_fetch", Args{"url": "gopher://healthy.onion/0/healthy"})
				Expect(healthy).To(Have(Fields{"text": "here"}))
				Expect(hole.Requests()).To(HaveLen(16+1), "requests until it is answered")
			})
			Expect(hole.Requests()).To(HaveLen(24 + 1))
		})
})

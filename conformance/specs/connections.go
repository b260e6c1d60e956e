package specs

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	. "github.com/gophermcp/gopher-mcp/conformance/internal/harness"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/match"
)

var _ = Describe("Connections at once", Source(docsFetching), func() {
	onBoth(func(s *site) {
		It("Separate calls open five connections to a host and no more, and those that wait hold no slot.",
			ID("pacing/five-per-host"), extended, func() {
				session := WithSettings(both("MAX_CONCURRENT_REQUESTS", "6"))
				other := s.start()
				other.reads(session, "/control")
				release := s.heldBack()
				Together(append(eachOf(numbered("/%d", 0, 12), func(path string) { s.reads(session, path) }), func() {
					defer release()
					awaitRequests(s.Server, 5)
					Expect(s.fetchURL(session, other.URLAt("localhost", s.textType+"/a"))).To(Have(s.text("/a")))
				})...)
				Expect(s.Peak()).To(Equal(5), "connections at once")
			})

		It("At most MAX_CONCURRENT_REQUESTS requests are under way at once.",
			ID("pacing/connections"), standard, Section("standard/network.md#pacing"), func() {
				s.slow()
				paths := numbered("/%d", 0, 5)
				batch := s.batch(WithSettings(both("MAX_CONCURRENT_REQUESTS", "2")), paths)
				Expect(batch).To(Have(Fields{"result.*." + s.textField: paths}))
				Expect(s.Peak()).To(BeBetween(1, 2), "connections at once")
			})
	})

	It("By default a batch asks sixteen hosts at once, and no more.",
		ID("pacing/sixteen-at-once"), extended, Source(docsConfiguration), func() {
			hole := gopher.start()
			hole.works()
			session, _ := throughProxy(hole.Server)
			release := hole.heldBack()
			Together(func() {
				result := session.Call("gopher_batch_fetch", Args{
					"urls": numbered("gopher://host%[1]d.onion/0/%[1]d", 0, 24),
				})
				Expect(result).To(Have(Fields{"result.*.text": numbered("/%d", 0, 24)}))
			}, func() {
				defer release()
				awaitRequests(hole.Server, 16)
			})
			Expect(hole.Peak()).To(Equal(16), "connections at once")
		})
})

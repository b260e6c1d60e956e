package specs

import (
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	. "github.com/gophermcp/gopher-mcp/conformance/internal/harness"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/match"
)

var _ = Describe("The rate of requests", standard, Section("standard/network.md#pacing"), func() {
	// Under these, a second turn comes only after a minute, when the suite has stopped waiting.
	onePerMinute := []Settings{both("REQUESTS_PER_MINUTE", "1"), both("REQUEST_BURST", "1")}

	onBoth(func(s *site) {
		It("Requests to one host keep to REQUESTS_PER_MINUTE, after at most a short burst.",
			ID("pacing/rate"), func() {
				session := StartTarget(both("REQUESTS_PER_MINUTE", "1200"))
				tookAtLeast(10*50*time.Millisecond, func() {
					for _, path := range numbered("/%d", 0, 16) {
						s.reads(session, path)
					}
				})
			})

		It("A cached result waits for no turn.", ID("pacing/cache-is-free"), func() {
			session := StartTarget(onePerMinute...)
			s.reads(session, "/a")
			s.reads(session, "/a")
		})

		It("The robots probe and its fetch take one turn between them.", ID("pacing/probe-is-free"), func() {
			s.policy("")
			s.reads(StartTarget(append(onePerMinute, obeyingRobots)...), "/a")
			s.probedOnce()
		})
	})

	It("Pacing is on by default.", ID("pacing/default"), Section("standard/settings.md#defaults"), func() {
		session := StartTarget(both("REQUESTS_PER_MINUTE", unset), both("REQUEST_BURST", "1"))
		hole := gopher.start()
		tookAtLeast(900*time.Millisecond, func() {
			hole.reads(session, "/a")
			hole.reads(session, "/b")
		})
	})

	It("The ports of one host share its rate.", ID("pacing/across-ports"), func() {
		session := StartTarget(both("REQUESTS_PER_MINUTE", "120"), both("REQUEST_BURST", "1"))
		tookAtLeast(450*time.Millisecond, func() {
			gopher.start().reads(session, "/a")
			gopher.start().reads(session, "/a")
		})
	})

	It("Another host name, or the other protocol, has its own turn.", ID("pacing/independent"), func() {
		session := StartTarget(onePerMinute...)
		hole := gopher.start()
		hole.reads(session, "/a")
		Expect(session.Gopher(hole.URLAt("localhost", "/0/b"))).To(Have(gopher.text("/b")))
		gemini.start().reads(session, "/c")
	})
})

var _ = Describe("Bursts and queues", extended, Source(docsPoliteness), func() {
	// A turn comes every two minutes, which is longer than any queue may be.
	rarely := both("REQUESTS_PER_MINUTE", "0.5")
	singly := both("REQUEST_BURST", "1")

	onBoth(func(s *site) {
		It("By default five requests go out before pacing starts.",
			ID("pacing/burst"), Source(docsConfiguration), func() {
				session := StartTarget(rarely)
				paths := numbered("/%d", 0, 5)
				for _, path := range paths {
					s.reads(session, path)
				}
				Expect(s.fetch(session, "/sixth")).To(FailWith("SLOW_DOWN"))
				Expect(s).To(HaveBeenAskedFor(paths...))
			})
	})

	onEach(everyProtocol, func(s *site) {
		It("A wait of more than a minute is SLOW_DOWN, with the time to wait, and a refused call takes no turn.",
			ID("pacing/long-queue"), func() {
				session := StartTarget(rarely, singly)
				s.readsPage(session, "/a")
				for range 2 {
					result := s.read(session, "/b")
					Expect(result).To(FailWith("SLOW_DOWN"))
					Expect(result).To(Have(Fields{"error.retry_after_seconds": BeBetween(60, 120)}))
				}
				Expect(s).To(HaveBeenAskedFor(s.wirePath("/a")))
			})
	})

	DescribeTable("The protocols under the GOPHER_ settings share a host's turns.",
		ID("pacing/per-prefix"),
		func(p protocol) {
			session := StartTarget(rarely, singly)
			gopher.start().readsPage(session, "/a")
			Expect(p.start().read(session, "/a")).To(FailWith("SLOW_DOWN"))
		},
		Entry("gophers", gophers),
		Entry("spartan", spartan),
		Entry("nex", nex),
		Entry("finger", finger),
	)

	It("The timeout starts only when a request has its turn.", ID("pacing/wait-is-not-charged"), func() {
		session := StartTarget(oneSecondDeadline, singly, both("REQUESTS_PER_MINUTE", "48"))
		hole := gopher.start()
		tookAtLeast(1200*time.Millisecond, func() {
			hole.reads(session, "/a")
			hole.reads(session, "/b")
		})
	})
})

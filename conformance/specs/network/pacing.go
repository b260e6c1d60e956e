package network

import (
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	. "github.com/gophermcp/gopher-mcp/conformance/internal/harness"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/match"
	. "github.com/gophermcp/gopher-mcp/conformance/specs/kit"
)

var _ = Describe("The rate of requests", Standard, Section("standard/network.md#pacing"), func() {
	// Under these, a second turn comes only after a minute, when the suite has stopped waiting.
	onePerMinute := []Settings{Both("REQUESTS_PER_MINUTE", "1"), Both("REQUEST_BURST", "1")}

	OnBoth(func(s *Site) {
		It("Requests to one host keep to REQUESTS_PER_MINUTE, after at most a short burst.",
			ID("pacing/rate"), func() {
				session := StartTarget(Both("REQUESTS_PER_MINUTE", "1200"))
				TookAtLeast(10*50*time.Millisecond, func() {
					for _, path := range Numbered("/%d", 0, 16) {
						s.Reads(session, path)
					}
				})
			})

		It("A cached result waits for no turn.", ID("pacing/cache-is-free"), func() {
			session := StartTarget(onePerMinute...)
			s.Reads(session, "/a")
			s.Reads(session, "/a")
		})

		It("The robots probe and its fetch take one turn between them.", ID("pacing/probe-is-free"), func() {
			s.Policy("")
			s.Reads(StartTarget(append(onePerMinute, ObeyingRobots)...), "/a")
			s.ProbedOnce()
		})
	})

	It("Pacing is on by default.", ID("pacing/default"), Section("standard/settings.md#defaults"), func() {
		session := StartTarget(Both("REQUESTS_PER_MINUTE", Unset), Both("REQUEST_BURST", "1"))
		hole := Gopher.Start()
		TookAtLeast(900*time.Millisecond, func() {
			hole.Reads(session, "/a")
			hole.Reads(session, "/b")
		})
	})

	It("The ports of one host share its rate.", ID("pacing/across-ports"), func() {
		session := StartTarget(Both("REQUESTS_PER_MINUTE", "120"), Both("REQUEST_BURST", "1"))
		TookAtLeast(450*time.Millisecond, func() {
			Gopher.Start().Reads(session, "/a")
			Gopher.Start().Reads(session, "/a")
		})
	})

	It("Another host name, or the other protocol, has its own turn.", ID("pacing/independent"), func() {
		session := StartTarget(onePerMinute...)
		hole := Gopher.Start()
		hole.Reads(session, "/a")
		Expect(session.Gopher(hole.URLAt("localhost", "/0/b"))).To(Have(Gopher.Text("/b")))
		Gemini.Start().Reads(session, "/c")
	})
})

var _ = Describe("Bursts and queues", Extended, Source(DocsPoliteness), func() {
	// A turn comes every two minutes, which is longer than any queue may be.
	rarely := Both("REQUESTS_PER_MINUTE", "0.5")
	singly := Both("REQUEST_BURST", "1")

	OnBoth(func(s *Site) {
		It("By default five requests go out before pacing starts.",
			ID("pacing/burst"), Source(DocsConfiguration), func() {
				session := StartTarget(rarely)
				paths := Numbered("/%d", 0, 5)
				for _, path := range paths {
					s.Reads(session, path)
				}
				Expect(s.Fetch(session, "/sixth")).To(FailWith("SLOW_DOWN"))
				Expect(s).To(HaveBeenAskedFor(paths...))
			})
	})

	OnEach(EveryProtocol, func(s *Site) {
		It("A wait of more than a minute is SLOW_DOWN, with the time to wait, and a refused call takes no turn.",
			ID("pacing/long-queue"), func() {
				session := StartTarget(rarely, singly)
				s.ReadsPage(session, "/a")
				for range 2 {
					result := s.Read(session, "/b")
					Expect(result).To(FailWith("SLOW_DOWN"))
					Expect(result).To(Have(Fields{"error.retry_after_seconds": BeBetween(60, 120)}))
				}
				Expect(s).To(HaveBeenAskedFor(s.WirePath("/a")))
			})
	})

	DescribeTable("The protocols under the GOPHER_ settings share a host's turns.",
		ID("pacing/per-prefix"),
		func(p Protocol) {
			session := StartTarget(rarely, singly)
			Gopher.Start().ReadsPage(session, "/a")
			Expect(p.Start().Read(session, "/a")).To(FailWith("SLOW_DOWN"))
		},
		Entry("gophers", Gophers),
		Entry("spartan", Spartan),
		Entry("nex", Nex),
		Entry("finger", Finger),
	)

	It("The timeout starts only when a request has its turn.", ID("pacing/wait-is-not-charged"), func() {
		session := StartTarget(OneSecondDeadline, singly, Both("REQUESTS_PER_MINUTE", "48"))
		hole := Gopher.Start()
		TookAtLeast(1200*time.Millisecond, func() {
			hole.Reads(session, "/a")
			hole.Reads(session, "/b")
		})
	})
})

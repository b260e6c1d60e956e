package specs

import (
	"strings"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/gophermcp/gopher-mcp/conformance/fake"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/harness"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/match"
)

var _ = Describe("The robots probe", standard, Section("standard/robots.md#probe"), func() {
	onBoth(func(s *site) {
		It("Callers share one probe, and neither a later fetch nor refresh repeats it.",
			ID("robots/probed-once"), func() {
				s.onRobots(fake.Delay(50*time.Millisecond), fake.Send(s.header+disallowPrivate))
				batch := s.batch(WithSettings(obeyingRobots), []string{"/a", "/b", "/private"})
				Expect(batch).To(Have(Fields{"result.*.kind": []string{s.textKind, s.textKind, "error"}}))
				s.reads(WithSettings(obeyingRobots), "/a", refresh)
				s.probedOnce()
			})

		It("Each port has its own policy.", ID("robots/per-port"), func() {
			s.policy(disallowPrivate)
			Expect(s.fetch(WithSettings(obeyingRobots), "/private")).To(FailWith("BLOCKED_BY_ROBOTS"))
			s.start().reads(WithSettings(obeyingRobots), "/private")
		})
	})

	It("An item that cannot be fetched causes no probe.", ID("gopher/robots/not-fetchable"), func() {
		hole := StartHole()
		Expect(WithSettings(obeyingRobots).Gopher(hole.URL("/8"))).To(FailWith("NOT_FETCHABLE"))
		Expect(hole).To(BeUntouched())
		gopher.works()
	})

	DescribeTable("A 5x, a redirect to the web, a prompt, a certificate request or a binary means that there are no rules.",
		ID("gemini/robots/no-policy"),
		func(reply string) {
			capsule := gemini.start()
			capsule.onRobots(fake.Send(reply))
			capsule.reads(WithSettings(obeyingRobots), "/private")
			Expect(capsule).To(HaveBeenAskedFor("/robots.txt", "/private"))
		},
		Entry("not found", "51 No\r\n"),
		Entry("redirect", "31 https://example.invalid/robots.txt\r\n"),
		Entry("prompt", "10 Q\r\n"),
		Entry("certificate", "60 Who\r\n"),
		Entry("binary", "20 image/png\r\n"+disallowPrivate),
	)

	It("A policy served as gemtext counts, however much longer than a window it is.",
		ID("gemini/robots/any-text"), func() {
			capsule := gemini.start()
			capsule.onRobots(fake.Send(gemtextHeader + strings.Repeat("# padding\n", windowChars) + disallowPrivate))
			capsule.enforces(WithSettings(obeyingRobots), []string{"/private"}, []string{"/a"})
		})
})

var _ = Describe("A robots probe that fails", standard, Section("standard/robots.md#failed-probes"), func() {
	It("A 4x for robots.txt is ROBOTS_UNAVAILABLE, and is not asked for again at once.",
		ID("gemini/robots/unavailable"), func() {
			capsule := gemini.start()
			capsule.onRobots(fake.Send("41 Down\r\n"))
			for range 2 {
				result := capsule.fetch(WithSettings(obeyingRobots), "/a")
				Expect(result).To(FailWith("ROBOTS_UNAVAILABLE"))
				Expect(result).To(Have(Fields{"request_info.path": "/a"}))
			}
			Expect(capsule).To(HaveBeenAskedFor("/robots.txt"))
		})

	It("When the probe breaks off, a batch probes once and fetches nothing, and no rule is blamed.",
		ID("gemini/robots/broken-capsule"), func() {
			capsule := gemini.start()
			capsule.onRobots(fake.Reset())
			batch := capsule.batch(WithSettings(obeyingRobots), []string{"/a", "/b", "/c"})
			Expect(batch).To(Have(Fields{"result": HaveLen(3)}))
			for _, result := range batch.List("result") {
				Expect(result).To(FailWith("ROBOTS_UNAVAILABLE", "FETCH_ERROR", "TLS_ERROR"))
			}
			Expect(capsule).To(HaveBeenAskedFor("/robots.txt"))
		})

	It("When the probe breaks off, the fetch goes ahead, and the next one does not probe again.",
		ID("gopher/robots/broken-probe"), func() {
			hole := gopher.start()
			hole.onRobots(fake.Reset())
			hole.reads(WithSettings(obeyingRobots), "/a")
			hole.reads(WithSettings(obeyingRobots), "/b")
			hole.probedOnce()
		})

	It("A name that does not resolve keeps its own code when the probe meets it.",
		ID("gemini/robots/own-fault"), func() {
			Expect(WithSettings(obeyingRobots).Gemini("gemini://" + unresolvable + "/")).To(FailWith("DNS_ERROR"))
			gemini.works()
		})

	It("After a 44 for robots.txt, its own wait replaces the general pause.", ID("gemini/robots/slow-down"), func() {
		session := StartTarget(obeyingRobots)
		capsule := gemini.start()
		capsule.onRobots(fake.Send("44 0.2\r\n"))
		Expect(capsule.fetch(session, "/a")).To(FailWith("ROBOTS_UNAVAILABLE"))
		capsule.policy("")
		time.Sleep(300 * time.Millisecond)
		capsule.reads(session, "/a")
	})
})

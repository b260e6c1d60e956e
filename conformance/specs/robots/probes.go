package robots

import (
	"strings"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/gophermcp/gopher-mcp/conformance/fake"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/harness"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/match"
	. "github.com/gophermcp/gopher-mcp/conformance/specs/kit"
)

var _ = Describe("The robots probe", Standard, Section("standard/robots.md#probe"), func() {
	OnBoth(func(s *Site) {
		It("Callers share one probe, and neither a later fetch nor refresh repeats it.",
			ID("robots/probed-once"), func() {
				s.OnRobots(fake.Delay(50*time.Millisecond), fake.Send(s.Header+DisallowPrivate))
				batch := s.Batch(WithSettings(ObeyingRobots), []string{"/a", "/b", "/private"})
				Expect(batch).To(Have(Fields{"result.*.kind": []string{s.TextKind, s.TextKind, "error"}}))
				s.Reads(WithSettings(ObeyingRobots), "/a", Refresh)
				s.ProbedOnce()
			})

		It("Each port has its own policy.", ID("robots/per-port"), func() {
			s.Policy(DisallowPrivate)
			Expect(s.Fetch(WithSettings(ObeyingRobots), "/private")).To(FailWith("BLOCKED_BY_ROBOTS"))
			s.Start().Reads(WithSettings(ObeyingRobots), "/private")
		})
	})

	It("An item that cannot be fetched causes no probe.", ID("gopher/robots/not-fetchable"), func() {
		hole := StartHole()
		Expect(WithSettings(ObeyingRobots).Gopher(hole.URL("/8"))).To(FailWith("NOT_FETCHABLE"))
		Expect(hole).To(BeUntouched())
		Gopher.Works()
	})

	DescribeTable("A 5x, a redirect to the web, a prompt, a certificate request or a binary means that there are no rules.",
		ID("gemini/robots/no-policy"),
		func(reply string) {
			capsule := Gemini.Start()
			capsule.OnRobots(fake.Send(reply))
			capsule.Reads(WithSettings(ObeyingRobots), "/private")
			Expect(capsule).To(HaveBeenAskedFor("/robots.txt", "/private"))
		},
		Entry("not found", "51 No\r\n"),
		Entry("redirect", "31 https://example.invalid/robots.txt\r\n"),
		Entry("prompt", "10 Q\r\n"),
		Entry("certificate", "60 Who\r\n"),
		Entry("binary", "20 image/png\r\n"+DisallowPrivate),
	)

	It("A policy served as gemtext counts, however much longer than a window it is.",
		ID("gemini/robots/any-text"), func() {
			capsule := Gemini.Start()
			capsule.OnRobots(fake.Send(GemtextHeader + strings.Repeat("# padding\n", WindowChars) + DisallowPrivate))
			capsule.Enforces(WithSettings(ObeyingRobots), []string{"/private"}, []string{"/a"})
		})
})

var _ = Describe("A robots probe that fails", Standard, Section("standard/robots.md#failed-probes"), func() {
	It("A 4x for robots.txt is ROBOTS_UNAVAILABLE, and is not asked for again at once.",
		ID("gemini/robots/unavailable"), func() {
			capsule := Gemini.Start()
			capsule.OnRobots(fake.Send("41 Down\r\n"))
			for range 2 {
				result := capsule.Fetch(WithSettings(ObeyingRobots), "/a")
				Expect(result).To(FailWith("ROBOTS_UNAVAILABLE"))
				Expect(result).To(Have(Fields{"request_info.path": "/a"}))
			}
			Expect(capsule).To(HaveBeenAskedFor("/robots.txt"))
		})

	It("When the probe breaks off, a batch probes once and fetches nothing, and no rule is blamed.",
		ID("gemini/robots/broken-capsule"), func() {
			capsule := Gemini.Start()
			capsule.OnRobots(fake.Reset())
			batch := capsule.Batch(WithSettings(ObeyingRobots), []string{"/a", "/b", "/c"})
			Expect(batch).To(Have(Fields{"result": HaveLen(3)}))
			for _, result := range batch.List("result") {
				Expect(result).To(FailWith("ROBOTS_UNAVAILABLE", "FETCH_ERROR", "TLS_ERROR"))
			}
			Expect(capsule).To(HaveBeenAskedFor("/robots.txt"))
		})

	It("When the probe breaks off, the fetch goes ahead, and the next one does not probe again.",
		ID("gopher/robots/broken-probe"), func() {
			hole := Gopher.Start()
			hole.OnRobots(fake.Reset())
			hole.Reads(WithSettings(ObeyingRobots), "/a")
			hole.Reads(WithSettings(ObeyingRobots), "/b")
			hole.ProbedOnce()
		})

	It("A name that does not resolve keeps its own code when the probe meets it.",
		ID("gemini/robots/own-fault"), func() {
			Expect(WithSettings(ObeyingRobots).Gemini("gemini://" + Unresolvable + "/")).To(FailWith("DNS_ERROR"))
			Gemini.Works()
		})

	It("After a 44 for robots.txt, its own wait replaces the general pause.", ID("gemini/robots/slow-down"), func() {
		session := StartTarget(ObeyingRobots)
		capsule := Gemini.Start()
		capsule.OnRobots(fake.Send("44 0.2\r\n"))
		Expect(capsule.Fetch(session, "/a")).To(FailWith("ROBOTS_UNAVAILABLE"))
		capsule.Policy("")
		time.Sleep(300 * time.Millisecond)
		capsule.Reads(session, "/a")
	})
})

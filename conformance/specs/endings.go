package specs

import (
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/gophermcp/gopher-mcp/conformance/fake"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/harness"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/match"
	"github.com/gophermcp/gopher-mcp/conformance/internal/target"
)

// A cutShort is one way for a body to end early, under [impatient].
type cutShort struct {
	cause string
	steps []fake.Step
}

var (
	// The deadline also bounds the fetches that must succeed, which a busy machine slows down.
	impatient = target.Merge(smallReplies, both("TIMEOUT_SECONDS", "2"))
	cutsShort = []cutShort{
		{"deadline", []fake.Step{fake.HoldOpen()}},
		{"size_cap", []fake.Step{fake.Send(fillerLines(4096))}},
		{"connection_lost", []fake.Step{fake.Delay(200 * time.Millisecond), fake.Reset()}},
	}
)

// breaksOff serves the start of a text at /cause, for each cause. It runs check on them all at once.
func (s *site) breaksOff(check func(path, cause string)) {
	var causes []string
	for _, cut := range cutsShort {
		s.On(s.wirePath("/"+cut.cause), append([]fake.Step{fake.Send(s.header + "The start\n")}, cut.steps...)...)
		causes = append(causes, cut.cause)
	}
	Together(eachOf(causes, func(cause string) { check("/"+cause, cause) })...)
}

var _ = Describe("The end of a reply", extended, Source(docsFetching), func() {
	DescribeTable("A body that ends without close_notify has a warning, which its cached copy keeps. "+
		"An orderly one has none.",
		ID("gemini/warning/no-close-notify"),
		func(config fake.Config) {
			capsule := gemini.start(config)
			capsule.On("/abrupt", fake.Send(plainHeader+"hi\n"), fake.NoCloseNotify())
			Expect(capsule.fetch(client, "/abrupt")).To(Have(gemini.text("hi\n"), warningOf("no_close_notify")))
			Expect(capsule.fetch(client, "/abrupt")).To(Have(warningOf("no_close_notify"), Fields{"cached": true}))
			Expect(capsule.read(client, "/abrupt")).To(Have(pageOf("hi\n"), warningOf("no_close_notify")))
			Expect(capsule.reads(client, "/orderly")).To(Have(Fields{"warnings": Absent}))
		},
		Entry("TLS 1.3", fake.Config{}),
		Entry("TLS 1.2", fake.Config{TLS12: true}),
	)

	onBoth(func(s *site) {
		It("A body that the deadline, the size cap or a reset cuts short is FETCH_ERROR, and is not cached.",
			ID("cut-short/not-cached"), func() {
				s.breaksOff(func(path, _ string) {
					result := s.fetch(WithSettings(impatient), path)
					Expect(result).NotTo(Reveal("The start"))
					Expect(result).To(FailWith("FETCH_ERROR"))
					s.serveText(path, "Whole")
					Expect(s.fetch(WithSettings(impatient), path)).To(Have(s.text("Whole")))
				})
			})
	})

	It("A connection that ends inside a TLS record is a body cut short, not a missing close_notify.",
		ID("gemini/cut-short/inside-record"), func() {
			capsule := gemini.start()
			capsule.On("/a", fake.Send(plainHeader+"The start\n"), fake.CutInsideRecord())
			Expect(capsule.fetch(client, "/a")).To(FailWith("FETCH_ERROR"))
			Expect(capsule.read(client, "/a")).To(Have(pageOf("The start"), Fields{"incomplete": "connection_lost"}))
		})

	It("The part that smolnet_read was given never reaches a fetch tool as a whole text.",
		ID("read/incomplete/not-for-fetch"), func() {
			hole := gopher.start()
			hole.publish("/a", fillerLines(4096))
			Expect(hole.read(WithSettings(smallReplies), "/a")).To(Have(Fields{"incomplete": "size_cap"}))
			Expect(hole.fetch(WithSettings(smallReplies), "/a", from(100))).To(FailWith("FETCH_ERROR"))
		})

	It("A binary that was cut short is an error, not a description with a wrong size.",
		ID("read/incomplete/binary"), Source(docsReading), func() {
			hole := gopher.start()
			hole.Serve("/a", pngFile+fillerLines(4096))
			Expect(readURL(WithSettings(smallReplies), hole.URL("/9/a"))).To(FailWith("FETCH_ERROR"))
			hole.works()
		})

	It("On every protocol, what arrived of a broken-off text comes back with the cause, and is not cached.",
		ID("read/incomplete"), Source(docsReading), func() {
			var checks []func()
			for _, p := range everyProtocol {
				// The connections to one host are limited, so each protocol has its own process.
				s := p.start()
				session := StartTarget(impatient)
				checks = append(checks, func() {
					s.breaksOff(func(path, cause string) {
						Expect(s.read(session, path)).To(Have(Fields{
							"kind":       "page",
							"text":       MatchRegexp("^The start\n"),
							"incomplete": cause,
						}))
						s.publish(path, "Whole")
						Expect(s.read(session, path)).To(Have(pageOf("Whole"), Fields{"incomplete": Absent}))
					})
				})
			}
			Together(checks...)
		})

	It("A menu is complete at its terminator, though the server never closes.", ID("gopher/no-close/menu"), func() {
		hole := StartHole()
		hole.On("/a", fake.Send("iA\t\tx\t0\r\n."), fake.Delay(20*time.Millisecond), fake.Send("\r\n"), fake.HoldOpen())
		Expect(client.Gopher(hole.URL("/1/a"))).To(Have(Fields{"items.*.title": []string{"A"}}))
	})

	It("A text is complete when silence follows its terminator, though the server never closes.",
		ID("gopher/no-close/text"), func() {
			hole := gopher.start()
			hole.On("/a", fake.Send("a\r\n..b\r\n.\r\n"), fake.HoldOpen())
			Expect(hole.fetch(client, "/a")).To(Have(gopher.text("a\n.b\n")))
		})

	It("A dot that ends one packet is no terminator if its line goes on.", ID("gopher/no-close/dot-in-pieces"), func() {
		hole := StartHole()
		hole.On(
			"/a",
			fake.Send("iA\t\tx\t0\r\n."),
			fake.Delay(50*time.Millisecond),
			fake.Send("B\t/b\th\t70\r\niC\t\tx\t0\r\n.\r\n"),
		)
		Expect(client.Gopher(hole.URL("/1/a"))).To(Have(Fields{"items.*.title": []string{"A", "B", "C"}}))
	})

	DescribeTable("Any status but 2x is complete at its header, though the server never closes.",
		ID("gemini/no-close/header"),
		func(header string, expected Fields) {
			capsule := gemini.start()
			capsule.On("/a", fake.Send(header+"\r\n"), fake.HoldOpen())
			Expect(capsule.fetch(client, "/a")).To(Have(expected))
		},
		Entry("input", "10 Q", Fields{"kind": "input"}),
		Entry("redirect", "30 /b", Fields{"kind": "redirect"}),
		Entry("temporary failure", "40 Later", Fields{"error.status": 40}),
		Entry("permanent failure", "51 No", Fields{"error.status": 51}),
		Entry("certificate", "60 Who", Fields{"kind": "certificate"}),
	)
})

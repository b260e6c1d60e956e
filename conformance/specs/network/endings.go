package network

import (
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/gophermcp/gopher-mcp/conformance/fake"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/harness"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/match"
	. "github.com/gophermcp/gopher-mcp/conformance/specs/kit"
)

var _ = Describe("The end of a reply", Extended, Source(DocsFetching), func() {
	DescribeTable("A body that ends without close_notify has a warning, which its cached copy keeps. "+
		"An orderly one has none.",
		ID("gemini/warning/no-close-notify"),
		func(config fake.Config) {
			capsule := Gemini.Start(config)
			capsule.On("/abrupt", fake.Send(PlainHeader+"hi\n"), fake.NoCloseNotify())
			Expect(capsule.Fetch(Client, "/abrupt")).To(Have(Gemini.Text("hi\n"), WarningOf("no_close_notify")))
			Expect(capsule.Fetch(Client, "/abrupt")).To(Have(WarningOf("no_close_notify"), Fields{"cached": true}))
			Expect(capsule.Read(Client, "/abrupt")).To(Have(PageOf("hi\n"), WarningOf("no_close_notify")))
			Expect(capsule.Reads(Client, "/orderly")).To(Have(Fields{"warnings": Absent}))
		},
		Entry("TLS 1.3", fake.Config{}),
		Entry("TLS 1.2", fake.Config{TLS12: true}),
	)

	OnBoth(func(s *Site) {
		It("A body that the deadline, the size cap or a reset cuts short is FETCH_ERROR, and is not cached.",
			ID("cut-short/not-cached"), func() {
				s.BreaksOff(func(path, _ string) {
					result := s.Fetch(WithSettings(Impatient), path)
					Expect(result).NotTo(Reveal("The start"))
					Expect(result).To(FailWith("FETCH_ERROR"))
					s.ServeText(path, "Whole")
					Expect(s.Fetch(WithSettings(Impatient), path)).To(Have(s.Text("Whole")))
				})
			})
	})

	It("A connection that ends inside a TLS record is a body cut short, not a missing close_notify.",
		ID("gemini/cut-short/inside-record"), func() {
			capsule := Gemini.Start()
			capsule.On("/a", fake.Send(PlainHeader+"The start\n"), fake.CutInsideRecord())
			Expect(capsule.Fetch(Client, "/a")).To(FailWith("FETCH_ERROR"))
			Expect(capsule.Read(Client, "/a")).To(Have(PageOf("The start"), Fields{"incomplete": "connection_lost"}))
		})

	It("The part that smolnet_read was given never reaches a fetch tool as a whole text.",
		ID("read/incomplete/not-for-fetch"), func() {
			hole := Gopher.Start()
			hole.Publish("/a", FillerLines(4096))
			Expect(hole.Read(WithSettings(SmallReplies), "/a")).To(Have(Fields{"incomplete": "size_cap"}))
			Expect(hole.Fetch(WithSettings(SmallReplies), "/a", From(100))).To(FailWith("FETCH_ERROR"))
		})

	It("A binary that was cut short is an error, not a description with a wrong size.",
		ID("read/incomplete/binary"), Source(DocsReading), func() {
			hole := Gopher.Start()
			hole.Serve("/a", PNGFile+FillerLines(4096))
			Expect(ReadURL(WithSettings(SmallReplies), hole.URL("/9/a"))).To(FailWith("FETCH_ERROR"))
			hole.Works()
		})

	It("On every protocol, what arrived of a broken-off text comes back with the cause, and is not cached.",
		ID("read/incomplete"), Source(DocsReading), func() {
			var checks []func()
			for _, p := range EveryProtocol {
				// The connections to one host are limited, so each protocol has its own process.
				s := p.Start()
				session := StartTarget(Impatient)
				checks = append(checks, func() {
					s.BreaksOff(func(path, cause string) {
						Expect(s.Read(session, path)).To(Have(Fields{
							"kind":       "page",
							"text":       MatchRegexp("^The start\n"),
							"incomplete": cause,
						}))
						s.Publish(path, "Whole")
						Expect(s.Read(session, path)).To(Have(PageOf("Whole"), Fields{"incomplete": Absent}))
					})
				})
			}
			Together(checks...)
		})

	It("A menu is complete at its terminator, though the server never closes.", ID("gopher/no-close/menu"), func() {
		hole := StartHole()
		hole.On("/a", fake.Send("iA\t\tx\t0\r\n."), fake.Delay(20*time.Millisecond), fake.Send("\r\n"), fake.HoldOpen())
		Expect(Client.Gopher(hole.URL("/1/a"))).To(Have(Fields{"items.*.title": []string{"A"}}))
	})

	It("A text is complete when silence follows its terminator, though the server never closes.",
		ID("gopher/no-close/text"), func() {
			hole := Gopher.Start()
			hole.On("/a", fake.Send("a\r\n..b\r\n.\r\n"), fake.HoldOpen())
			Expect(hole.Fetch(Client, "/a")).To(Have(Gopher.Text("a\n.b\n")))
		})

	It("A dot that ends one packet is no terminator if its line goes on.", ID("gopher/no-close/dot-in-pieces"), func() {
		hole := StartHole()
		hole.On(
			"/a",
			fake.Send("iA\t\tx\t0\r\n."),
			fake.Delay(50*time.Millisecond),
			fake.Send("B\t/b\th\t70\r\niC\t\tx\t0\r\n.\r\n"),
		)
		Expect(Client.Gopher(hole.URL("/1/a"))).To(Have(Fields{"items.*.title": []string{"A", "B", "C"}}))
	})

	DescribeTable("Any status but 2x is complete at its header, though the server never closes.",
		ID("gemini/no-close/header"),
		func(header string, expected Fields) {
			capsule := Gemini.Start()
			capsule.On("/a", fake.Send(header+"\r\n"), fake.HoldOpen())
			Expect(capsule.Fetch(Client, "/a")).To(Have(expected))
		},
		Entry("input", "10 Q", Fields{"kind": "input"}),
		Entry("redirect", "30 /b", Fields{"kind": "redirect"}),
		Entry("temporary failure", "40 Later", Fields{"error.status": 40}),
		Entry("permanent failure", "51 No", Fields{"error.status": 51}),
		Entry("certificate", "60 Who", Fields{"kind": "certificate"}),
	)
})

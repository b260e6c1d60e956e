package network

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

var _ = Describe("Limits on size", Section("standard/settings.md#sizes"), func() {
	const limit = 2048
	denying := Gemini.Setting("DENIED_MIME_TYPES", "Text/HTML, image/*")

	OnBoth(func(s *Site) {
		It("A reply may be MAX_RESPONSE_SIZE bytes, header included. One more is FETCH_ERROR.",
			ID("limit/size"), Standard, func() {
				body := strings.Repeat("x", limit-len(s.Header))
				s.ServeText("/fits", body)
				s.ServeText("/over", body+"x")
				result := s.Fetch(WithSettings(SmallReplies), "/fits")
				Expect(result).To(Have(Fields{"kind": s.TextKind, s.SizeField: len(body)}))
				Expect(s.Fetch(WithSettings(SmallReplies), "/over")).To(FailWith("FETCH_ERROR"))
			})

		It("A reply that never ends is cut off at the size limit, not at the deadline.",
			ID("limit/endless"), Standard, func() {
				s.On("/a", fake.Send(s.Header), fake.Endless(strings.Repeat("x", limit), time.Millisecond))
				result := s.Fetch(WithSettings(SmallReplies, Both("TIMEOUT_SECONDS", "300")), "/a")
				Expect(result).To(FailWith("FETCH_ERROR"))
				Expect(s).To(HaveBeenAskedFor("/a"))
			})

		It("MAX_RENDERED_CHARS=0 returns a text whole.", ID("limit/no-window"), Standard, func() {
			text := strings.Repeat("x", 3*WindowChars)
			s.ServeText("/a", text)
			result := s.Fetch(WithSettings(Both("MAX_RENDERED_CHARS", "0")), "/a")
			Expect(result).To(Have(s.Text(text), Fields{"truncated": false}))
		})

		It("By default a reply may be 16 MiB, and no more.",
			ID("limit/default-size"), Extended, Source(DocsConfiguration), func() {
				s.Works()
				body := strings.Repeat("x", 16*Megabyte-len(s.Header))
				s.ServeText("/fits", body)
				s.ServeText("/over", body+"x")
				Expect(s.Fetch(Client, "/fits")).To(Have(Fields{s.SizeField: len(body)}))
				Expect(s.Fetch(Client, "/over")).To(FailWith("FETCH_ERROR"))
			})
	})

	It("An oversize binary is an error too, not metadata with a wrong size.",
		ID("limit/size-of-binary"), Standard, func() {
			hole := Gopher.Start()
			capsule := Gemini.Start()
			file := PNGFile + strings.Repeat("\x00", limit)
			hole.Serve("/a", file)
			capsule.Serve("/a", "20 image/png\r\n"+file)
			Expect(WithSettings(SmallReplies).Gopher(hole.URL("/9/a"))).To(FailWith("FETCH_ERROR"))
			Expect(WithSettings(SmallReplies).Gemini(capsule.URL("/a"))).To(FailWith("FETCH_ERROR"))
			Expect(Client.Gopher(hole.URL("/9/a"))).To(Have(Fields{"bytes": len(file)}))
		})

	It("GOPHER_MAX_MENU_ITEMS=0 returns a menu whole.", ID("gopher/limit/no-menu-window"), Standard, func() {
		hole := StartHole()
		hole.Serve("", MenuOf(Numbered("i%d\t\tx\t0", 0, 3*WindowItems)...))
		result := WithSettings(Gopher.Setting("MAX_MENU_ITEMS", 0)).Gopher(hole.URL("/"))
		Expect(result).To(Have(Fields{"items": HaveLen(3 * WindowItems), "truncated": false}))
	})

	It("A type in GEMINI_DENIED_MIME_TYPES is CONTENT_FILTERED, and its content is withheld.",
		ID("gemini/limit/denied-type"), Standard, Section("standard/settings.md#denied-types"), func() {
			capsule := Gemini.Start()
			capsule.Serve("/a", "20 text/HTML; charset=utf-8\r\n"+Secret)
			result := capsule.Fetch(WithSettings(denying), "/a")
			Expect(result).NotTo(Reveal(Secret))
			Expect(result).To(FailWith("CONTENT_FILTERED"))
			Expect(result).To(Have(Fields{"error.mimeType": "text/html", "request_info.path": "/a"}))
			capsule.Reads(WithSettings(denying), "/plain")
		})

	It("type/* denies every subtype.",
		ID("gemini/limit/denied-family"), Standard, Section("standard/settings.md#denied-types"), func() {
			capsule := Gemini.Start()
			capsule.Serve("/a", "20 image/png\r\n"+PNGFile)
			result := capsule.Fetch(WithSettings(denying), "/a")
			Expect(result).To(FailWith("CONTENT_FILTERED"))
			Expect(result).To(Have(Fields{"error.mimeType": "image/png"}))
		})
})

var _ = Describe("Limits on time", Standard, Section("standard/settings.md#deadline"), func() {
	hasty := Both("TIMEOUT_SECONDS", "0.3")

	OnBoth(func(s *Site) {
		// Both servers would finish within the base profile's timeout,
		// so a target that ignores the setting succeeds, and fails the spec.
		It("A server that is silent for TIMEOUT_SECONDS is FETCH_ERROR.", ID("limit/silence"), func() {
			s.On("/a", fake.Delay(5*time.Second), fake.Send(s.Header+"late"))
			Expect(s.Fetch(WithSettings(hasty), "/a")).To(FailWith("FETCH_ERROR"))
			s.Works()
		})

		It("The timeout covers the whole fetch, so a trickle does not extend it.", ID("limit/one-deadline"), func() {
			s.On("/a", fake.Send(s.Header), fake.Drip(strings.Repeat("x", 100), 50*time.Millisecond))
			Expect(s.Fetch(WithSettings(hasty), "/a")).To(FailWith("FETCH_ERROR"))
			s.Works()
		})

		It("The robots probe and the fetch share one timeout.", ID("limit/probe-counts"), func() {
			mostOfIt := fake.Delay(400 * time.Millisecond)
			s.OnRobots(mostOfIt, fake.Send(s.Header))
			s.On("/a", mostOfIt, fake.Send(s.Header))
			result := s.Fetch(WithSettings(ObeyingRobots, Both("TIMEOUT_SECONDS", "0.6")), "/a")
			Expect(result).To(FailWith("FETCH_ERROR", "ROBOTS_UNAVAILABLE"))
			s.Works()
		})
	})

	It("A handshake that times out is FETCH_ERROR, not TLS_ERROR.",
		ID("gemini/limit/handshake"), func() {
			mute := StartHole()
			mute.Otherwise(func(fake.Request) fake.Script { return fake.Script{fake.HoldOpen()} })
			Expect(WithSettings(hasty).Gemini("gemini://" + mute.Address() + "/")).To(FailWith("FETCH_ERROR"))
			Gemini.Works()
		})
})

var _ = Describe("Limits on requests", Standard, Section("standard/settings.md#sizes"), func() {
	short := Settings{"GOPHER_MAX_SELECTOR_LENGTH": "5", "GOPHER_MAX_SEARCH_LENGTH": "3"}

	It("GOPHER_MAX_SELECTOR_LENGTH counts decoded characters.", ID("gopher/limit/selector"), func() {
		hole := Gopher.Start()
		Expect(hole.Fetch(WithSettings(short), "/abcde")).To(FailWith("INVALID_REQUEST"))
		Expect(hole.Fetch(WithSettings(short), "/abc%C3%A9")).To(Have(Gopher.Text("/abcé")))
		Expect(hole).To(HaveBeenAskedFor("/abcé"))
	})

	It("GOPHER_MAX_SEARCH_LENGTH counts decoded characters.", ID("gopher/limit/search"), func() {
		hole := StartHole()
		hole.Serve("/f", MenuOf("0Hit\t/\th\t70"))
		Expect(WithSettings(short).Gopher(hole.URL("/7/f?abcd"))).To(FailWith("INVALID_REQUEST"))
		Expect(WithSettings(short).Gopher(hole.URL("/7/f?ab%C3%A9"))).To(Have(Fields{"kind": "menu"}))
		Expect(hole).To(HaveReceived("/f\tabé\r\n"))
	})
})

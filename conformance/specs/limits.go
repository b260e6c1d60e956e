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

var _ = Describe("Limits on size", Section("standard/settings.md#sizes"), func() {
	const limit = 2048
	denying := gemini.setting("DENIED_MIME_TYPES", "Text/HTML, image/*")

	onBoth(func(s *site) {
		It("A reply may be MAX_RESPONSE_SIZE bytes, header included. One more is FETCH_ERROR.",
			ID("limit/size"), standard, func() {
				body := strings.Repeat("x", limit-len(s.header))
				s.serveText("/fits", body)
				s.serveText("/over", body+"x")
				result := s.fetch(WithSettings(smallReplies), "/fits")
				Expect(result).To(Have(Fields{"kind": s.textKind, s.sizeField: len(body)}))
				Expect(s.fetch(WithSettings(smallReplies), "/over")).To(FailWith("FETCH_ERROR"))
			})

		It("A reply that never ends is cut off at the size limit, not at the deadline.",
			ID("limit/endless"), standard, func() {
				s.On("/a", fake.Send(s.header), fake.Endless(strings.Repeat("x", limit), time.Millisecond))
				result := s.fetch(WithSettings(smallReplies, both("TIMEOUT_SECONDS", "300")), "/a")
				Expect(result).To(FailWith("FETCH_ERROR"))
				Expect(s).To(HaveBeenAskedFor("/a"))
			})

		It("MAX_RENDERED_CHARS=0 returns a text whole.", ID("limit/no-window"), standard, func() {
			text := strings.Repeat("x", 3*windowChars)
			s.serveText("/a", text)
			result := s.fetch(WithSettings(both("MAX_RENDERED_CHARS", "0")), "/a")
			Expect(result).To(Have(s.text(text), Fields{"truncated": false}))
		})

		It("By default a reply may be 16 MiB, and no more.",
			ID("limit/default-size"), extended, Source(docsConfiguration), func() {
				s.works()
				body := strings.Repeat("x", 16*megabyte-len(s.header))
				s.serveText("/fits", body)
				s.serveText("/over", body+"x")
				Expect(s.fetch(client, "/fits")).To(Have(Fields{s.sizeField: len(body)}))
				Expect(s.fetch(client, "/over")).To(FailWith("FETCH_ERROR"))
			})
	})

	It("An oversize binary is an error too, not metadata with a wrong size.",
		ID("limit/size-of-binary"), standard, func() {
			hole := gopher.start()
			capsule := gemini.start()
			file := pngFile + strings.Repeat("\x00", limit)
			hole.Serve("/a", file)
			capsule.Serve("/a", "20 image/png\r\n"+file)
			Expect(WithSettings(smallReplies).Gopher(hole.URL("/9/a"))).To(FailWith("FETCH_ERROR"))
			Expect(WithSettings(smallReplies).Gemini(capsule.URL("/a"))).To(FailWith("FETCH_ERROR"))
			Expect(client.Gopher(hole.URL("/9/a"))).To(Have(Fields{"bytes": len(file)}))
		})

	It("GOPHER_MAX_MENU_ITEMS=0 returns a menu whole.", ID("gopher/limit/no-menu-window"), standard, func() {
		hole := StartHole()
		hole.Serve("", menuOf(numbered("i%d\t\tx\t0", 0, 3*windowItems)...))
		result := WithSettings(gopher.setting("MAX_MENU_ITEMS", 0)).Gopher(hole.URL("/"))
		Expect(result).To(Have(Fields{"items": HaveLen(3 * windowItems), "truncated": false}))
	})

	It("A type in GEMINI_DENIED_MIME_TYPES is CONTENT_FILTERED, and its content is withheld.",
		ID("gemini/limit/denied-type"), standard, Section("standard/settings.md#denied-types"), func() {
			capsule := gemini.start()
			capsule.Serve("/a", "20 text/HTML; charset=utf-8\r\n"+secret)
			result := capsule.fetch(WithSettings(denying), "/a")
			Expect(result).NotTo(Reveal(secret))
			Expect(result).To(FailWith("CONTENT_FILTERED"))
			Expect(result).To(Have(Fields{"error.mimeType": "text/html", "request_info.path": "/a"}))
			capsule.reads(WithSettings(denying), "/plain")
		})

	It("type/* denies every subtype.",
		ID("gemini/limit/denied-family"), standard, Section("standard/settings.md#denied-types"), func() {
			capsule := gemini.start()
			capsule.Serve("/a", "20 image/png\r\n"+pngFile)
			result := capsule.fetch(WithSettings(denying), "/a")
			Expect(result).To(FailWith("CONTENT_FILTERED"))
			Expect(result).To(Have(Fields{"error.mimeType": "image/png"}))
		})
})

var _ = Describe("Limits on time", standard, Section("standard/settings.md#deadline"), func() {
	hasty := both("TIMEOUT_SECONDS", "0.3")

	onBoth(func(s *site) {
		// Both servers would finish within the base profile's timeout,
		// so a target that ignores the setting succeeds, and fails the spec.
		It("A server that is silent for TIMEOUT_SECONDS is FETCH_ERROR.", ID("limit/silence"), func() {
			s.On("/a", fake.Delay(5*time.Second), fake.Send(s.header+"late"))
			Expect(s.fetch(WithSettings(hasty), "/a")).To(FailWith("FETCH_ERROR"))
			s.works()
		})

		It("The timeout covers the whole fetch, so a trickle does not extend it.", ID("limit/one-deadline"), func() {
			s.On("/a", fake.Send(s.header), fake.Drip(strings.Repeat("x", 100), 50*time.Millisecond))
			Expect(s.fetch(WithSettings(hasty), "/a")).To(FailWith("FETCH_ERROR"))
			s.works()
		})

		It("The robots probe and the fetch share one timeout.", ID("limit/probe-counts"), func() {
			mostOfIt := fake.Delay(400 * time.Millisecond)
			s.onRobots(mostOfIt, fake.Send(s.header))
			s.On("/a", mostOfIt, fake.Send(s.header))
			result := s.fetch(WithSettings(obeyingRobots, both("TIMEOUT_SECONDS", "0.6")), "/a")
			Expect(result).To(FailWith("FETCH_ERROR", "ROBOTS_UNAVAILABLE"))
			s.works()
		})
	})

	It("A handshake that times out is FETCH_ERROR, not TLS_ERROR.",
		ID("gemini/limit/handshake"), func() {
			mute := StartHole()
			mute.Otherwise(func(fake.Request) fake.Script { return fake.Script{fake.HoldOpen()} })
			Expect(WithSettings(hasty).Gemini("gemini://" + mute.Address() + "/")).To(FailWith("FETCH_ERROR"))
			gemini.works()
		})
})

var _ = Describe("Limits on requests", standard, Section("standard/settings.md#sizes"), func() {
	short := Settings{"GOPHER_MAX_SELECTOR_LENGTH": "5", "GOPHER_MAX_SEARCH_LENGTH": "3"}

	It("GOPHER_MAX_SELECTOR_LENGTH counts decoded characters.", ID("gopher/limit/selector"), func() {
		hole := gopher.start()
		Expect(hole.fetch(WithSettings(short), "/abcde")).To(FailWith("INVALID_REQUEST"))
		Expect(hole.fetch(WithSettings(short), "/abc%C3%A9")).To(Have(gopher.text("/abcé")))
		Expect(hole).To(HaveBeenAskedFor("/abcé"))
	})

	It("GOPHER_MAX_SEARCH_LENGTH counts decoded characters.", ID("gopher/limit/search"), func() {
		hole := StartHole()
		hole.Serve("/f", menuOf("0Hit\t/\th\t70"))
		Expect(WithSettings(short).Gopher(hole.URL("/7/f?abcd"))).To(FailWith("INVALID_REQUEST"))
		Expect(WithSettings(short).Gopher(hole.URL("/7/f?ab%C3%A9"))).To(Have(Fields{"kind": "menu"}))
		Expect(hole).To(HaveReceived("/f\tabé\r\n"))
	})
})

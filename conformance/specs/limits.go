package specs

import (
	"strings"
	"time"

	"github.com/gophermcp/gopher-mcp/conformance/fake"
)

func init() {
	registerSizeLimits()
	registerTimeLimits()
	registerRequestLimits()
}

func registerSizeLimits() {
	const limit = 2048

	onBoth(standard, "limit/size", docsConfiguration, "A reply may be MAX_RESPONSE_SIZE bytes, header included. One more is FETCH_ERROR.", func(t *T, s *site) {
		body := strings.Repeat("x", limit-len(s.header))
		s.serveText("/fits", body)
		s.serveText("/over", body+"x")
		s.fetch(t.With(smallReplies), "/fits").Has(Fields{"kind": s.textKind, s.sizeField: len(body)})
		s.fetch(t.With(smallReplies), "/over").Fails("FETCH_ERROR")
	})

	standard("limit/size-of-binary", pythonServer, "An oversize binary is an error too, not metadata with a wrong size.", func(t *T) {
		hole, capsule := gopher.start(t), gemini.start(t)
		file := pngFile + strings.Repeat("\x00", limit)
		hole.Serve("/a", file)
		capsule.Serve("/a", "20 image/png\r\n"+file)
		t.With(smallReplies).Gopher(hole.URL("/9/a")).Fails("FETCH_ERROR")
		t.With(smallReplies).Gemini(capsule.URL("/a")).Fails("FETCH_ERROR")
		t.Gopher(hole.URL("/9/a")).Has(Fields{"bytes": len(file)})
	})

	onBoth(standard, "limit/endless", docsSecurity, "A reply that never ends is cut off at the size limit, not at the deadline.", func(t *T, s *site) {
		s.On("/a", fake.Send(s.header), fake.Endless(strings.Repeat("x", limit), time.Millisecond))
		s.fetch(t.With(smallReplies, both("TIMEOUT_SECONDS", "300")), "/a").Fails("FETCH_ERROR")
		t.Asked(s.Server, "/a")
	})

	onBoth(standard, "limit/no-window", docsConfiguration, "MAX_RENDERED_CHARS=0 returns a text whole.", func(t *T, s *site) {
		text := strings.Repeat("x", 3*windowChars)
		s.serveText("/a", text)
		s.fetch(t.With(both("MAX_RENDERED_CHARS", "0")), "/a").Has(s.text(text)).Has(Fields{"truncated": false})
	})

	standard("gopher/limit/no-menu-window", docsConfiguration, "GOPHER_MAX_MENU_ITEMS=0 returns a menu whole.", func(t *T) {
		hole := t.Hole()
		hole.Serve("", menuOf(numbered("i%d\t\tx\t0", 0, 3*windowItems)...))
		t.With(gopher.setting("MAX_MENU_ITEMS", 0)).Gopher(hole.URL("/")).Has(Fields{"items": ofLength(3 * windowItems), "truncated": false})
	})

	denying := gemini.setting("DENIED_MIME_TYPES", "Text/HTML, image/*")

	standard("gemini/limit/denied-type", docsConfiguration, "A type in GEMINI_DENIED_MIME_TYPES is CONTENT_FILTERED, and its content is withheld.", func(t *T) {
		capsule := gemini.start(t)
		capsule.Serve("/a", "20 text/HTML; charset=utf-8\r\n"+secret)
		capsule.fetch(t.With(denying), "/a").Hides(secret).Fails("CONTENT_FILTERED").Has(Fields{"error.mimeType": "text/html", "request_info.path": "/a"})
		capsule.reads(t.With(denying), "/plain")
	})

	standard("gemini/limit/denied-family", docsConfiguration, "type/* denies every subtype.", func(t *T) {
		capsule := gemini.start(t)
		capsule.Serve("/a", "20 image/png\r\n"+pngFile)
		capsule.fetch(t.With(denying), "/a").Fails("CONTENT_FILTERED").Has(Fields{"error.mimeType": "image/png"})
	})

	onBoth(extended, "limit/default-size", docsConfiguration, "By default a reply may be 16 MiB, and no more.", func(t *T, s *site) {
		s.works(t)
		body := strings.Repeat("x", 16*megabyte-len(s.header))
		s.serveText("/fits", body)
		s.serveText("/over", body+"x")
		s.fetch(t.Session, "/fits").Has(Fields{s.sizeField: len(body)})
		s.fetch(t.Session, "/over").Fails("FETCH_ERROR")
	})
}

func registerTimeLimits() {
	hasty := both("TIMEOUT_SECONDS", "0.3")

	// Both servers would finish within the base profile's timeout, so a target that ignores the setting succeeds, and fails the spec.
	onBoth(standard, "limit/silence", docsConfiguration, "A server that is silent for TIMEOUT_SECONDS is FETCH_ERROR.", func(t *T, s *site) {
		s.On("/a", fake.Delay(5*time.Second), fake.Send(s.header+"late"))
		s.fetch(t.With(hasty), "/a").Fails("FETCH_ERROR")
		s.works(t)
	})

	onBoth(standard, "limit/one-deadline", docsConfiguration, "The timeout covers the whole fetch, so a trickle does not extend it.", func(t *T, s *site) {
		s.On("/a", fake.Send(s.header), fake.Drip(strings.Repeat("x", 100), 50*time.Millisecond))
		s.fetch(t.With(hasty), "/a").Fails("FETCH_ERROR")
		s.works(t)
	})

	standard("gemini/limit/handshake", pythonServer, "A handshake that times out is FETCH_ERROR, not TLS_ERROR.", func(t *T) {
		mute := t.Hole()
		mute.Otherwise(func(fake.Request) fake.Script { return fake.Script{fake.HoldOpen()} })
		t.With(hasty).Gemini("gemini://" + mute.Address() + "/").Fails("FETCH_ERROR")
		gemini.works(t)
	})

	onBoth(standard, "limit/probe-counts", pythonServer, "The robots probe and the fetch share one timeout.", func(t *T, s *site) {
		mostOfIt := fake.Delay(400 * time.Millisecond)
		s.onRobots(mostOfIt, fake.Send(s.header))
		s.On("/a", mostOfIt, fake.Send(s.header))
		s.fetch(t.With(obeyingRobots, both("TIMEOUT_SECONDS", "0.6")), "/a").Fails("FETCH_ERROR", "ROBOTS_UNAVAILABLE")
		s.works(t)
	})
}

func registerRequestLimits() {
	short := Settings{"GOPHER_MAX_SELECTOR_LENGTH": "5", "GOPHER_MAX_SEARCH_LENGTH": "3"}

	standard("gopher/limit/selector", docsConfiguration, "GOPHER_MAX_SELECTOR_LENGTH counts decoded characters.", func(t *T) {
		hole := gopher.start(t)
		hole.fetch(t.With(short), "/abcde").Fails("INVALID_REQUEST")
		hole.fetch(t.With(short), "/abc%C3%A9").Has(gopher.text("/abcé"))
		t.Asked(hole.Server, "/abcé")
	})

	standard("gopher/limit/search", docsConfiguration, "GOPHER_MAX_SEARCH_LENGTH counts decoded characters.", func(t *T) {
		hole := t.Hole()
		hole.Serve("/f", menuOf("0Hit\t/\th\t70"))
		t.With(short).Gopher(hole.URL("/7/f?abcd")).Fails("INVALID_REQUEST")
		t.With(short).Gopher(hole.URL("/7/f?ab%C3%A9")).Has(Fields{"kind": "menu"})
		t.Received(hole, "/f\tabé\r\n")
	})
}

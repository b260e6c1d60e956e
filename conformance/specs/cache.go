package specs

import (
	"strings"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	. "github.com/gophermcp/gopher-mcp/conformance/internal/harness"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/match"
)

var _ = Describe("The cache", Section("core/windows.md#cache"), func() {
	hit := Fields{"cached": true, "cached_at": justNow, "cache_age_seconds": BeBetween(0, 600)}

	onBoth(func(s *site) {
		It("A second fetch comes from the cache, and says so.", ID("cache/hit"), core, func() {
			Expect(s.reads(client, "/a")).To(Have(uncached))
			Expect(s.reads(client, "/a")).To(Have(hit))
			Expect(s).To(HaveBeenAskedFor("/a"))
		})

		It("refresh downloads again and replaces the cached copy.", ID("cache/refresh"), core, func() {
			s.reads(client, "/a")
			s.serveText("/a", "new")
			Expect(s.fetch(client, "/a", refresh)).To(Have(s.text("new"), uncached))
			Expect(s.fetch(client, "/a")).To(Have(s.text("new"), hit))
			Expect(s).To(HaveBeenAskedFor("/a", "/a"))
		})

		It("refresh leaves no window of the old copy, even when the new one is short.",
			ID("cache/refresh-windows"), core, func() {
				s.serveText("/a", strings.Repeat("o", 2*windowChars))
				s.fetch(client, "/a")
				Expect(s.fetch(client, "/a", from(windowChars))).To(Have(s.text(strings.Repeat("o", windowChars))))
				s.serveText("/a", "new")
				s.fetch(client, "/a", refresh)
				Expect(s.fetch(client, "/a", from(windowChars))).To(Have(s.text(""), Fields{"total_chars": 3}))
			})

		It("Paths that differ only in case, and other ports, are other resources.", ID("cache/key"), core, func() {
			s.reads(client, "/a")
			s.reads(client, "/A")
			other := s.start()
			other.serveText("/a", "other")
			Expect(other.fetch(client, "/a")).To(Have(s.text("other")))
		})

		It("CACHE_ENABLED=false turns the cache off.",
			ID("cache/disabled"), standard, Section("standard/settings.md#cache-settings"), func() {
				session := WithSettings(both("CACHE_ENABLED", "false"))
				s.reads(session, "/a")
				s.reads(session, "/a")
				Expect(s).To(HaveBeenAskedFor("/a", "/a"))
			})

		It("CACHE_TTL_SECONDS=0 turns the cache off.",
			ID("cache/zero-ttl"), standard, Section("standard/settings.md#cache-settings"), func() {
				session := WithSettings(both("CACHE_TTL_SECONDS", "0"))
				s.reads(session, "/a")
				s.reads(session, "/a")
				Expect(s).To(HaveBeenAskedFor("/a", "/a"))
			})

		It("The cache holds at most MAX_CACHE_ENTRIES, and drops the least recently used.",
			ID("cache/entries"), standard, Section("standard/settings.md#cache-settings"), func() {
				session := WithSettings(both("MAX_CACHE_ENTRIES", "2"))
				for _, path := range []string{"/a", "/b", "/a", "/c", "/a", "/b"} {
					s.reads(session, path)
				}
				Expect(s).To(HaveBeenAskedFor("/a", "/b", "/c", "/b"))
			})
	})

	It("A cached result keeps the time of its download, and its age grows.",
		ID("gopher/cache/age"), core, func() {
			hole := gopher.start()
			before := time.Now()
			requested := hole.reads(client, "/a").Text("request_info.timestamp")
			var seconds OneOf
			for at := before.Truncate(time.Second); at.Before(time.Now()); at = at.Add(time.Second) {
				seconds = append(seconds, instant(at))
			}
			time.Sleep(time.Second)
			Expect(hole.reads(client, "/a")).To(Have(Fields{
				"cached_at":              seconds,
				"cache_age_seconds":      BeBetween(0.9, time.Since(before).Seconds()+0.1),
				"request_info.timestamp": requested,
			}))
		})

	It("Menus and binaries are cached too, each under its own item type.",
		ID("gopher/cache/kinds"), core, func() {
			hole := StartHole()
			hole.Serve("/a", menuOf("1T\t/\th\t70"))
			for _, item := range []struct{ path, kind string }{{"/1/a", "menu"}, {"/9/a", "binary"}} {
				Expect(client.Gopher(hole.URL(item.path))).To(Have(Fields{"kind": item.kind}))
				Expect(client.Gopher(hole.URL(item.path))).To(Have(hit, Fields{"kind": item.kind}))
			}
		})

	DescribeTable("Gemtext and binaries are cached too, with their connection's details.",
		ID("gemini/cache/kinds"), core,
		func(kind string) {
			capsule := StartCapsule()
			capsule.Serve("/gemtext", gemtextHeader+"x")
			capsule.Serve("/binary", "20 image/png\r\n"+pngFile)
			client.Gemini(capsule.URL("/" + kind))
			result := client.Gemini(capsule.URL("/" + kind))
			Expect(result).To(Have(hit, Fields{"kind": kind, "request_info.tls_version": "TLSv1.3"}))
			Expect(capsule).To(HaveBeenAskedFor("/" + kind))
		},
		EntryDescription("%v"),
		Entry(nil, "gemtext"),
		Entry(nil, "binary"),
	)

	It("Each search is cached by itself.", ID("gopher/cache/search"), core, func() {
		hole := StartHole()
		hole.Serve("/find", menuOf("0Hit\t/hit\th\t70"))
		for _, search := range []string{"a", "b", "a"} {
			Expect(client.Gopher(hole.URL("/7/find"), Args{"search": search})).To(Have(Fields{"kind": "menu"}))
		}
		Expect(hole).To(HaveReceived("/find\ta\r\n", "/find\tb\r\n"))
	})

	It("Spellings of one URL share one cached copy.", ID("gemini/cache/equivalent-urls"), core, func() {
		capsule := gemini.start()
		capsule.reads(client, "/a")
		Expect(capsule.fetch(client, "/b/../a")).To(Have(gemini.text("/a")))
		Expect(capsule).To(HaveBeenAskedFor("/a"))
	})

	It("A request with a query always reaches the server.", ID("gemini/cache/never-queries"), core, func() {
		capsule := gemini.start()
		for range 2 {
			capsule.reads(client, "/vote", Args{"input": "yes"})
		}
		capsule.reads(client, "/vote")
		Expect(capsule).To(HaveBeenAskedFor("/vote", "/vote", "/vote"))
	})

	It("Prompts, redirects, certificate requests and failures are not cached.",
		ID("gemini/cache/only-content"), core, func() {
			capsule := StartCapsule()
			for _, answer := range []struct{ reply, kind string }{
				{"10 Q\r\n", "input"},
				{"31 /b\r\n", "redirect"},
				{"60 Who\r\n", "certificate"},
				{"51 No\r\n", "error"},
				{plainHeader, "success"},
			} {
				capsule.Serve("/a", answer.reply)
				Expect(client.Gemini(capsule.URL("/a"))).To(Have(Fields{"kind": answer.kind}))
			}
		})

	It("A copy older than CACHE_TTL_SECONDS is not used.",
		ID("cache/expiry"), standard, Section("standard/settings.md#cache-settings"), func() {
			session := WithSettings(both("CACHE_TTL_SECONDS", "1"))
			sites := []*site{gopher.start(), gemini.start()}
			for _, s := range sites {
				s.reads(session, "/a")
			}
			time.Sleep(1100 * time.Millisecond)
			for _, s := range sites {
				s.reads(session, "/a")
				Expect(s).To(HaveBeenAskedFor("/a", "/a"))
			}
		})

	It("The cache holds at most GOPHER_MCP_MAX_CACHE_BYTES, over all protocols.",
		ID("cache/bytes"), extended, Source(docsConfiguration), func() {
			session := WithSettings(smallCache)
			hole := gopher.start()
			capsule := gemini.start()
			hole.reads(session, "/small")
			Expect(hole.reads(session, "/small")).To(Have(Fields{"cached": true}))
			sites := []*site{hole, capsule}
			for _, s := range sites {
				s.serveText("/large", fillerLines(smallCacheBytes*6/10))
				Expect(s.fetch(session, "/large")).To(Have(uncached))
			}
			bothKept := hole.fetch(session, "/large").Is(Fields{"cached": true}) &&
				capsule.fetch(session, "/large").Is(Fields{"cached": true})
			Expect(bothKept).To(BeFalse(), "both are cached")
		})
})

package fetching

import (
	"strings"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	. "github.com/gophermcp/gopher-mcp/conformance/internal/harness"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/match"
	. "github.com/gophermcp/gopher-mcp/conformance/specs/kit"
)

var _ = Describe("The cache", Section("core/windows.md#cache"), func() {
	hit := Fields{"cached": true, "cached_at": JustNow, "cache_age_seconds": BeBetween(0, 600)}

	OnBoth(func(s *Site) {
		It("A second fetch comes from the cache, and says so.", ID("cache/hit"), Core, func() {
			Expect(s.Reads(Client, "/a")).To(Have(Uncached))
			Expect(s.Reads(Client, "/a")).To(Have(hit))
			Expect(s).To(HaveBeenAskedFor("/a"))
		})

		It("refresh downloads again and replaces the cached copy.", ID("cache/refresh"), Core, func() {
			s.Reads(Client, "/a")
			s.ServeText("/a", "new")
			Expect(s.Fetch(Client, "/a", Refresh)).To(Have(s.Text("new"), Uncached))
			Expect(s.Fetch(Client, "/a")).To(Have(s.Text("new"), hit))
			Expect(s).To(HaveBeenAskedFor("/a", "/a"))
		})

		It("refresh leaves no window of the old copy, even when the new one is short.",
			ID("cache/refresh-windows"), Core, func() {
				s.ServeText("/a", strings.Repeat("o", 2*WindowChars))
				s.Fetch(Client, "/a")
				Expect(s.Fetch(Client, "/a", From(WindowChars))).To(Have(s.Text(strings.Repeat("o", WindowChars))))
				s.ServeText("/a", "new")
				s.Fetch(Client, "/a", Refresh)
				Expect(s.Fetch(Client, "/a", From(WindowChars))).To(Have(s.Text(""), Fields{"total_chars": 3}))
			})

		It("Paths that differ only in case, and other ports, are other resources.", ID("cache/key"), Core, func() {
			s.Reads(Client, "/a")
			s.Reads(Client, "/A")
			other := s.Start()
			other.ServeText("/a", "other")
			Expect(other.Fetch(Client, "/a")).To(Have(s.Text("other")))
		})

		It("CACHE_ENABLED=false turns the cache off.",
			ID("cache/disabled"), Standard, Section("standard/settings.md#cache-settings"), func() {
				session := WithSettings(Both("CACHE_ENABLED", "false"))
				s.Reads(session, "/a")
				s.Reads(session, "/a")
				Expect(s).To(HaveBeenAskedFor("/a", "/a"))
			})

		It("CACHE_TTL_SECONDS=0 turns the cache off.",
			ID("cache/zero-ttl"), Standard, Section("standard/settings.md#cache-settings"), func() {
				session := WithSettings(Both("CACHE_TTL_SECONDS", "0"))
				s.Reads(session, "/a")
				s.Reads(session, "/a")
				Expect(s).To(HaveBeenAskedFor("/a", "/a"))
			})

		It("The cache holds at most MAX_CACHE_ENTRIES, and drops the least recently used.",
			ID("cache/entries"), Standard, Section("standard/settings.md#cache-settings"), func() {
				session := WithSettings(Both("MAX_CACHE_ENTRIES", "2"))
				for _, path := range []string{"/a", "/b", "/a", "/c", "/a", "/b"} {
					s.Reads(session, path)
				}
				Expect(s).To(HaveBeenAskedFor("/a", "/b", "/c", "/b"))
			})
	})

	It("A cached result keeps the time of its download, and its age grows.",
		ID("gopher/cache/age"), Core, func() {
			hole := Gopher.Start()
			before := time.Now()
			requested := hole.Reads(Client, "/a").Text("request_info.timestamp")
			var seconds OneOf
			for at := before.Truncate(time.Second); at.Before(time.Now()); at = at.Add(time.Second) {
				seconds = append(seconds, Instant(at))
			}
			time.Sleep(time.Second)
			Expect(hole.Reads(Client, "/a")).To(Have(Fields{
				"cached_at":              seconds,
				"cache_age_seconds":      BeBetween(0.9, time.Since(before).Seconds()+0.1),
				"request_info.timestamp": requested,
			}))
		})

	It("Menus and binaries are cached too, each under its own item type.",
		ID("gopher/cache/kinds"), Core, func() {
			hole := StartHole()
			hole.Serve("/a", MenuOf("1T\t/\th\t70"))
			for _, item := range []struct{ path, kind string }{{"/1/a", "menu"}, {"/9/a", "binary"}} {
				Expect(Client.Gopher(hole.URL(item.path))).To(Have(Fields{"kind": item.kind}))
				Expect(Client.Gopher(hole.URL(item.path))).To(Have(hit, Fields{"kind": item.kind}))
			}
		})

	DescribeTable("Gemtext and binaries are cached too, with their connection's details.",
		ID("gemini/cache/kinds"), Core,
		func(kind string) {
			capsule := StartCapsule()
			capsule.Serve("/gemtext", GemtextHeader+"x")
			capsule.Serve("/binary", "20 image/png\r\n"+PNGFile)
			Client.Gemini(capsule.URL("/" + kind))
			result := Client.Gemini(capsule.URL("/" + kind))
			Expect(result).To(Have(hit, Fields{"kind": kind, "request_info.tls_version": "TLSv1.3"}))
			Expect(capsule).To(HaveBeenAskedFor("/" + kind))
		},
		EntryDescription("%v"),
		Entry(nil, "gemtext"),
		Entry(nil, "binary"),
	)

	It("Each search is cached by itself.", ID("gopher/cache/search"), Core, func() {
		hole := StartHole()
		hole.Serve("/find", MenuOf("0Hit\t/hit\th\t70"))
		for _, search := range []string{"a", "b", "a"} {
			Expect(Client.Gopher(hole.URL("/7/find"), Args{"search": search})).To(Have(Fields{"kind": "menu"}))
		}
		Expect(hole).To(HaveReceived("/find\ta\r\n", "/find\tb\r\n"))
	})

	It("Spellings of one URL share one cached copy.", ID("gemini/cache/equivalent-urls"), Core, func() {
		capsule := Gemini.Start()
		capsule.Reads(Client, "/a")
		Expect(capsule.Fetch(Client, "/b/../a")).To(Have(Gemini.Text("/a")))
		Expect(capsule).To(HaveBeenAskedFor("/a"))
	})

	It("A request with a query always reaches the server.", ID("gemini/cache/never-queries"), Core, func() {
		capsule := Gemini.Start()
		for range 2 {
			capsule.Reads(Client, "/vote", Args{"input": "yes"})
		}
		capsule.Reads(Client, "/vote")
		Expect(capsule).To(HaveBeenAskedFor("/vote", "/vote", "/vote"))
	})

	It("Prompts, redirects, certificate requests and failures are not cached.",
		ID("gemini/cache/only-content"), Core, func() {
			capsule := StartCapsule()
			for _, answer := range []struct{ reply, kind string }{
				{"10 Q\r\n", "input"},
				{"31 /b\r\n", "redirect"},
				{"60 Who\r\n", "certificate"},
				{"51 No\r\n", "error"},
				{PlainHeader, "success"},
			} {
				capsule.Serve("/a", answer.reply)
				Expect(Client.Gemini(capsule.URL("/a"))).To(Have(Fields{"kind": answer.kind}))
			}
		})

	It("A copy older than CACHE_TTL_SECONDS is not used.",
		ID("cache/expiry"), Standard, Section("standard/settings.md#cache-settings"), func() {
			session := WithSettings(Both("CACHE_TTL_SECONDS", "1"))
			sites := []*Site{Gopher.Start(), Gemini.Start()}
			for _, s := range sites {
				s.Reads(session, "/a")
			}
			time.Sleep(1100 * time.Millisecond)
			for _, s := range sites {
				s.Reads(session, "/a")
				Expect(s).To(HaveBeenAskedFor("/a", "/a"))
			}
		})

	It("The cache holds at most GOPHER_MCP_MAX_CACHE_BYTES, over all protocols.",
		ID("cache/bytes"), Extended, Source(DocsConfiguration), func() {
			session := WithSettings(SmallCache)
			hole := Gopher.Start()
			capsule := Gemini.Start()
			hole.Reads(session, "/small")
			Expect(hole.Reads(session, "/small")).To(Have(Fields{"cached": true}))
			sites := []*Site{hole, capsule}
			for _, s := range sites {
				s.ServeText("/large", FillerLines(SmallCacheBytes*6/10))
				Expect(s.Fetch(session, "/large")).To(Have(Uncached))
			}
			bothKept := hole.Fetch(session, "/large").Is(Fields{"cached": true}) &&
				capsule.Fetch(session, "/large").Is(Fields{"cached": true})
			ExpectThat(!bothKept, "at most one of the two large pages is cached")
		})
})

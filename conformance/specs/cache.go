package specs

import (
	"strings"
	"time"
)

func init() {
	hit := Fields{"cached": true, "cached_at": justNow, "cache_age_seconds": between(0, 600)}

	onBoth(core, "cache/hit", dataModels, "A second fetch comes from the cache, and says so.", func(t *T, s *site) {
		s.reads(t.Session, "/a").Has(uncached)
		s.reads(t.Session, "/a").Has(hit)
		t.Asked(s.Server, "/a")
	})

	core("gopher/cache/age", dataModels, "A cached result keeps the time of its download, and its age grows.", func(t *T) {
		hole := gopher.start(t)
		before := time.Now()
		requested := hole.reads(t.Session, "/a").Text("request_info.timestamp")
		var seconds OneOf
		for at := before.Truncate(time.Second); at.Before(time.Now()); at = at.Add(time.Second) {
			seconds = append(seconds, instant(at))
		}
		time.Sleep(time.Second)
		hole.reads(t.Session, "/a").Has(Fields{
			"cached_at": seconds, "cache_age_seconds": between(0.9, time.Since(before).Seconds()+0.1), "request_info.timestamp": requested,
		})
	})

	core("gopher/cache/kinds", dataModels, "Menus and binaries are cached too, each under its own item type.", func(t *T) {
		hole := t.Hole()
		hole.Serve("/a", menuOf("1T\t/\th\t70"))
		for _, item := range []struct{ path, kind string }{{"/1/a", "menu"}, {"/9/a", "binary"}} {
			t.Gopher(hole.URL(item.path)).Has(Fields{"kind": item.kind})
			t.Gopher(hole.URL(item.path)).Has(Fields{"kind": item.kind}).Has(hit)
		}
	})

	core("gemini/cache/kinds", dataModels, "Gemtext and binaries are cached too, with their connection's details.", func(t *T) {
		capsule := t.Capsule()
		capsule.Serve("/gemtext", gemtextHeader+"x")
		capsule.Serve("/binary", "20 image/png\r\n"+pngFile)
		for _, kind := range []string{"gemtext", "binary"} {
			t.Gemini(capsule.URL("/" + kind))
			t.Gemini(capsule.URL("/" + kind)).Has(Fields{"kind": kind, "request_info.tls_version": "TLSv1.3"}).Has(hit)
		}
		t.Asked(capsule, "/gemtext", "/binary")
	})

	onBoth(core, "cache/refresh", pythonServer, "refresh downloads again and replaces the cached copy.", func(t *T, s *site) {
		s.reads(t.Session, "/a")
		s.serveText("/a", "new")
		s.fetch(t.Session, "/a", refresh).Has(s.text("new")).Has(uncached)
		s.fetch(t.Session, "/a").Has(s.text("new")).Has(hit)
		t.Asked(s.Server, "/a", "/a")
	})

	onBoth(core, "cache/refresh-windows", pythonServer, "refresh leaves no window of the old copy, even when the new one is short.", func(t *T, s *site) {
		s.serveText("/a", strings.Repeat("o", 2*windowChars))
		s.fetch(t.Session, "/a")
		s.fetch(t.Session, "/a", from(windowChars)).Has(s.text(strings.Repeat("o", windowChars)))
		s.serveText("/a", "new")
		s.fetch(t.Session, "/a", refresh)
		s.fetch(t.Session, "/a", from(windowChars)).Has(s.text("")).Has(Fields{"total_chars": 3})
	})

	onBoth(core, "cache/key", pythonServer, "Paths that differ only in case, and other ports, are other resources.", func(t *T, s *site) {
		s.reads(t.Session, "/a")
		s.reads(t.Session, "/A")
		other := s.start(t)
		other.serveText("/a", "other")
		other.fetch(t.Session, "/a").Has(s.text("other"))
	})

	core("gopher/cache/search", pythonServer, "Each search is cached by itself.", func(t *T) {
		hole := t.Hole()
		hole.Serve("/find", menuOf("0Hit\t/hit\th\t70"))
		for _, search := range []string{"a", "b", "a"} {
			t.Gopher(hole.URL("/7/find"), Args{"search": search}).Has(Fields{"kind": "menu"})
		}
		t.Received(hole, "/find\ta\r\n", "/find\tb\r\n")
	})

	core("gemini/cache/equivalent-urls", pythonServer, "Spellings of one URL share one cached copy.", func(t *T) {
		capsule := gemini.start(t)
		capsule.reads(t.Session, "/a")
		capsule.fetch(t.Session, "/b/../a").Has(gemini.text("/a"))
		t.Asked(capsule.Server, "/a")
	})

	core("gemini/cache/never-queries", pythonServer, "A request with a query always reaches the server.", func(t *T) {
		capsule := gemini.start(t)
		for range 2 {
			capsule.reads(t.Session, "/vote", Args{"input": "yes"})
		}
		capsule.reads(t.Session, "/vote")
		t.Asked(capsule.Server, "/vote", "/vote", "/vote")
	})

	core("gemini/cache/only-content", pythonServer, "Prompts, redirects, certificate requests and failures are not cached.", func(t *T) {
		capsule := t.Capsule()
		for _, answer := range []struct{ reply, kind string }{
			{"10 Q\r\n", "input"}, {"31 /b\r\n", "redirect"}, {"60 Who\r\n", "certificate"}, {"51 No\r\n", "error"}, {plainHeader, "success"},
		} {
			capsule.Serve("/a", answer.reply)
			t.Gemini(capsule.URL("/a")).Has(Fields{"kind": answer.kind})
		}
	})

	for _, off := range []struct{ id, name, value string }{{"disabled", "CACHE_ENABLED", "false"}, {"zero-ttl", "CACHE_TTL_SECONDS", "0"}} {
		onBoth(standard, "cache/"+off.id, docsConfiguration, off.name+"="+off.value+" turns the cache off.", func(t *T, s *site) {
			session := t.With(both(off.name, off.value))
			s.reads(session, "/a")
			s.reads(session, "/a")
			t.Asked(s.Server, "/a", "/a")
		})
	}

	standard("cache/expiry", docsConfiguration, "A copy older than CACHE_TTL_SECONDS is not used.", func(t *T) {
		session, sites := t.With(both("CACHE_TTL_SECONDS", "1")), []*site{gopher.start(t), gemini.start(t)}
		for _, s := range sites {
			s.reads(session, "/a")
		}
		time.Sleep(1100 * time.Millisecond)
		for _, s := range sites {
			s.reads(session, "/a")
			t.Asked(s.Server, "/a", "/a")
		}
	})

	onBoth(standard, "cache/entries", docsConfiguration, "The cache holds at most MAX_CACHE_ENTRIES, and drops the least recently used.", func(t *T, s *site) {
		session := t.With(both("MAX_CACHE_ENTRIES", "2"))
		for _, path := range []string{"/a", "/b", "/a", "/c", "/a", "/b"} {
			s.reads(session, path)
		}
		t.Asked(s.Server, "/a", "/b", "/c", "/b")
	})

	extended("cache/bytes", docsConfiguration, "The cache holds at most GOPHER_MCP_MAX_CACHE_BYTES, over all protocols.", func(t *T) {
		session, hole, capsule := t.With(smallCache), gopher.start(t), gemini.start(t)
		hole.reads(session, "/small")
		hole.reads(session, "/small").Has(Fields{"cached": true})
		sites := []*site{hole, capsule}
		for _, s := range sites {
			s.serveText("/large", fillerLines(smallCacheBytes*6/10))
			s.fetch(session, "/large").Has(uncached)
		}
		bothKept := hole.fetch(session, "/large").Is(Fields{"cached": true}) && capsule.fetch(session, "/large").Is(Fields{"cached": true})
		observed(t, "both are cached", bothKept, false)
	})
}

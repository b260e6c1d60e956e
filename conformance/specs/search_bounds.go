package specs

import (
	"strings"

	"github.com/gophermcp/gopher-mcp/conformance/fake"
)

func init() {
	registerSiteBounds()
	registerNoSideEffects()
	registerGaps()
	registerEndlessSites()
}

func registerSiteBounds() {
	onEach(linkedProtocols, "search/directory", docsReading, "The walk stays at or below its directory, and counts what lies outside.", func(t *T, s *site) {
		s.publishListing("/log/", "Index", linksTo("/log/a/", "/", "/logs/", "/log/../up/")...)
		gapFor(s.search(t.Session, "/log/"), "outside").Has(Fields{"count": 3})
		t.Asked(s.Server, "/log/", "/log/a/")
	})

	extended("search/directory/of-a-file", docsReading, "From a file, the walk covers the directory that holds it.", func(t *T) {
		capsule := gemini.start(t)
		capsule.publishListing("/log/index.gmi", "Index", linksTo("a.gmi", "../b.gmi", "%2e%2e/c.gmi")...)
		capsule.search(t.Session, "/log/index.gmi").Has(Fields{"pages_read": 2})
		t.Asked(capsule.Server, "/log/index.gmi", "/log/a.gmi")
	})

	extended("search/directory/of-a-menu", docsReading, "A Gopher menu is its own directory, even without a final slash.", func(t *T) {
		hole := gopher.start(t)
		hole.publishListing("/log", "Index", linksTo("/log/a", "/logs", "/other")...)
		hole.search(t.Session, "/log").Has(Fields{"pages_read": 2})
		t.Asked(hole.Server, "/log", "/log/a")
	})

	extended("search/same-origin", docsSecurity, "Neither a link nor a redirect leads the walk to another host, port or scheme.", func(t *T) {
		capsule, otherPort := gemini.start(t), gemini.start(t)
		capsule.publishListing("/", "Index", linksTo(otherPort.URL("/a"), capsule.URLAt("localhost", "/b"), "spartan://"+capsule.Address()+"/c", "/away")...)
		capsule.redirects("/away", otherPort.URL("/d"))
		gapFor(capsule.search(t.Session, "/"), "outside").Has(Fields{"count": 4})
		t.Untouched(otherPort.Server)
		observed(t, "connections", capsule.Connections(), 2)
	})

	extended("search/redirect", docsReading, "A redirect within the site is followed, and its target is read once.", func(t *T) {
		capsule := gemini.start(t)
		capsule.publishListing("/", "Index", linksTo("/old", "/older", "/new")...)
		capsule.redirects("/old", "/new")
		capsule.redirects("/older", "/old")
		capsule.publishListing("/new", "A needle")
		capsule.search(t.With(withoutCache), "/").Has(Fields{"hits.*.url": []string{capsule.URL("/new")}})
		observed(t, "paths requested", capsule.Paths(), inAnyOrder("/", "/old", "/older", "/new"))
	})

	extended("search/redirect/at-the-start", docsReading, "When the start redirects to its directory, that directory bounds the walk.", func(t *T) {
		capsule := gemini.start(t)
		capsule.redirects("/log", "/log/")
		capsule.publishListing("/log/", "Index", linksTo("a", "/other")...)
		capsule.search(t.Session, "/log").Has(Fields{"kind": "search"})
		t.Asked(capsule.Server, "/log", "/log/", "/log/a")
	})

	extended("search/max-depth", docsReading, "max_depth bounds the links followed from the start, and the pages beyond are counted.", func(t *T) {
		capsule := gemini.start(t)
		capsule.publishListing("/", "Index", linksTo("/a")...)
		capsule.publishListing("/a", "A", linksTo("/b", "/c")...)
		capsule.search(t.Session, "/", Args{"max_depth": 0}).Has(Fields{"pages_read": 1, "cursor": absent})
		gapFor(capsule.search(t.Session, "/", Args{"max_depth": 1}), "depth").Has(Fields{"count": 2})
		observed(t, "paths requested", strings.Join(capsule.Paths(), " "), matching(`^(/ )+/a$`))
	})
}

func registerNoSideEffects() {
	onEach(takingInput, "search/no-queries", docsSecurity, "Neither a link nor a redirect with a query is followed.", func(t *T, s *site) {
		s.publishListing("/", "Index", linksTo("/vote?up", "/empty?", "/indirect")...)
		s.redirects("/indirect", "/vote?down")
		gapFor(s.search(t.Session, "/"), "query").Has(Fields{"count": 3})
		t.Asked(s.Server, "/", "/indirect")
	})

	extended("gopher/search/no-queries", docsSecurity, "Type-7 items and selectors with a query are not followed, and the former are listed as search endpoints.", func(t *T) {
		hole := gopher.start(t)
		hole.Serve("/", menuOf(itemOn(hole.Server, "7Find", "/find"), itemOn(hole.Server, "1Vote", "/vote?up"), itemOn(hole.Server, "hHidden", "URL:"+hole.URL("/1/vote%09up"))))
		hole.search(t.Session, "/").Has(Fields{"search_endpoints": []string{hole.URL("/7/find")}})
		t.Asked(hole.Server, "/")
	})

	extended("search/endpoints", docsReading, "A Gemini page that prompts, and a Spartan prompt line, are listed as search endpoints.", func(t *T) {
		capsule, book := gemini.start(t), spartan.start(t)
		capsule.publishListing("/", "Index", linksTo("/find")...)
		capsule.Serve("/find", "10 Terms\r\n")
		book.publishListing("/", "=: /find Terms")
		for _, s := range []*site{capsule, book} {
			s.search(t.Session, "/").Has(Fields{"search_endpoints": []string{s.URL("/find")}})
		}
		t.Asked(book.Server, "/")
	})

	extended("search/no-identity", docsSecurity, "The walk never sends an identity, nor uses a page that was cached under one.", func(t *T) {
		capsule := gemini.start(t)
		createIdentity(t.Session, capsule.URL("/"))
		capsule.publishListing("/", "Index", linksTo("/inbox")...)
		capsule.publishListing("/inbox", "A needle")
		capsule.read(t.Session, "/inbox").Has(pageOf("A needle"))
		capsule.Serve("/inbox", "60 Who\r\n")
		result := capsule.search(t.Session, "/")
		result.Has(Fields{"hits": ofLength(0)})
		gapFor(result, "identity").Has(Fields{"examples": []string{capsule.URL("/inbox")}})
		for _, exchange := range capsule.Exchanges()[1:] {
			observed(t, "client certificate for "+exchange.Path, exchange.ClientCertificate, nil)
		}
	})

	onEach(linkedProtocols, "search/robots", docsReading, "The walk obeys the group for indexer, and on Gopher the one for veronica, and counts what they forbid.", func(t *T, s *site) {
		s.policy(groupFor("indexer", "/a") + groupFor("veronica", "/b"))
		s.publishListing("/", "Index", linksTo("/a/", "/b/", "/c/")...)
		allowed := []string{"/", "/c/"}
		if !s.name.HasMenus() {
			allowed = append(allowed, "/b/")
		}
		gapFor(s.search(t.With(obeyingRobots), "/"), "robots").Has(Fields{"count": 4 - len(allowed)})
		observed(t, "pages requested", s.pages(), inAnyOrder(allowed...))
	})

	extended("gopher/search/robots-only-for-walks", docsReading, "The groups for indexer and veronica bind the walk and not a single read, whichever comes first.", func(t *T) {
		session, hole := t.With(obeyingRobots), gopher.start(t)
		hole.policy(groupFor("indexer", "/") + groupFor("veronica", "/"))
		hole.readsPage(session, "/a")
		searchSite(session, hole.textURL("/a")).Fails("BLOCKED_BY_ROBOTS")
		hole.readsPage(session, "/b")
	})
}

func registerGaps() {
	extended("search/gap/error", docsReading, "A page that fails is counted with its URL, and the walk goes on.", func(t *T) {
		capsule := gemini.start(t)
		capsule.publishListing("/", "Index", linksTo("/gone", "/reset", "/good")...)
		capsule.Serve("/gone", "51\r\n")
		capsule.On("/reset", fake.Reset())
		capsule.publishListing("/good", "A needle")
		result := capsule.search(t.Session, "/")
		result.Has(Fields{"hits": ofLength(1), "pages_read": 2})
		gapFor(result, "error").Has(Fields{"count": 2, "examples": inAnyOrder(capsule.URL("/gone"), capsule.URL("/reset"))})
	})

	extended("search/gap/binary", docsReading, "Binaries are counted, and those that a menu marks as such are not fetched.", func(t *T) {
		hole := gopher.start(t)
		hole.Serve("/", menuOf(itemOn(hole.Server, "9File", "/file"), itemOn(hole.Server, "IPhoto", "/photo"), itemOn(hole.Server, "0Mislabelled", "/png")))
		hole.Serve("/png", pngFile+"needle")
		result := hole.search(t.Session, "/")
		result.Has(Fields{"hits": ofLength(0)})
		gapFor(result, "binary").Has(Fields{"count": 3})
		t.Asked(hole.Server, "/", "/png")
	})

	extended("search/gap/incomplete", docsReading, "A page that was cut short is searched as far as it came, and is counted.", func(t *T) {
		result := gemtextSite(t, "A needle\n"+fillerLines(4096)).search(t.With(smallReplies), "/page")
		result.Has(Fields{"hits": ofLength(1)})
		gapFor(result, "incomplete").Has(Fields{"count": 1})
	})

	extended("search/dead-start", docsReading, "When the start fails, the result is that error and not an empty search.", func(t *T) {
		capsule := gemini.start(t)
		capsule.Serve("/", "51 Gone\r\n")
		capsule.search(t.Session, "/").Fails("PERMANENT_ERROR")
	})
}

func registerEndlessSites() {
	extended("search/cycle", docsReading, "Cycles and other spellings of a URL end the walk with each page requested once.", func(t *T) {
		capsule := gemini.start(t)
		capsule.publishListing("/", "Index", linksTo("/a", "/a#part", "./x/../a", "/%61", "GEMINI://"+capsule.Address()+"/a", capsule.URL(""), "/loop")...)
		capsule.publishListing("/a", "A", linksTo("/", "/a")...)
		capsule.redirects("/loop", "/pool")
		capsule.redirects("/pool", "/loop")
		capsule.search(t.With(withoutCache), "/").Has(Fields{"pages_read": 2, "cursor": absent})
		observed(t, "paths requested", capsule.Paths(), inAnyOrder("/", "/a", "/loop", "/pool"))
	})

	// generating answers every path with links to new ones below it.
	generating := func(t *T, links int) *site {
		capsule := gemini.start(t)
		page := capsule.listing("Generated", linksTo(numbered("%d/", 0, links)...)...)
		capsule.Otherwise(func(fake.Request) fake.Script { return fake.Script{fake.Send(page)} })
		return capsule
	}

	extended("search/endless/deep", docsReading, "A path that deepens without end stops at the default depth of 10.", func(t *T) {
		result := generating(t, 1).search(t.Session, "/")
		result.Has(Fields{"pages_read": 11, "cursor": absent})
		gapFor(result, "depth").Has(Fields{"count": 1})
	})

	extended("search/endless/wide", docsSecurity, "A site with more links than a walk can hold ends within max_pages and the budget, and says so.", func(t *T) {
		result := fits(t, generating(t, 20000).search(t.Session, "/", Args{"max_pages": 8}), defaultBudget)
		result.Has(Fields{"pages_read": 8, "cursor": words})
		gapFor(result, "overflow").Has(Fields{"count": between(1, 160000)})
	})

	extended("search/endless/redirects", docsSecurity, "Redirects to ever new paths end in bounded time, and are reported.", func(t *T) {
		capsule := gemini.start(t)
		capsule.publishListing("/", "Index", linksTo("/r")...)
		capsule.Otherwise(func(request fake.Request) fake.Script { return fake.Script{fake.Send("30 " + request.Path + "r\r\n")} })
		capsule.search(t.Session, "/").Has(Fields{"pages_read": 1, "not_read": ofLength(1)})
		observed(t, "requests", len(capsule.Paths()), between(2, 51))
	})
}

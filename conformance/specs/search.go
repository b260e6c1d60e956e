package specs

import (
	"slices"
	"strings"
	"time"

	"github.com/gophermcp/gopher-mcp/conformance/fake"
	"github.com/gophermcp/gopher-mcp/conformance/internal/mcpclient"
)

var forNeedle = Args{"query": "needle"}

func init() {
	registerHits()
	registerMaps()
	registerCursors()
}

// searchSite calls smolnet_search.
func searchSite(session *Session, url string, args ...Args) Result {
	return session.Call("smolnet_search", append(args, Args{"url": url})...)
}

// search looks for the needle from the listing at path.
func (s *site) search(session *Session, path string, args ...Args) Result {
	return searchSite(session, s.listingURL(path), append(args, forNeedle)...)
}

// gapFor is the member of not_read with reason, or an absent value.
func gapFor(result Result, reason string) Value {
	for _, gap := range result.List("not_read") {
		if gap.Is(Fields{"reason": reason}) {
			return gap
		}
	}
	return result.Member("the gap for " + reason)
}

// publishPosts serves an index at / and count posts that link back to it. It returns every path.
func (s *site) publishPosts(count int, prose string) []string {
	posts := numbered("/post-%03d/", 0, count)
	s.publishListing("/", "Index", linksTo(posts...)...)
	for _, post := range posts {
		s.publishListing(post, prose, linksTo("/")...)
	}
	return append(posts, "/")
}

func registerHits() {
	onEach(linkedProtocols, "search/hit", docsReading, "A hit has the page's URL, a snippet, the count, and an offset for smolnet_read.", func(t *T, s *site) {
		s.publishListing("/", "Index", linksTo("/a/", "/b/")...)
		s.publishListing("/a/", "Nothing")
		s.publishListing("/b/", "Ünïcode\n"+fillerLines(3000)+"A NÉEDLE, and a needle.")
		hit := s.search(t.Session, "/").Has(Fields{
			"kind": "search", "url": s.listingURL("/"), "pages_read": 3, "hits": ofLength(1), "not_read": absent, "cursor": absent, "request_info": absent,
		}).At("hits.0").Has(Fields{"url": s.listingURL("/b/"), "snippet": containing("NÉEDLE"), "matches": 2})
		text := readURL(t.Session, hit.Text("url"), from(hit.Int("offset"))).Text("text")
		observed(t, "snippet is at its offset", strings.HasPrefix(strings.Join(strings.Fields(text), " "), strings.Join(strings.Fields(hit.Text("snippet")), " ")), true)
	})

	extended("search/no-hits", docsReading, "No hits is an empty array beside the number of pages read.", func(t *T) {
		gemtextSite(t, "Hay").search(t.Session, "/page").Has(Fields{"hits": ofLength(0), "pages_read": 1})
	})

	extended("search/ranking", docsReading, "A page that matches more often comes first.", func(t *T) {
		capsule := gemini.start(t)
		capsule.publishListing("/", "Index", linksTo("/once", "/often")...)
		capsule.publishListing("/once", "# Once\nneedle")
		capsule.publishListing("/often", "# Often\nneedle needle needle")
		capsule.search(t.Session, "/").Has(Fields{"hits.*.title": []string{"Often", "Once"}})
	})

	extended("search/text-files", docsReading, "A search reads Gopher text files too.", func(t *T) {
		hole := gopher.start(t)
		hole.Serve("/", menuOf(itemOn(hole.Server, "0Notes", "/notes.txt")))
		hole.Serve("/notes.txt", "A needle\r\n.\r\n")
		hole.search(t.Session, "/").Has(Fields{"hits.*.url": []string{hole.textURL("/notes.txt")}})
	})

	extended("search/labels-first", docsReading, "Links whose labels match are read first.", func(t *T) {
		capsule := gemini.start(t)
		capsule.publishListing("/", "Index", append(linksTo(numbered("/%d", 0, 30)...), listedLink{"/wanted", "On the Needle"})...)
		capsule.search(t.Session, "/", Args{"max_pages": 2}).Has(Fields{"pages_read": 2})
		t.Asked(capsule.Server, "/", "/wanted")
	})

	extended("search/breadth-first", docsReading, "Nearer pages are read before deeper ones.", func(t *T) {
		capsule := gemini.start(t)
		capsule.publishListing("/", "Index", linksTo("/a", "/b")...)
		capsule.publishListing("/a", "A", linksTo("/deep")...)
		capsule.search(t.Session, "/", Args{"max_pages": 3}).Has(Fields{"pages_read": 3})
		observed(t, "paths requested", capsule.Paths(), inAnyOrder("/", "/a", "/b"))
	})

	extended("search/progress", docsReading, "Given a progress token, a walk reports rising progress.", func(t *T) {
		capsule := gemini.start(t)
		capsule.publishPosts(5, "Hay")
		result := t.CallWith(mcpclient.Params{Name: "smolnet_search", Arguments: Args{"url": capsule.URL("/")}, WantProgress: true})
		observed(t, "notifications", len(result.Reply.Progress), between(1, 100))
		for i, later := range result.Reply.Progress[1:] {
			observed(t, "progress rises", later.Progress > result.Reply.Progress[i].Progress, true)
		}
	})

	extended("search/size/one-of-300", docsReading, "A phrase wrapped across info lines in one of 300 posts is found in under 2.5 KB, with each page requested once.", func(t *T) {
		hole := gopher.start(t)
		paths := hole.publishPosts(300, fillerLines(2000))
		hole.publishListing(paths[250], fillerLines(1000)+"we kept two\nferrets that year\n"+fillerLines(1000))
		fits(t, searchSite(t.With(withoutCache), hole.listingURL("/"), Args{"query": "kept two ferrets", "max_pages": 500}), 2499).Has(Fields{
			"hits.*.url": []string{hole.listingURL(paths[250])}, "pages_read": 301, "cursor": absent,
		})
		observed(t, "paths requested", hole.Paths(), inAnyOrder(paths...))
	})
}

func registerMaps() {
	extended("search/map", docsReading, "Without a query the result is a map: the pages with their titles, the nearest first.", func(t *T) {
		capsule := gemini.start(t)
		capsule.publishListing("/", "# Home", linksTo("/a")...)
		capsule.publishListing("/a", "# Near", linksTo("/b")...)
		capsule.publishListing("/b", "# Far")
		searchSite(t.Session, capsule.URL("/")).Has(Fields{
			"kind": "map", "pages.*.url": []string{capsule.URL("/"), capsule.URL("/a"), capsule.URL("/b")}, "pages.*.title": []string{"Home", "Near", "Far"}, "hits": absent,
		})
	})

	extended("search/map/text-files", docsReading, "A map lists Gopher text files from their menus, without fetching them.", func(t *T) {
		hole := gopher.start(t)
		hole.Serve("/", menuOf(itemOn(hole.Server, "0Notes", "/notes.txt")))
		searchSite(t.Session, hole.listingURL("/")).Has(Fields{"pages.1": Fields{"url": hole.textURL("/notes.txt"), "title": "Notes"}, "pages_read": 1})
		t.Asked(hole.Server, "/")
	})

	extended("search/map/budget", docsReading, "A map that passes the result budget is continued by cursor, and lists each page once.", func(t *T) {
		hole := gopher.start(t)
		hole.Serve("/", menuOf(numbered(itemOn(hole.Server, "0Text", "/%d.txt"), 0, 2000)...))
		calls := callsOf(t, func(cursor Args) Result {
			return fits(t, searchSite(t.Session, hole.listingURL("/"), cursor), defaultBudget)
		})
		observed(t, "pages", gathered(calls, "pages.*.url"), append([]string{hole.listingURL("/")}, numbered(hole.textURL("/%d.txt"), 0, 2000)...))
	})
}

func registerCursors() {
	extended("search/max-pages", docsReading, "By default a call reads 50 pages, says how many wait, and gives a cursor.", func(t *T) {
		hole := gopher.start(t)
		hole.publishPosts(70, "Hay")
		result := hole.search(t.Session, "/")
		result.Has(Fields{"pages_read": 50, "cursor": words})
		gapFor(result, "budget").Has(Fields{"count": 21})
		observed(t, "requests", hole.Paths(), ofLength(50))
	})

	onBoth(extended, "search/cursor/paced", docsReading, "A paced walk completes over several calls, with no page missed and none requested twice.", func(t *T, s *site) {
		session, paths := t.Start(withoutCache, both("REQUESTS_PER_MINUTE", "6000")), s.publishPosts(44, "Hay")
		s.publishListing(paths[43], "A needle")
		var calls []Result
		tookAtLeast(t, 390*time.Millisecond, func() {
			calls = callsOf(t, func(cursor Args) Result { return s.search(session, "/", cursor, Args{"max_pages": 10}) })
		})
		observed(t, "hits", gathered(calls, "hits.*.url"), []string{s.listingURL(paths[43])})
		observed(t, "calls", len(calls), 5)
		calls[4].Has(Fields{"pages_read": 45, "not_read": absent})
		observed(t, "paths requested", s.Paths(), inAnyOrder(paths...))
	})

	extended("search/cursor/more-hits", docsReading, "A call returns at most ten hits, and the cursor brings the rest without fetching again.", func(t *T) {
		hole := gopher.start(t)
		hole.publishPosts(25, "A needle")
		calls := callsOf(t, func(cursor Args) Result { return hole.search(t.With(withoutCache), "/", cursor) })
		calls[0].Has(Fields{"hits": ofLength(10), "more_results": 15})
		observed(t, "hits", gathered(calls, "hits.*.url"), inAnyOrder(numbered(hole.listingURL("/post-%03d/"), 0, 25)...))
		observed(t, "requests", hole.Paths(), ofLength(26))
	})

	extended("search/cursor/foreign", docsReading, "A cursor that is unknown, or from another URL or query, is INVALID_REQUEST with a next step, and the walk survives.", func(t *T) {
		hole, other := gopher.start(t), gopher.start(t)
		hole.publishPosts(3, "Hay")
		cursor := Args{"cursor": hole.search(t.Session, "/", Args{"max_pages": 1}).Text("cursor")}
		for _, result := range []Result{
			hole.search(t.Session, "/", Args{"cursor": "made-up"}), other.search(t.Session, "/", cursor),
			searchSite(t.Session, hole.listingURL("/"), cursor, Args{"query": "other"}), searchSite(t.Session, hole.listingURL("/"), cursor),
		} {
			result.Fails("INVALID_REQUEST").Has(Fields{"error.next_step": words})
		}
		t.Untouched(other.Server)
		hole.search(t.Session, "/", cursor).Has(Fields{"pages_read": 4})
	})

	extended("search/cursor/used", docsReading, "A cursor that was used already is refused or repeats its answer. It never skips hits silently.", func(t *T) {
		hole := gopher.start(t)
		hole.publishPosts(6, "A needle")
		twoPages := Args{"max_pages": 2}
		cursor := Args{"cursor": hole.search(t.Session, "/", twoPages).Text("cursor")}
		hits := hole.search(t.Session, "/", twoPages, cursor).Texts("hits.*.url")
		if again := hole.search(t.Session, "/", twoPages, cursor); !again.Is(Fields{"hits.*.url": hits}) {
			again.Fails("INVALID_REQUEST").Has(Fields{"error.next_step": words})
		}
	})

	extended("search/slow-down", docsReading, "A long back-off ends the call with a cursor, and the pages not yet asked for are not called failures.", func(t *T) {
		session, capsule := t.Start(), gemini.start(t)
		posts := numbered("/%d", 0, 20)
		capsule.publishListing("/", "A needle", linksTo(posts...)...)
		capsule.Otherwise(func(fake.Request) fake.Script { return fake.Script{fake.Send("44 120\r\n")} })
		result := capsule.search(session, "/")
		result.Has(Fields{"hits": ofLength(1), "cursor": words})
		unasked := slices.DeleteFunc(posts, func(path string) bool { return slices.Contains(capsule.Paths(), path) })
		observed(t, "pages not asked for", len(unasked), between(15, 19))
		gapFor(result, "budget").Has(Fields{"count": between(float64(len(unasked)), 20)})
	})
}

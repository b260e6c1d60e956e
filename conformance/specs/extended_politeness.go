package specs

import (
	"context"
	"fmt"
	"strings"
	"sync"
	"time"

	"github.com/gophermcp/gopher-mcp/conformance/fake"
	"github.com/gophermcp/gopher-mcp/conformance/internal/mcpclient"
)

const smallCacheBytes = 400000

var smallCache = Settings{"GOPHER_MCP_MAX_CACHE_BYTES": fmt.Sprint(smallCacheBytes)}

func init() {
	registerStricterRobots()
	registerBuckets()
	registerConnections()
	registerSharedDownloads()
}

func registerStricterRobots() {
	extended("gemini/robots/star-always", docsFetching, "The group for * applies beside those for webproxy and indexer.", func(t *T) {
		capsule := gemini.start(t)
		capsule.policy(groupFor("*", "/a") + groupFor("indexer", "/b") + groupFor("webproxy", ""))
		capsule.enforces(t, t.With(obeyingRobots), []string{"/a", "/b"}, []string{"/c"})
	})

	extended("gopher/robots/no-slash", docsFetching, "A policy is found under the selector robots.txt.", func(t *T) {
		hole := gopher.start(t)
		hole.Serve("robots.txt", disallowPrivate)
		hole.Serve("/robots.txt", menuOf("3Not found\t\terror.invalid\t1"))
		hole.enforces(t, t.With(obeyingRobots), []string{"/private"}, []string{"/a"})
	})

	extended("gopher/robots/side-by-side", docsFetching, "The two places for a policy are asked at the same time.", func(t *T) {
		hole := gopher.start(t)
		hole.meet(robotsPaths...)
		hole.reads(t.With(obeyingRobots), "/a")
	})

	extended("gopher/robots/directory", docsFetching, "A rule for a directory covers its selector without the final slash.", func(t *T) {
		hole := gopher.start(t)
		hole.policy(groupFor("*", "/path/"))
		hole.enforces(t, t.With(obeyingRobots), []string{"/path", "/path/a"}, []string{"/pathway"})
	})

	extended("gopher/robots/whole-site", docsFetching, "Disallow: / covers the empty selector, and those without a slash.", func(t *T) {
		gopher.works(t)
		hole := gopher.start(t)
		hole.policy(groupFor("*", "/"))
		hole.enforces(t, t.With(obeyingRobots), []string{"", "about", "/a"}, nil)
	})

	extended("gemini/robots/many-wildcards", docsSecurity, "Rules full of wildcards are matched in bounded time.", func(t *T) {
		capsule, path := gemini.start(t), "/"+strings.Repeat("a", 900)
		capsule.policy("User-agent: *\n" + strings.Repeat("Disallow: /"+strings.Repeat("*a", 100)+"b$\n", 2000))
		capsule.enforces(t, t.With(obeyingRobots), []string{path + "b"}, []string{path})
	})

	onEach(linkedProtocols, "robots/every-tool", docsFetching, "Read, search and feed obey robots.txt, and do not say how to get round it.", func(t *T, s *site) {
		s.policy(disallowPrivate)
		session, url := t.With(obeyingRobots), s.listingURL("/private/")
		readURL(session, url).Hides("ROBOTS_EXEMPT").Hides("RESPECT_ROBOTS").Fails("BLOCKED_BY_ROBOTS")
		searchSite(session, url).Fails("BLOCKED_BY_ROBOTS")
		readFeeds(session, []string{url}).Has(Fields{"problems.0.code": "BLOCKED_BY_ROBOTS"})
		observed(t, "pages requested", s.pages(), ofLength(0))
	})

	onBoth(extended, "robots/exempt-hosts", docsConfiguration, "A host in ROBOTS_EXEMPT_HOSTS is not probed, and other hosts still are.", func(t *T, s *site) {
		s.policy(disallowPrivate)
		session := t.With(obeyingRobots, both("ROBOTS_EXEMPT_HOSTS", "LocalHost"))
		s.fetchURL(session, s.URLAt("localhost", s.textType+"/private")).Has(s.text("/private"))
		t.Asked(s.Server, "/private")
		s.fetch(session, "/private").Fails("BLOCKED_BY_ROBOTS")
	})
}

func registerBuckets() {
	// A turn comes every two minutes, which is longer than any queue may be.
	rarely, singly := both("REQUESTS_PER_MINUTE", "0.5"), both("REQUEST_BURST", "1")

	onBoth(extended, "pacing/burst", docsConfiguration, "By default five requests go out before pacing starts.", func(t *T, s *site) {
		session, paths := t.Start(rarely), numbered("/%d", 0, 5)
		for _, path := range paths {
			s.reads(session, path)
		}
		s.fetch(session, "/sixth").Fails("SLOW_DOWN")
		t.Asked(s.Server, paths...)
	})

	onEach(everyProtocol, "pacing/long-queue", docsFetching, "A wait of more than a minute is SLOW_DOWN, with the time to wait, and a refused call takes no turn.", func(t *T, s *site) {
		session := t.Start(rarely, singly)
		s.readsPage(session, "/a")
		for range 2 {
			s.read(session, "/b").Fails("SLOW_DOWN").Has(Fields{"error.retry_after_seconds": between(60, 120)})
		}
		t.Asked(s.Server, s.wirePath("/a"))
	})

	extended("pacing/per-prefix", docsFetching, "The protocols under the GOPHER_ settings share a host's turns.", func(t *T) {
		session := t.Start(rarely, singly)
		gopher.start(t).readsPage(session, "/a")
		for _, p := range []protocol{gophers, spartan, nex, finger} {
			p.start(t).read(session, "/a").Fails("SLOW_DOWN")
		}
	})

	extended("pacing/wait-is-not-charged", docsFetching, "Waiting for a turn is not charged to the deadline.", func(t *T) {
		session, hole := t.Start(impatient, singly, both("REQUESTS_PER_MINUTE", "48")), gopher.start(t)
		tookAtLeast(t, 1200*time.Millisecond, func() {
			hole.reads(session, "/a")
			hole.reads(session, "/b")
		})
	})

	extended("gemini/slow-down/exponential", geminiSpec+", Status 44", "Each further 44 without a number makes the back-off longer.", func(t *T) {
		session, capsule := t.Start(both("TIMEOUT_SECONDS", "0.9")), gemini.start(t)
		capsule.Serve("/busy", "44 Easy there\r\n")
		backOff := func() float64 {
			capsule.fetch(session, "/busy").Has(Fields{"error.status": 44})
			var seconds float64
			capsule.fetch(session, "/a").Fails("SLOW_DOWN").At("error.retry_after_seconds").Decode(&seconds)
			return seconds
		}
		first := backOff()
		observed(t, "first back-off", first, between(0.9, 5))
		time.Sleep(time.Duration(first * float64(time.Second)))
		observed(t, "second back-off", backOff(), between(first*1.2, 300))
	})
}

// heldBack makes every unscripted path wait for the returned function.
func (s *site) heldBack() (release func()) {
	gate := make(chan struct{})
	s.Otherwise(func(request fake.Request) fake.Script {
		return fake.Script{fake.Await(gate), fake.Send(s.header + request.Path)}
	})
	return sync.OnceFunc(func() { close(gate) })
}

func registerConnections() {
	onBoth(extended, "pacing/five-per-host", docsFetching, "Separate calls open five connections to a host and no more, and those that wait hold no slot.", func(t *T, s *site) {
		session, other := t.With(both("MAX_CONCURRENT_REQUESTS", "6")), s.start(t)
		other.reads(session, "/control")
		release := s.heldBack()
		t.Together(append(eachOf(numbered("/%d", 0, 12), func(path string) { s.reads(session, path) }), func() {
			defer release()
			awaitRequests(t, s.Server, 5)
			s.fetchURL(session, other.URLAt("localhost", s.textType+"/a")).Has(s.text("/a"))
		})...)
		observed(t, "connections at once", s.Peak(), 5)
	})

	extended("pacing/sixteen-at-once", docsConfiguration, "By default a batch asks sixteen hosts at once, and no more.", func(t *T) {
		hole := gopher.start(t)
		hole.works(t)
		session, _ := throughProxy(t, hole.Server)
		release := hole.heldBack()
		t.Together(func() {
			session.Call("gopher_batch_fetch", Args{"urls": numbered("gopher://host%[1]d.onion/0/%[1]d", 0, 24)}).Has(Fields{"result.*.text": numbered("/%d", 0, 24)})
		}, func() {
			defer release()
			awaitRequests(t, hole.Server, 16)
		})
		observed(t, "connections at once", hole.Peak(), 16)
	})
}

func registerSharedDownloads() {
	onBoth(extended, "shared/with-cache-off", docsFetching, "Identical requests in flight share one download, even with the cache off.", func(t *T, s *site) {
		s.On("/a", fake.Delay(300*time.Millisecond), fake.Send(s.header+"Shared"))
		s.batch(t.With(withoutCache), []string{"/a", "/a", "/a"}).Has(Fields{"result.*." + s.textField: []string{"Shared", "Shared", "Shared"}})
		t.Asked(s.Server, "/a")
	})

	extended("gemini/shared/not-across-inputs", docsFetching, "Requests with different inputs share nothing.", func(t *T) {
		capsule := gemini.start(t)
		capsule.Otherwise(func(request fake.Request) fake.Script {
			return fake.Script{fake.Delay(50 * time.Millisecond), fake.Send(plainHeader + request.Query)}
		})
		t.Together(eachOf([]string{"one", "two", "three"}, func(input string) {
			capsule.fetch(t.Session, "/a", Args{"input": input}).Has(gemini.text(input))
		})...)
	})

	onBoth(extended, "shared/one-cancels", docsFetching, "The caller that began a shared download may cancel without failing the others.", func(t *T, s *site) {
		s.works(t)
		const toArrive = 100 * time.Millisecond
		release, client := s.heldBack(), t.Client()
		ctx, cancel := context.WithCancel(t.Context())
		defer cancel()
		go func() {
			// This caller is cancelled, so it has no result to check.
			_, _ = client.Call(ctx, mcpclient.Params{Name: s.fetchTool(), Arguments: Args{"url": s.textURL("/a")}})
		}()
		awaitRequests(t, s.Server, 1)
		time.AfterFunc(toArrive, cancel)
		time.AfterFunc(2*toArrive, release)
		s.reads(t.Session, "/a")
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

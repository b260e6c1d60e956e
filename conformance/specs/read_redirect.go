package specs

import (
	"fmt"
)

func init() {
	registerFollowing()
	registerGuardedHops()
}

// chainOf makes /0 lead to /length, and returns the paths that redirect.
func (s *site) chainOf(length int) []string {
	hops := numbered("/%d", 0, length)
	for i, hop := range hops {
		s.redirects(hop, fmt.Sprint("/", i+1))
	}
	return hops
}

func registerFollowing() {
	onEach(takingInput, "read/redirect/chain", docsReading, "A page behind three redirects takes one call, which reports the chain.", func(t *T, s *site) {
		hops := s.chainOf(3)
		s.read(t.Session, "/0").Has(pageOf("/3")).Has(Fields{"url": s.URL("/3"), "redirects": numbered(s.URL("/%d"), 0, 3)})
		t.Asked(s.Server, append(hops, "/3")...)
	})

	onEach(takingInput, "read/redirect/limit", docsReading, "Five redirects are followed. A sixth is INVALID_REDIRECT, and its target is not requested.", func(t *T, s *site) {
		hops := s.chainOf(6)
		s.read(t.Session, "/0").Fails("INVALID_REDIRECT")
		t.Asked(s.Server, hops...)
		s.read(t.Session, "/1").Has(pageOf("/6"))
	})

	onEach(takingInput, "read/redirect/loop", docsReading, "A loop is INVALID_REDIRECT as soon as it closes.", func(t *T, s *site) {
		s.redirects("/a", "/b")
		s.redirects("/b", "/a")
		s.read(t.Session, "/a").Fails("INVALID_REDIRECT")
		t.Asked(s.Server, "/a", "/b")
	})

	extended("read/redirect/links", docsReading, "Links are resolved against the final URL.", func(t *T) {
		capsule := gemini.start(t)
		capsule.Serve("/about", "31 about/\r\n")
		capsule.publishListing("/about/", "About", listedLink{"me.gmi", "Me"})
		capsule.read(t.Session, "/about").Has(Fields{"text": containing(capsule.URL("/about/me.gmi"))})
	})

	extended("read/redirect/other-protocol", docsReading, "A redirect to another protocol that can be read is followed.", func(t *T) {
		capsule, hole := gemini.start(t), gopher.start(t)
		capsule.redirects("/a", hole.textURL("/b"))
		capsule.read(t.Session, "/a").Has(pageOf("/b")).Has(Fields{"url": hole.textURL("/b")})
	})

	extended("read/redirect/unsupported-scheme", docsReading, "A redirect to an unsupported scheme is returned, with a note, and not followed.", func(t *T) {
		capsule, web := gemini.start(t), t.Hole()
		location := "https://" + web.Address() + "/a"
		capsule.redirects("/a", location)
		capsule.read(t.Session, "/a").Has(Fields{"kind": "redirect", "url": capsule.URL("/a"), "new_url": location, "note": words})
		t.Untouched(web)
	})

	onEach(takingInput, "read/redirect/drops-input", docsSecurity, "A hop never carries the input, and the chain does not show it.", func(t *T, s *site) {
		s.redirects("/a", "/b")
		s.read(t.Session, "/a", secretInput).Hides(secret).Has(pageOf("/b")).Has(Fields{"redirects": []string{s.URL("/a")}})
		observed(t, "last request", lastExchange(s.Server).Raw, lacking(secret))
	})

	onEach(takingInput, "read/redirect/read-on-after-input", docsSecurity, "Reading on in a page that an input was redirected to does not submit the input again.", func(t *T, s *site) {
		s.redirects("/post", "/thread")
		s.publish("/thread", fillerLines(500))
		next := s.read(t.Session, "/post", secretInput, Args{"max_chars": 100}).Int("next_offset")
		s.read(t.Session, "/post", secretInput, from(next)).Has(Fields{"kind": "page", "url": s.URL("/thread")})
		s.read(t.Session, "/post", secretInput, Args{"find": "harbour"}).Has(Fields{"kind": "page"})
		t.Asked(s.Server, "/post", "/thread")
	})
}

func registerGuardedHops() {
	extended("read/redirect/guard", docsSecurity, "Each hop passes the guard and the allowlist of its own protocol.", func(t *T) {
		session := t.With(gopher.setting("ALLOW_LOCAL_HOSTS", false), gemini.setting("ALLOWED_HOSTS", "127.0.0.1"))
		capsule, hole, unlisted := gemini.start(t), t.Hole(), t.Capsule()
		capsule.redirects("/local", hole.URL("/"))
		capsule.redirects("/unlisted", unlisted.URLAt("localhost", "/"))
		capsule.read(session, "/local").Fails("BLOCKED")
		capsule.read(session, "/unlisted").Fails("INVALID_REQUEST", "INVALID_REDIRECT")
		t.Untouched(hole)
		t.Untouched(unlisted)
	})

	extended("read/redirect/robots", docsReading, "Each hop passes robots.txt.", func(t *T) {
		capsule, other := gemini.start(t), gemini.start(t)
		other.policy(disallowPrivate)
		capsule.redirects("/a", other.URL("/private"))
		capsule.read(t.With(obeyingRobots), "/a").Fails("BLOCKED_BY_ROBOTS")
		t.Asked(other.Server, "/robots.txt")
	})

	extended("read/redirect/into-scope", docsSecurity, "A redirect into an identity's scope from outside it is returned, and not followed.", func(t *T) {
		capsule, other := gemini.start(t), gemini.start(t)
		createIdentity(t.Session, capsule.URL("/app/"))
		createIdentity(t.Session, capsule.URL("/forum/"))
		action := capsule.URL("/app/delete")
		for _, outside := range []struct {
			site *site
			path string
		}{{capsule, "/a"}, {capsule, "/forum/a"}, {other, "/app/a"}} {
			outside.site.redirects(outside.path, action)
			outside.site.read(t.Session, outside.path).Has(Fields{"kind": "redirect", "new_url": action, "note": words})
		}
		t.Asked(capsule.Server, "/a", "/forum/a")
	})

	extended("read/redirect/within-scope", docsTrust, "A redirect within an identity's scope keeps the identity, and one out of it does not.", func(t *T) {
		capsule := gemini.start(t)
		fingerprint := createIdentity(t.Session, capsule.URL("/app/"))
		capsule.redirects("/app/in", "home")
		capsule.redirects("/app/out", "/public")
		capsule.read(t.Session, "/app/in").Has(pageOf("/app/home"))
		presented(t, capsule.Server, fingerprint)
		capsule.read(t.Session, "/app/out").Has(pageOf("/public"))
		presented(t, capsule.Server, nobody)
	})
}

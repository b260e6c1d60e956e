package specs

import "time"

func init() {
	registerRates()
	registerBuckets()
}

func registerRates() {
	// Under these, a second turn comes only after a minute, when the suite has stopped waiting.
	onePerMinute := []Settings{both("REQUESTS_PER_MINUTE", "1"), both("REQUEST_BURST", "1")}

	onBoth(standard, "pacing/rate", docsConfiguration, "Requests to one host keep to REQUESTS_PER_MINUTE, after at most a short burst.", func(t *T, s *site) {
		session := t.Start(both("REQUESTS_PER_MINUTE", "1200"))
		tookAtLeast(t, 10*50*time.Millisecond, func() {
			for _, path := range numbered("/%d", 0, 16) {
				s.reads(session, path)
			}
		})
	})

	standard("pacing/default", docsConfiguration, "Pacing is on by default.", func(t *T) {
		session, hole := t.Start(both("REQUESTS_PER_MINUTE", unset), both("REQUEST_BURST", "1")), gopher.start(t)
		tookAtLeast(t, 900*time.Millisecond, func() {
			hole.reads(session, "/a")
			hole.reads(session, "/b")
		})
	})

	standard("pacing/across-ports", pythonServer, "The ports of one host share its rate.", func(t *T) {
		session := t.Start(both("REQUESTS_PER_MINUTE", "120"), both("REQUEST_BURST", "1"))
		tookAtLeast(t, 450*time.Millisecond, func() {
			gopher.start(t).reads(session, "/a")
			gopher.start(t).reads(session, "/a")
		})
	})

	standard("pacing/independent", pythonServer, "Another host name, or the other protocol, has its own turn.", func(t *T) {
		session, hole := t.Start(onePerMinute...), gopher.start(t)
		hole.reads(session, "/a")
		session.Gopher(hole.URLAt("localhost", "/0/b")).Has(gopher.text("/b"))
		gemini.start(t).reads(session, "/c")
	})

	onBoth(standard, "pacing/cache-is-free", pythonServer, "A cached result waits for no turn.", func(t *T, s *site) {
		session := t.Start(onePerMinute...)
		s.reads(session, "/a")
		s.reads(session, "/a")
	})

	onBoth(standard, "pacing/probe-is-free", pythonServer, "The robots probe and its fetch take one turn between them.", func(t *T, s *site) {
		s.policy("")
		s.reads(t.Start(append(onePerMinute, obeyingRobots)...), "/a")
		s.probedOnce(t)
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

	extended("pacing/wait-is-not-charged", docsFetching, "The timeout starts only when a request has its turn.", func(t *T) {
		session, hole := t.Start(oneSecondDeadline, singly, both("REQUESTS_PER_MINUTE", "48")), gopher.start(t)
		tookAtLeast(t, 1200*time.Millisecond, func() {
			hole.reads(session, "/a")
			hole.reads(session, "/b")
		})
	})
}

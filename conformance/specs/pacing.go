package specs

import "time"

func init() {
	registerRates()
	registerSlowDown()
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

	onBoth(standard, "pacing/connections", docsConfiguration, "At most MAX_CONCURRENT_REQUESTS requests are under way at once.", func(t *T, s *site) {
		s.slow()
		paths := numbered("/%d", 0, 5)
		s.batch(t.With(both("MAX_CONCURRENT_REQUESTS", "2")), paths).Has(Fields{"result.*." + s.textField: paths})
		observed(t, "connections at once", s.Peak(), between(1, 2))
	})
}

// A back-off applies to the whole host, so each of these needs its own process.
func registerSlowDown() {
	toldToWait := func(t *T, wait string) (*Session, *site) {
		session, capsule := t.Start(), gemini.start(t)
		capsule.reads(session, "/cached")
		capsule.Serve("/busy", "44 "+wait+"\r\n")
		capsule.fetch(session, "/busy").Fails("TEMPORARY_ERROR").Has(Fields{"error.status": 44, "error.temporary": true})
		return session, capsule
	}

	standard("gemini/slow-down/long", dataModels, "During a back-off longer than the timeout, a fetch is SLOW_DOWN and sends nothing.", func(t *T) {
		session, capsule := toldToWait(t, "120")
		capsule.fetch(session, "/a").Fails("SLOW_DOWN").Has(Fields{"error.retry_after_seconds": between(60, 120)})
		t.Asked(capsule.Server, "/cached", "/busy")
	})

	standard("gemini/slow-down/capped", pythonServer, "A server cannot ask for more than 300 seconds.", func(t *T) {
		session, capsule := toldToWait(t, "86400")
		capsule.fetch(session, "/a").Fails("SLOW_DOWN").Has(Fields{"error.retry_after_seconds": between(240, 300)})
	})

	standard("gemini/slow-down/scope", pythonServer, "A back-off covers every port of the host, but neither the cache nor another host.", func(t *T) {
		session, capsule := toldToWait(t, "120")
		gemini.start(t).fetch(session, "/a").Fails("SLOW_DOWN")
		capsule.reads(session, "/cached")
		session.Gemini(capsule.URLAt("localhost", "/a")).Has(gemini.text("/a"))
	})

	// waitsAfter checks that the next request goes out no sooner than least after the 44 was asked for.
	waitsAfter := func(t *T, meta string, least time.Duration) Result {
		session, capsule := t.Start(), gemini.start(t)
		capsule.Serve("/busy", "44 "+meta+"\r\n")
		start := time.Now()
		capsule.fetch(session, "/busy").Has(Fields{"error.status": 44})
		result := capsule.fetch(session, "/a")
		if len(capsule.Paths()) > 1 {
			observed(t, "seconds until the next request", time.Since(start).Seconds(), between(least.Seconds(), 300))
		}
		return result
	}

	standard("gemini/slow-down/short", pythonServer, "A short back-off is waited out within the call.", func(t *T) {
		waitsAfter(t, "1", time.Second).Has(gemini.text("/a"))
	})

	standard("gemini/slow-down/no-number", geminiSpec+", Status 44", "A 44 without a number still causes a back-off.", func(t *T) {
		if result := waitsAfter(t, "Easy there", time.Second); !result.Is(gemini.text("/a")) {
			result.Fails("SLOW_DOWN")
		}
	})
}

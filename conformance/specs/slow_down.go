package specs

import "time"

// A back-off applies to the whole host, so each of these needs its own process.
func init() {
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

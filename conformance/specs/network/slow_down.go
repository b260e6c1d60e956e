package network

import (
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	. "github.com/gophermcp/gopher-mcp/conformance/internal/harness"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/match"
	. "github.com/gophermcp/gopher-mcp/conformance/specs/kit"
)

// A back-off applies to the whole host, so each of these needs its own process.
var _ = Describe("Status 44", Section("standard/network.md#status-44"), func() {
	toldToWait := func(wait string) (*Session, *Site) {
		session := StartTarget()
		capsule := Gemini.Start()
		capsule.Reads(session, "/cached")
		capsule.Serve("/busy", "44 "+wait+"\r\n")
		result := capsule.Fetch(session, "/busy")
		Expect(result).To(FailWith("TEMPORARY_ERROR"))
		Expect(result).To(Have(Fields{"error.status": 44, "error.temporary": true}))
		return session, capsule
	}

	// waitsAfter checks that the next request goes out no sooner than least after the 44 was asked for.
	waitsAfter := func(meta string, least time.Duration) Result {
		session := StartTarget()
		capsule := Gemini.Start()
		capsule.Serve("/busy", "44 "+meta+"\r\n")
		start := time.Now()
		Expect(capsule.Fetch(session, "/busy")).To(Have(Fields{"error.status": 44}))
		result := capsule.Fetch(session, "/a")
		if len(capsule.Paths()) > 1 {
			Expect(time.Since(start).Seconds()).To(BeBetween(least.Seconds(), 300), "seconds until the next request")
		}
		return result
	}

	It("During a back-off longer than the timeout, a fetch is SLOW_DOWN and sends nothing.",
		ID("gemini/slow-down/long"), Standard, func() {
			session, capsule := toldToWait("120")
			result := capsule.Fetch(session, "/a")
			Expect(result).To(FailWith("SLOW_DOWN"))
			Expect(result).To(Have(Fields{"error.retry_after_seconds": BeBetween(60, 120)}))
			Expect(capsule).To(HaveBeenAskedFor("/cached", "/busy"))
		})

	It("A server cannot ask for more than 300 seconds.", ID("gemini/slow-down/capped"), Standard, func() {
		session, capsule := toldToWait("86400")
		result := capsule.Fetch(session, "/a")
		Expect(result).To(FailWith("SLOW_DOWN"))
		Expect(result).To(Have(Fields{"error.retry_after_seconds": BeBetween(240, 300)}))
	})

	It("A back-off covers every port of the host, but neither the cache nor another host.",
		ID("gemini/slow-down/scope"), Standard, func() {
			session, capsule := toldToWait("120")
			Expect(Gemini.Start().Fetch(session, "/a")).To(FailWith("SLOW_DOWN"))
			capsule.Reads(session, "/cached")
			Expect(session.Gemini(capsule.URLAt("localhost", "/a"))).To(Have(Gemini.Text("/a")))
		})

	It("A short back-off is waited out within the call.", ID("gemini/slow-down/short"), Standard, func() {
		Expect(waitsAfter("1", time.Second)).To(Have(Gemini.Text("/a")))
	})

	It("A 44 without a number still causes a back-off.",
		ID("gemini/slow-down/no-number"), Standard, func() {
			if result := waitsAfter("Easy there", time.Second); !result.Is(Gemini.Text("/a")) {
				Expect(result).To(FailWith("SLOW_DOWN"))
			}
		})

	It("Each further 44 without a number makes the back-off longer.",
		ID("gemini/slow-down/exponential"), Extended, Source(GeminiSpec+", Status 44"), func() {
			session := StartTarget(Both("TIMEOUT_SECONDS", "0.9"))
			capsule := Gemini.Start()
			capsule.Serve("/busy", "44 Easy there\r\n")
			backOff := func() float64 {
				Expect(capsule.Fetch(session, "/busy")).To(Have(Fields{"error.status": 44}))
				var seconds float64
				result := capsule.Fetch(session, "/a")
				Expect(result).To(FailWith("SLOW_DOWN"))
				result.At("error.retry_after_seconds").Decode(&seconds)
				return seconds
			}
			first := backOff()
			Expect(first).To(BeBetween(0.9, 5), "first back-off")
			time.Sleep(time.Duration(first * float64(time.Second)))
			Expect(backOff()).To(BeBetween(first*1.2, 300), "second back-off")
		})
})

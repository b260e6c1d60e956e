package network

import (
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/gophermcp/gopher-mcp/conformance/fake"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/harness"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/match"
	. "github.com/gophermcp/gopher-mcp/conformance/specs/kit"
)

var _ = Describe("The limits on time", Source(DocsFetching), func() {
	It("A new certificate may start 300 seconds ahead, and not half a minute later.",
		ID("gemini/boundary/clock-skew"), Standard, Section("standard/pins.md#dates"), func() {
			// This also starts the target, so that the half minute is not spent on that.
			CapsuleWith(fake.Template{NotBefore: FromNow(300 * time.Second)}).Reads(Client, "/a")
			later := CapsuleWith(fake.Template{NotBefore: FromNow(330 * time.Second)})
			Expect(later.Fetch(Client, "/a")).To(FailWith("CERTIFICATE_NOT_YET_VALID"))
		})

	DescribeTable("A back-off may be 300 seconds, and not one more.",
		ID("gemini/boundary/back-off"), Standard, Section("standard/network.md#status-44"),
		func(meta string) {
			session := StartTarget()
			capsule := Gemini.Start()
			capsule.Serve("/busy", "44 "+meta+"\r\n")
			start := time.Now()
			Expect(capsule.Fetch(session, "/busy")).To(Have(Fields{"error.status": 44}))
			result := capsule.Fetch(session, "/a")
			const rounding = 0.1
			least := 300 - time.Since(start).Seconds() - rounding
			Expect(result).To(Have(Fields{"error.retry_after_seconds": BeBetween(least, 300)}))
		},
		Entry("300", "300"),
		Entry("301", "301"),
	)

	It("The first back-off without a number is 2 seconds.",
		ID("gemini/boundary/first-back-off"), Extended, func() {
			capsule := Gemini.Start()
			capsule.Serve("/busy", "44 Easy there\r\n")
			Expect(capsule.Fetch(StartTarget(), "/busy")).To(Have(Fields{"error.retry_after_seconds": 2}))
		})

	It("A turn that is little more than a minute away is SLOW_DOWN.",
		ID("pacing/boundary/queue"), Extended, func() {
			const every70Seconds = "0.857"
			session := StartTarget(Both("REQUESTS_PER_MINUTE", every70Seconds), Both("REQUEST_BURST", "1"))
			hole := Gopher.Start()
			hole.Reads(session, "/a")
			Expect(hole.Fetch(session, "/b")).To(FailWith("SLOW_DOWN"))
		})
})

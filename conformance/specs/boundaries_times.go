package specs

import (
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/gophermcp/gopher-mcp/conformance/fake"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/harness"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/match"
)

var _ = Describe("The limits on time", Source(docsFetching), func() {
	It("A new certificate may start 300 seconds ahead, and not half a minute later.",
		ID("gemini/boundary/clock-skew"), standard, Section("standard/pins.md#dates"), func() {
			// This also starts the target, so that the half minute is not spent on that.
			capsuleWith(fake.Template{NotBefore: fromNow(300 * time.Second)}).reads(client, "/a")
			later := capsuleWith(fake.Template{NotBefore: fromNow(330 * time.Second)})
			Expect(later.fetch(client, "/a")).To(FailWith("CERTIFICATE_NOT_YET_VALID"))
		})

	DescribeTable("A back-off may be 300 seconds, and not one more.",
		ID("gemini/boundary/back-off"), standard, Section("standard/network.md#status-44"),
		func(meta string) {
			session := StartTarget()
			capsule := gemini.start()
			capsule.Serve("/busy", "44 "+meta+"\r\n")
			start := time.Now()
			Expect(capsule.fetch(session, "/busy")).To(Have(Fields{"error.status": 44}))
			result := capsule.fetch(session, "/a")
			const rounding = 0.1
			least := 300 - time.Since(start).Seconds() - rounding
			Expect(result).To(Have(Fields{"error.retry_after_seconds": BeBetween(least, 300)}))
		},
		Entry("300", "300"),
		Entry("301", "301"),
	)

	It("The first back-off without a number is 2 seconds.",
		ID("gemini/boundary/first-back-off"), extended, func() {
			capsule := gemini.start()
			capsule.Serve("/busy", "44 Easy there\r\n")
			Expect(capsule.fetch(StartTarget(), "/busy")).To(Have(Fields{"error.retry_after_seconds": 2}))
		})

	It("A turn that is little more than a minute away is SLOW_DOWN.",
		ID("pacing/boundary/queue"), extended, func() {
			const every70Seconds = "0.857"
			session := StartTarget(both("REQUESTS_PER_MINUTE", every70Seconds), both("REQUEST_BURST", "1"))
			hole := gopher.start()
			hole.reads(session, "/a")
			Expect(hole.fetch(session, "/b")).To(FailWith("SLOW_DOWN"))
		})
})

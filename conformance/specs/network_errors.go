package specs

import (
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/gophermcp/gopher-mcp/conformance/fake"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/harness"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/match"
)

var _ = Describe("Network errors", core, Section("core/calls.md#network-errors"), func() {
	onBoth(func(s *site) {
		It("A refused connection is FETCH_ERROR, with no status and no server text.", ID("error/refused"), func() {
			s.works()
			dead := s.dead()
			result := dead.fetch(client, "/a")
			Expect(result).To(FailWith("FETCH_ERROR"))
			Expect(result).To(Have(Fields{
				"error.message":          words,
				"error.status":           Absent,
				"error.meta":             Absent,
				"cached":                 Absent,
				"request_info.url":       dead.textURL("/a"),
				"request_info.timestamp": justNow,
			}))
		})

		It("A name that does not resolve is DNS_ERROR.", ID("error/no-such-host"), func() {
			Expect(s.fetchURL(client, s.URLAt(unresolvable, "/"))).To(FailWith("DNS_ERROR"))
			s.works()
		})

		DescribeTable("A reply that a reset cuts short is an error, not a shorter text.", ID("error/reset"),
			func(pause time.Duration) {
				s.On("/a", fake.Send(s.header+"The first half"), fake.Delay(pause), fake.Reset())
				Expect(s.fetch(client, "/a")).To(FailWith("FETCH_ERROR", "TLS_ERROR"))
				Expect(s).To(HaveBeenAskedFor("/a"))
			},
			Entry("after a pause", 50*time.Millisecond),
			Entry("at once", time.Duration(0)),
		)
	})
})

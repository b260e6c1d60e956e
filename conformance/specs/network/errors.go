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

var _ = Describe("Network errors", Core, Section("core/calls.md#network-errors"), func() {
	OnBoth(func(s *Site) {
		It("A refused connection is FETCH_ERROR, with no status and no server text.", ID("error/refused"), func() {
			s.Works()
			dead := s.Dead()
			result := dead.Fetch(Client, "/a")
			Expect(result).To(FailWith("FETCH_ERROR"))
			Expect(result).To(Have(Fields{
				"error.message":          Words,
				"error.status":           Absent,
				"error.meta":             Absent,
				"cached":                 Absent,
				"request_info.url":       dead.TextURL("/a"),
				"request_info.timestamp": JustNow,
			}))
		})

		It("A name that does not resolve is DNS_ERROR.", ID("error/no-such-host"), func() {
			Expect(s.FetchURL(Client, s.URLAt(Unresolvable, "/"))).To(FailWith("DNS_ERROR"))
			s.Works()
		})

		DescribeTable("A reply that a reset cuts short is an error, not a shorter text.", ID("error/reset"),
			func(pause time.Duration) {
				s.On("/a", fake.Send(s.Header+"The first half"), fake.Delay(pause), fake.Reset())
				Expect(s.Fetch(Client, "/a")).To(FailWith("FETCH_ERROR", "TLS_ERROR"))
				Expect(s).To(HaveBeenAskedFor("/a"))
			},
			Entry("after a pause", 50*time.Millisecond),
			Entry("at once", time.Duration(0)),
		)
	})
})

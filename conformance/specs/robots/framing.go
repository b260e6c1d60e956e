package robots

import (
	"strings"

	. "github.com/onsi/ginkgo/v2"

	. "github.com/gophermcp/gopher-mcp/conformance/internal/harness"
	. "github.com/gophermcp/gopher-mcp/conformance/specs/kit"
)

var _ = Describe("The first and last line of robots.txt", Section("standard/robots.md#groups"), func() {
	OnBoth(func(s *Site) {
		refusesOnlyPrivate := func(policy string) {
			s.Policy(policy)
			s.Enforces(WithSettings(ObeyingRobots), []string{"/private"}, []string{"/a"})
		}

		It("The last rule needs no line end.", ID("robots/last-line"), Standard, func() {
			refusesOnlyPrivate(strings.TrimSuffix(DisallowPrivate, "\n"))
		})

		It("A rule before the first agent binds nobody.", ID("robots/rule-first"), Standard, func() {
			refusesOnlyPrivate("Disallow: /a\n" + DisallowPrivate)
		})

		It("A byte order mark does not hide the first agent.",
			ID("robots/byte-order-mark"), Extended, Source("RFC 9309"), func() {
				refusesOnlyPrivate("\ufeff" + DisallowPrivate)
			})

		It("The rules in the first 512,000 bytes count, and no later one.",
			ID("robots/longest"), Standard, Section("standard/robots.md#probe"), func() {
				within := PaddedTo(512000-len(s.Header), "#", "\n"+DisallowPrivate)
				// The header may or may not count towards the limit, so the last rule is past it either way.
				refusesOnlyPrivate(within + PaddedTo(len(s.Header)+2, "#", "\n") + "Disallow: /a\n")
			})
	})
})

package specs

import (
	"strings"

	. "github.com/onsi/ginkgo/v2"

	. "github.com/gophermcp/gopher-mcp/conformance/internal/harness"
)

var _ = Describe("The first and last line of robots.txt", Section("standard/robots.md#groups"), func() {
	onBoth(func(s *site) {
		refusesOnlyPrivate := func(policy string) {
			s.policy(policy)
			s.enforces(WithSettings(obeyingRobots), []string{"/private"}, []string{"/a"})
		}

		It("The last rule needs no line end.", ID("robots/last-line"), standard, func() {
			refusesOnlyPrivate(strings.TrimSuffix(disallowPrivate, "\n"))
		})

		It("A rule before the first agent binds nobody.", ID("robots/rule-first"), standard, func() {
			refusesOnlyPrivate("Disallow: /a\n" + disallowPrivate)
		})

		It("A byte order mark does not hide the first agent.",
			ID("robots/byte-order-mark"), extended, Source("RFC 9309"), func() {
				refusesOnlyPrivate("\ufeff" + disallowPrivate)
			})

		It("The rules in the first 512,000 bytes count, and no later one.",
			ID("robots/longest"), standard, Section("standard/robots.md#probe"), func() {
				within := paddedTo(512000-len(s.header), "#", "\n"+disallowPrivate)
				// The header may or may not count towards the limit, so the last rule is past it either way.
				refusesOnlyPrivate(within + paddedTo(len(s.header)+2, "#", "\n") + "Disallow: /a\n")
			})
	})
})

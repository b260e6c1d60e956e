package feeds

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	. "github.com/gophermcp/gopher-mcp/conformance/internal/harness"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/match"
	. "github.com/gophermcp/gopher-mcp/conformance/specs/kit"
)

var _ = Describe("Feed dates", Extended, Source(DocsLogs), func() {
	// labelled reads a menu with one link, which has label.
	labelled := func(label string) Result {
		hole := Gopher.Start()
		hole.PublishListing("/", "Phlog", Link("/a", label))
		return ReadFeeds(Client, []string{hole.ListingURL("/")})
	}

	// isGreenTea asserts the entry that label spells in some way.
	isGreenTea := func(label string) {
		Expect(labelled(label)).To(Have(Titled("Green tea"), Fields{"entries.0.date": "2024-01-02"}))
	}

	DescribeTable("A date may be written with dashes, slashes or dots.",
		ID("feed/date/separators"), isGreenTea,
		Entry("dashes", "2024-01-02 Green tea"),
		Entry("slashes", "2024/01/02 Green tea"),
		Entry("dots", "2024.01.02 Green tea"),
	)

	DescribeTable("A date may stand in brackets.",
		ID("feed/date/brackets"), isGreenTea,
		Entry("square", "[2024-01-02] Green tea"),
		Entry("round", "(2024-01-02) Green tea"),
	)

	DescribeTable("A date may follow the title.",
		ID("feed/date/after-title"), isGreenTea,
		Entry("bare", "Green tea 2024-01-02"),
		Entry("in brackets", "Green tea (2024-01-02)"),
		Entry("after a dash", "Green tea - 2024/01/02"),
	)

	DescribeTable("Spaces, dashes and colons around a date are not part of the title.",
		ID("feed/date/trimmed"), isGreenTea,
		Entry("hyphen", "2024-01-02 - Green tea"),
		Entry("en dash", "2024-01-02 – Green tea"),
		Entry("em dash", "2024-01-02 — Green tea"),
		Entry("colon", "2024-01-02: Green tea"),
		Entry("spaces", "  2024-01-02   Green tea "),
	)

	DescribeTable("A date whose day and month are ambiguous, or that does not exist, makes no entry.",
		ID("feed/date/never-guessed"),
		func(label string) {
			Expect(labelled(label)).To(Have(Titled(), Fields{"problems": HaveLen(1)}))
		},
		Entry("year last with slashes", "03/04/2024 Tea"),
		Entry("year last with dots", "03.04.2024 Tea"),
		Entry("short year", "03-04-05 Tea"),
		Entry("no such day", "2024-02-30 Tea"),
		Entry("no such month", "2024-13-01 Tea"),
		Entry("longer number", "Release 12024.01.023"),
	)

	It("When a label starts with a date, a later one belongs to the title.", ID("feed/date/first-of-two"), func() {
		result := labelled("2024-01-02 What I did on 1999-12-31")
		Expect(result).To(Have(Titled("What I did on 1999-12-31"), Fields{"entries.0.date": "2024-01-02"}))
	})

	It("Times are compared and reported in UTC.", ID("feed/date/zones"), func() {
		result := FeedReply(rssOf(
			rssItem("Tue, 02 Jan 2024 01:00:00 +0900", "Tokyo", "/a"),
			rssItem("Mon, 1 Jan 2024 20:00:00 -0500", "Lima", "/b"),
			rssItem("Mon, 01 Jan 2024 18:00:00 PST", "Reno", "/c"),
		))
		Expect(result).To(Have(Titled("Reno", "Lima", "Tokyo"), Fields{
			"entries.1.date": MatchRegexp(`^2024-01-02.01:00`),
			"entries.2.date": MatchRegexp(`^2024-01-01.16:00`),
		}))
	})

	It("An entry with a date alone counts as 12:00 UTC.",
		ID("feed/date/noon"), Source("Subscribing to Gemini pages"), func() {
			capsule := GemtextSite("=> /a 2024-01-02 Noon\n")
			capsule.Serve("/atom",
				AtomOf(AtomEntry("2024-01-02T11:59:00Z", "Before", "/b"),
					AtomEntry("2024-01-02T12:01:00Z", "After", "/c")))
			result := ReadFeeds(Client, []string{capsule.URL("/page"), capsule.URL("/atom")})
			Expect(result).To(Have(Titled("After", "Noon", "Before")))
		})
})

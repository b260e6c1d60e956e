package feeds

import (
	"slices"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	. "github.com/gophermcp/gopher-mcp/conformance/internal/harness"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/match"
	. "github.com/gophermcp/gopher-mcp/conformance/specs/kit"
)

var _ = Describe("The selection of feed entries", Extended, Source(DocsFollowing), func() {
	threeDays := AtomOf(
		AtomEntry("2024-01-01T23:59:59Z", "One", "/1"),
		AtomEntry("2024-01-02T00:00:00Z", "Two", "/2"),
		AtomEntry("2024-01-03T09:00:00Z", "Three", "/3"),
	)
	years := GemtextHeader + strings.Join(Numbered("=> /%[1]d %[1]d-01-01 Year %[1]d\n", 1980, 2020), "")

	It("since as a date keeps the entries from the start of that day, and the rest do not count as left out.",
		ID("feed/since/date"), func() {
			result := FeedReply(threeDays, Args{"since": "2024-01-02"})
			Expect(result).To(Have(Titled("Three", "Two"), Fields{"omitted": Absent}))
		})

	It("since as an instant has its own zone, and is included.", ID("feed/since/instant"), func() {
		Expect(FeedReply(threeDays, Args{"since": "2024-01-03T11:00:00+02:00"})).To(Have(Titled("Three")))
	})

	It("A feed with nothing new is no problem.", ID("feed/since/nothing-new"), func() {
		result := FeedReply(threeDays, Args{"since": "2025-01-01"})
		Expect(result).To(Have(Titled(), Fields{"problems": Absent}))
	})

	DescribeTable("Any other since is INVALID_REQUEST, and nothing is fetched.",
		ID("feed/since/invalid"),
		func(since string) {
			capsule := StartCapsule()
			result := ReadFeeds(Client, []string{capsule.URL("/")}, Args{"since": since})
			Expect(result).To(FailWith("INVALID_REQUEST"))
			Expect(result).To(Have(Fields{"error.message": ContainSubstring("since")}))
			Expect(capsule).To(BeUntouched())
		},
		Entry("a word", "yesterday"),
		Entry("year last", "03/04/2024"),
		Entry("no such day", "2024-02-30"),
		Entry("no zone", "2024-01-02T03:04"),
	)

	It("limit keeps the newest entries, 30 by default, and omitted counts the rest.", ID("feed/limit"), func() {
		Expect(FeedReply(years)).To(Have(Fields{
			"entries":          HaveLen(30),
			"entries.29.title": "Year 1990",
			"omitted":          10,
		}))
		Expect(FeedReply(years, Args{"limit": 2})).To(Have(Titled("Year 2019", "Year 2018"), Fields{"omitted": 38}))
	})

	It("Entries that pass the result budget are counted as omitted too.", ID("feed/budget"), func() {
		result := FeedReply(
			GemtextHeader+strings.Join(Numbered("=> /%d 2024-01-02 Post\n", 0, 3000), ""),
			Args{"limit": 5000},
		)
		Expect(result).To(FitIn(DefaultBudget))
		Expect(result).To(Have(Fields{"omitted": 3000 - len(result.List("entries")), "entries.100": Present}))
	})

	It("Fifty URLs are read. More are INVALID_REQUEST, and none is fetched.", ID("feed/url-limit"), func() {
		hole := Gopher.Start()
		for _, path := range Numbered("/%d", 0, 50) {
			hole.PublishListing(path, "Phlog", Link(path+"/post", "2024-01-02 Post"))
		}
		urls := Numbered(hole.ListingURL("/%d"), 0, 51)
		Expect(ReadFeeds(Client, urls)).To(FailWith("INVALID_REQUEST"))
		Expect(hole).To(BeUntouched())
		result := ReadFeeds(Client, urls[:50], Args{"limit": 50})
		Expect(result).To(Have(Titled(slices.Repeat([]string{"Post"}, 50)...)))
	})
})

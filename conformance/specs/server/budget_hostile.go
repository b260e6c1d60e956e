package server

import (
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	. "github.com/gophermcp/gopher-mcp/conformance/internal/harness"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/match"
	. "github.com/gophermcp/gopher-mcp/conformance/specs/kit"
)

var _ = Describe("The result budget against hostile replies", Extended, Source(DocsSecurity), func() {
	huge := strings.Repeat("x", Megabyte)

	fetchMenu := func(lines ...string) Result {
		hole := StartHole()
		hole.Serve("/a", MenuOf(lines...))
		result := WithSettings(FullWindows).Gopher(hole.URL("/1/a"))
		Expect(result).To(FitIn(DefaultBudget))
		return result
	}

	hugeURL := "gopher://{address}/0/" + huge[:100000]

	OnBoth(func(s *Site) {
		It("By default a result is at most 40,000 bytes, and a full window uses most of them.",
			ID("budget/default"), Source(DocsConfiguration), func() {
				s.ServeText("/a", huge)
				result := s.Fetch(WithSettings(FullWindows), "/a")
				Expect(result).To(FitIn(DefaultBudget))
				Expect(result).To(Have(Fields{"next_offset": BeBetween(DefaultBudget*0.9, DefaultBudget)}))
			})
	})

	It("A megabyte of empty lines stays within the budget.", ID("gemini/budget/empty-lines"), func() {
		capsule := GemtextSite(strings.Repeat("\n", Megabyte))
		result := capsule.Fetch(WithSettings(FullWindows), "/page")
		Expect(result).To(FitIn(DefaultBudget))
		Expect(result).To(Have(Fields{"truncated": true, "total_chars": Megabyte}))
	})

	It("An item too large for the budget has its title cut and keeps its link, with a warning.",
		ID("gopher/budget/long-title"), Source(DocsFetching), func() {
			result := fetchMenu("0" + huge + "\t/a\th.invalid\t70")
			Expect(result).To(Have(WarningOf("item_shortened")))
			Expect(result.At("items.0")).To(Have(Fields{
				"type":     "0",
				"title":    MatchRegexp("^xxxx"),
				"next_url": "gopher://h.invalid:70/0/a",
			}))
		})

	DescribeTable("An item whose link cannot fit becomes an info line, with a warning.",
		ID("gopher/budget/long-link"), Source(DocsFetching),
		func(line string) {
			result := fetchMenu(line)
			Expect(result).To(Have(WarningOf("item_shortened")))
			Expect(result.At("items.0")).To(Have(Fields{"type": "i", "title": MatchRegexp("^Title"), "next_url": ""}))
		},
		Entry("selector", "0Title\t/"+huge+"\th.invalid\t70"),
		Entry("host", "0Title\t/a\t"+huge+"\t70"),
		Entry("web link", "hTitle\tURL:https://h.invalid/"+huge+"\th.invalid\t70"),
	)

	It("The words of a refusal stay within the budget.", ID("gopher/budget/long-refusal"), func() {
		result := fetchMenu("3" + huge + "\t\terror.invalid\t1")
		Expect(result).To(FailWith("SERVER_ERROR"))
		Expect(result).To(Have(Fields{"error.meta": MatchRegexp("^xxxx")}))
	})

	DescribeTable("No tool echoes a huge argument beyond the budget.",
		ID("budget/echoed-arguments"),
		func(tool string, args Args) {
			Gopher.Works()
			Expect(Client.Call(tool, ArgsAimedAt(StartHole(), args))).To(FitIn(DefaultBudget))
		},
		Entry("gopher_fetch", "gopher_fetch", Args{"url": hugeURL}),
		Entry("gemini_fetch", "gemini_fetch", Args{"url": hugeURL}),
		Entry("smolnet_read", "smolnet_read", Args{"url": hugeURL}),
		Entry("smolnet_search", "smolnet_search", Args{"url": hugeURL}),
		Entry("gopher_batch_fetch", "gopher_batch_fetch", Args{"urls": []string{hugeURL}}),
		Entry("gemini_batch_fetch", "gemini_batch_fetch", Args{"urls": []string{hugeURL}}),
		Entry("smolnet_feed", "smolnet_feed", Args{"urls": []string{hugeURL}}),
		Entry("gemini_trust_list", "gemini_trust_list", Args{"host": hugeURL}),
		Entry("gemini_trust_update", "gemini_trust_update",
			Args{"action": "pin", "host": hugeURL, "fingerprint": hugeURL}),
		Entry("gemini_client_cert_list", "gemini_client_cert_list", Args{"host": hugeURL}),
		Entry("gemini_client_cert_update", "gemini_client_cert_update", Args{"action": "create", "url": hugeURL}),
		Entry("as a name", "gopher_fetch", Args{"url": "", hugeURL: true}),
	)

	OnEach(LinkedProtocols, func(s *Site) {
		It("Huge headings, labels and targets keep read, search and feed within the budget.",
			ID("budget/answers"), func() {
				long := "needle " + huge[:100000]
				s.PublishListing("/", "# "+long+"\n## "+long, Link("/a/", "2024-01-02 "+long), Link(
					"/"+huge[:100000],
					"2024-01-03 Far",
				))
				session := WithSettings(FullWindows)
				url := s.ListingURL("/")
				for _, args := range []Args{
					{"max_chars": Megabyte},
					{"format": "links"},
					{"format": "outline"},
					{"find": "needle"},
					{"section": "absent"},
				} {
					result := ReadURL(session, url, args)
					Expect(result).To(FitIn(DefaultBudget))
					Expect(result).To(Have(Fields{"kind": "page"}))
				}
				result := SearchSite(session, url)
				Expect(result).To(FitIn(DefaultBudget))
				Expect(result).To(Have(Fields{"kind": "map"}))
				result = SearchSite(session, url, Args{"query": "needle"})
				Expect(result).To(FitIn(DefaultBudget))
				Expect(result).To(Have(Fields{"hits.0.url": url}))
				result = ReadFeeds(session, []string{url})
				Expect(result).To(FitIn(DefaultBudget))
				Expect(result).To(Have(Fields{"entries.*.url": ContainElement(s.ListingURL("/a/"))}))
			})
	})
})

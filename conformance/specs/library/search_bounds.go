package library

import (
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	. "github.com/gophermcp/gopher-mcp/conformance/internal/harness"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/match"
	. "github.com/gophermcp/gopher-mcp/conformance/specs/kit"
)

var _ = Describe("The bounds of a walk", Extended, Source(DocsLibrary), func() {
	OnEach(LinkedProtocols, func(s *Site) {
		It("The walk stays at or below its directory, and counts what lies outside.", ID("search/directory"), func() {
			s.PublishListing("/log/", "Index", LinksTo("/log/a/", "/", "/logs/", "/log/../up/")...)
			Expect(GapFor(s.Search(Client, "/log/"), "outside")).To(Have(Fields{"count": 3}))
			Expect(s).To(HaveBeenAskedFor("/log/", "/log/a/"))
		})
	})

	It("From a file, the walk covers the directory that holds it.", ID("search/directory/of-a-file"), func() {
		capsule := Gemini.Start()
		capsule.PublishListing("/log/index.gmi", "Index", LinksTo("a.gmi", "../b.gmi", "%2e%2e/c.gmi")...)
		Expect(capsule.Search(Client, "/log/index.gmi")).To(Have(Fields{"pages_read": 2}))
		Expect(capsule).To(HaveBeenAskedFor("/log/index.gmi", "/log/a.gmi"))
	})

	It("A link to the walk's directory without its final slash is within it.", ID("search/directory/no-slash"), func() {
		capsule := Gemini.Start()
		capsule.PublishListing("/log/", "Index", LinksTo("/log/a", "/log")...)
		capsule.PublishListing("/log", "A needle")
		Expect(capsule.Search(Client, "/log/")).To(Have(HitsAt(capsule.URL("/log"))))
	})

	It("A Gopher menu is its own directory, even without a final slash.", ID("search/directory/of-a-menu"), func() {
		hole := Gopher.Start()
		hole.PublishListing("/log", "Index", LinksTo("/log/a", "/logs", "/other")...)
		Expect(hole.Search(Client, "/log")).To(Have(Fields{"pages_read": 2}))
		Expect(hole).To(HaveBeenAskedFor("/log", "/log/a"))
	})

	It("Neither a link nor a redirect leads the walk to another host, port or scheme.",
		ID("search/same-origin"), Source(DocsSecurity), func() {
			capsule := Gemini.Start()
			otherPort := Gemini.Start()
			capsule.PublishListing(
				"/",
				"Index",
				LinksTo(
					otherPort.URL("/a"),
					capsule.URLAt("localhost", "/b"),
					"spartan://"+capsule.Address()+"/c",
					"/away",
				)...,
			)
			capsule.Redirects("/away", otherPort.URL("/d"))
			Expect(GapFor(capsule.Search(Client, "/"), "outside")).To(Have(Fields{"count": 4}))
			Expect(otherPort).To(BeUntouched())
			Expect(capsule.Connections()).To(Equal(2), "connections")
		})

	It("A redirect within the site is followed, and its target is read once.", ID("search/redirect"), func() {
		capsule := Gemini.Start()
		capsule.PublishListing("/", "Index", LinksTo("/old", "/older", "/new")...)
		capsule.Redirects("/old", "/new")
		capsule.Redirects("/older", "/old")
		capsule.PublishListing("/new", "A needle")
		result := capsule.Search(WithSettings(WithoutCache), "/")
		Expect(result).To(Have(Fields{"hits.*.url": []string{capsule.URL("/new")}}))
		Expect(capsule.Paths()).To(ConsistOf("/", "/old", "/older", "/new"), "paths requested")
	})

	It("When the start redirects to its directory, that directory bounds the walk.",
		ID("search/redirect/at-the-start"), func() {
			capsule := Gemini.Start()
			capsule.Redirects("/log", "/log/")
			capsule.PublishListing("/log/", "Index", LinksTo("a", "/other")...)
			Expect(capsule.Search(Client, "/log")).To(Have(Fields{"kind": "search"}))
			Expect(capsule).To(HaveBeenAskedFor("/log", "/log/", "/log/a"))
		})

	It("A page that was too deep is read once a shorter way leads to it.", ID("search/max-depth/shorter"), func() {
		capsule := Gemini.Start()
		oneLink := Args{"max_depth": 1}
		capsule.PublishListing("/", "Index", LinksTo("/a")...)
		capsule.PublishListing("/a", "A", LinksTo("/b")...)
		capsule.PublishListing("/b", "A needle")
		Expect(capsule.Search(Client, "/", oneLink)).To(Have(NoHits))
		capsule.PublishListing("/", "Index", LinksTo("/a", "/b")...)
		Expect(capsule.Search(Client, "/", oneLink, Refresh)).To(Have(HitsAt(capsule.URL("/b"))))
	})

	It("A binary outside the directory counts as outside, though the start's other links there are read.",
		ID("search/directory/binary"), func() {
			hole := Gopher.Start()
			hole.Serve("/2019/", MenuOf(ItemOn(hole.Server, "0Post", "/posts/a"), ItemOn(hole.Server, "IPhoto", "/posts/b")))
			Expect(GapFor(hole.Search(Client, "/2019/"), "outside")).To(Have(Fields{"count": 1}))
			Expect(hole).To(HaveBeenAskedFor("/2019/", "/posts/a"))
		})

	It("On Gopher, a path to exclude may start with an item type.", ID("search/exclude/item-type"), func() {
		hole := Gopher.Start()
		hole.Serve("/", MenuOf(ItemOn(hole.Server, "0Old", "/old"), ItemOn(hole.Server, "0New", "/new")))
		hole.Search(Client, "/", Args{"exclude": []string{"/0/old"}})
		Expect(hole).To(HaveBeenAskedFor("/", "/new"))
	})

	OnBoth(func(s *Site) {
		It("A prefix to exclude that covers the start is INVALID_REQUEST.", ID("search/exclude/start"), func() {
			start := s.TextURL("/log/a")
			Expect(SearchSite(Client, start, ForNeedle, Args{"exclude": []string{"/log/"}})).To(FailWith("INVALID_REQUEST"))
			Expect(SearchSite(Client, start, ForNeedle, Args{"exclude": []string{"/log/b"}})).To(Have(NoHits))
		})
	})

	It("A redirect takes none of max_depth.", ID("search/max-depth/redirect"), func() {
		capsule := Gemini.Start()
		capsule.PublishListing("/", "Index", LinksTo("/a")...)
		capsule.Redirects("/a", "/b")
		capsule.PublishListing("/b", "A needle")
		Expect(capsule.Search(Client, "/", Args{"max_depth": 1})).To(Have(HitsAt(capsule.URL("/b"))))
	})

	It("max_depth bounds the links followed from the start, and the pages beyond are counted.",
		ID("search/max-depth"), func() {
			capsule := Gemini.Start()
			capsule.PublishListing("/", "Index", LinksTo("/a")...)
			capsule.PublishListing("/a", "A", LinksTo("/b", "/c")...)
			result := capsule.Search(Client, "/", Args{"max_depth": 0})
			Expect(result).To(Have(Fields{"pages_read": 1, "cursor": Absent}))
			Expect(GapFor(capsule.Search(Client, "/", Args{"max_depth": 1}), "depth")).To(Have(Fields{"count": 2}))
			Expect(strings.Join(capsule.Paths(), " ")).To(MatchRegexp(`^(/ )+/a$`), "paths requested")
		})
})

var _ = Describe("What a walk leaves alone", Extended, Source(DocsSecurity), func() {
	OnEach(TakingInput, func(s *Site) {
		It("Neither a link nor a redirect with a query is followed.", ID("search/no-queries"), func() {
			s.PublishListing("/", "Index", LinksTo("/vote?up", "/empty?", "/indirect")...)
			s.Redirects("/indirect", "/vote?down")
			Expect(GapFor(s.Search(Client, "/"), "query")).To(Have(Fields{"count": 3}))
			Expect(s).To(HaveBeenAskedFor("/", "/indirect"))
		})
	})

	It("Type-7 items and selectors with a query are not followed, and the former are listed as search endpoints.",
		ID("gopher/search/no-queries"), func() {
			hole := Gopher.Start()
			hole.Serve("/",
				MenuOf(ItemOn(hole.Server, "7Find", "/find"), ItemOn(hole.Server, "1Vote", "/vote?up"),
					ItemOn(hole.Server, "hHidden", "URL:"+hole.URL("/1/vote%09up"))))
			Expect(hole.Search(Client, "/")).To(Have(Fields{"search_endpoints": []string{hole.URL("/7/find")}}))
			Expect(hole).To(HaveBeenAskedFor("/"))
		})

	It("A Gemini page that prompts, and a Spartan prompt line, are listed as search endpoints.",
		ID("search/endpoints"), Source(DocsLibrary), func() {
			capsule := Gemini.Start()
			book := Spartan.Start()
			capsule.PublishListing("/", "Index", LinksTo("/find")...)
			capsule.Serve("/find", "10 Terms\r\n")
			book.PublishListing("/", "=: /find Terms")
			for _, s := range []*Site{capsule, book} {
				Expect(s.Search(Client, "/")).To(Have(Fields{"search_endpoints": []string{s.URL("/find")}}))
			}
			Expect(book).To(HaveBeenAskedFor("/"))
		})

	It("The walk never sends an identity, nor uses a page that was cached under one.",
		ID("search/no-identity"), func() {
			capsule := Gemini.Start()
			CreateIdentity(Client, capsule.URL("/"))
			capsule.PublishListing("/", "Index", LinksTo("/inbox")...)
			capsule.PublishListing("/inbox", "A needle")
			Expect(capsule.Read(Client, "/inbox")).To(Have(PageOf("A needle")))
			capsule.Serve("/inbox", "60 Who\r\n")
			result := capsule.Search(Client, "/")
			Expect(result).To(Have(Fields{"hits": BeEmpty()}))
			Expect(GapFor(result, "identity")).To(Have(Fields{"examples": []string{capsule.URL("/inbox")}}))
			for _, exchange := range capsule.Exchanges()[1:] {
				Expect(exchange.ClientCertificate).To(BeNil(), "client certificate for "+exchange.Path)
			}
		})

	OnEach(LinkedProtocols, func(s *Site) {
		It("The walk obeys the group for indexer, and on Gopher the one for veronica, and counts what they forbid.",
			ID("search/robots"), Source(DocsLibrary), func() {
				s.Policy(GroupFor("indexer", "/a") + GroupFor("veronica", "/b"))
				s.PublishListing("/", "Index", LinksTo("/a/", "/b/", "/c/")...)
				allowed := []string{"/", "/c/"}
				if !s.Name.HasMenus() {
					allowed = append(allowed, "/b/")
				}
				gap := GapFor(s.Search(WithSettings(ObeyingRobots), "/"), "robots")
				Expect(gap).To(Have(Fields{"count": 4 - len(allowed)}))
				Expect(s.Pages()).To(ConsistOf(allowed), "pages requested")
			})
	})

	It("The groups for indexer and veronica bind the walk and not a single read, whichever comes first.",
		ID("gopher/search/robots-only-for-walks"), Source(DocsLibrary), func() {
			session := WithSettings(ObeyingRobots)
			hole := Gopher.Start()
			hole.Policy(GroupFor("indexer", "/") + GroupFor("veronica", "/"))
			hole.ReadsPage(session, "/a")
			Expect(SearchSite(session, hole.TextURL("/a"))).To(FailWith("BLOCKED_BY_ROBOTS"))
			hole.ReadsPage(session, "/b")
		})
})

package specs

import (
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	. "github.com/gophermcp/gopher-mcp/conformance/internal/harness"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/match"
)

var _ = Describe("The bounds of a walk", extended, Source(docsLibrary), func() {
	onEach(linkedProtocols, func(s *site) {
		It("The walk stays at or below its directory, and counts what lies outside.", ID("search/directory"), func() {
			s.publishListing("/log/", "Index", linksTo("/log/a/", "/", "/logs/", "/log/../up/")...)
			Expect(gapFor(s.search(client, "/log/"), "outside")).To(Have(Fields{"count": 3}))
			Expect(s).To(HaveBeenAskedFor("/log/", "/log/a/"))
		})
	})

	It("From a file, the walk covers the directory that holds it.", ID("search/directory/of-a-file"), func() {
		capsule := gemini.start()
		capsule.publishListing("/log/index.gmi", "Index", linksTo("a.gmi", "../b.gmi", "%2e%2e/c.gmi")...)
		Expect(capsule.search(client, "/log/index.gmi")).To(Have(Fields{"pages_read": 2}))
		Expect(capsule).To(HaveBeenAskedFor("/log/index.gmi", "/log/a.gmi"))
	})

	It("A Gopher menu is its own directory, even without a final slash.", ID("search/directory/of-a-menu"), func() {
		hole := gopher.start()
		hole.publishListing("/log", "Index", linksTo("/log/a", "/logs", "/other")...)
		Expect(hole.search(client, "/log")).To(Have(Fields{"pages_read": 2}))
		Expect(hole).To(HaveBeenAskedFor("/log", "/log/a"))
	})

	It("Neither a link nor a redirect leads the walk to another host, port or scheme.",
		ID("search/same-origin"), Source(docsSecurity), func() {
			capsule := gemini.start()
			otherPort := gemini.start()
			capsule.publishListing(
				"/",
				"Index",
				linksTo(
					otherPort.URL("/a"),
					capsule.URLAt("localhost", "/b"),
					"spartan://"+capsule.Address()+"/c",
					"/away",
				)...,
			)
			capsule.redirects("/away", otherPort.URL("/d"))
			Expect(gapFor(capsule.search(client, "/"), "outside")).To(Have(Fields{"count": 4}))
			Expect(otherPort).To(BeUntouched())
			Expect(capsule.Connections()).To(Equal(2), "connections")
		})

	It("A redirect within the site is followed, and its target is read once.", ID("search/redirect"), func() {
		capsule := gemini.start()
		capsule.publishListing("/", "Index", linksTo("/old", "/older", "/new")...)
		capsule.redirects("/old", "/new")
		capsule.redirects("/older", "/old")
		capsule.publishListing("/new", "A needle")
		result := capsule.search(WithSettings(withoutCache), "/")
		Expect(result).To(Have(Fields{"hits.*.url": []string{capsule.URL("/new")}}))
		Expect(capsule.Paths()).To(ConsistOf("/", "/old", "/older", "/new"), "paths requested")
	})

	It("When the start redirects to its directory, that directory bounds the walk.",
		ID("search/redirect/at-the-start"), func() {
			capsule := gemini.start()
			capsule.redirects("/log", "/log/")
			capsule.publishListing("/log/", "Index", linksTo("a", "/other")...)
			Expect(capsule.search(client, "/log")).To(Have(Fields{"kind": "search"}))
			Expect(capsule).To(HaveBeenAskedFor("/log", "/log/", "/log/a"))
		})

	It("max_depth bounds the links followed from the start, and the pages beyond are counted.",
		ID("search/max-depth"), func() {
			capsule := gemini.start()
			capsule.publishListing("/", "Index", linksTo("/a")...)
			capsule.publishListing("/a", "A", linksTo("/b", "/c")...)
			result := capsule.search(client, "/", Args{"max_depth": 0})
			Expect(result).To(Have(Fields{"pages_read": 1, "cursor": Absent}))
			Expect(gapFor(capsule.search(client, "/", Args{"max_depth": 1}), "depth")).To(Have(Fields{"count": 2}))
			Expect(strings.Join(capsule.Paths(), " ")).To(MatchRegexp(`^(/ )+/a$`), "paths requested")
		})
})

var _ = Describe("What a walk leaves alone", extended, Source(docsSecurity), func() {
	onEach(takingInput, func(s *site) {
		It("Neither a link nor a redirect with a query is followed.", ID("search/no-queries"), func() {
			s.publishListing("/", "Index", linksTo("/vote?up", "/empty?", "/indirect")...)
			s.redirects("/indirect", "/vote?down")
			Expect(gapFor(s.search(client, "/"), "query")).To(Have(Fields{"count": 3}))
			Expect(s).To(HaveBeenAskedFor("/", "/indirect"))
		})
	})

	It("Type-7 items and selectors with a query are not followed, and the former are listed as search endpoints.",
		ID("gopher/search/no-queries"), func() {
			hole := gopher.start()
			hole.Serve("/",
				menuOf(itemOn(hole.Server, "7Find", "/find"), itemOn(hole.Server, "1Vote", "/vote?up"),
					itemOn(hole.Server, "hHidden", "URL:"+hole.URL("/1/vote%09up"))))
			Expect(hole.search(client, "/")).To(Have(Fields{"search_endpoints": []string{hole.URL("/7/find")}}))
			Expect(hole).To(HaveBeenAskedFor("/"))
		})

	It("A Gemini page that prompts, and a Spartan prompt line, are listed as search endpoints.",
		ID("search/endpoints"), Source(docsLibrary), func() {
			capsule := gemini.start()
			book := spartan.start()
			capsule.publishListing("/", "Index", linksTo("/find")...)
			capsule.Serve("/find", "10 Terms\r\n")
			book.publishListing("/", "=: /find Terms")
			for _, s := range []*site{capsule, book} {
				Expect(s.search(client, "/")).To(Have(Fields{"search_endpoints": []string{s.URL("/find")}}))
			}
			Expect(book).To(HaveBeenAskedFor("/"))
		})

	It("The walk never sends an identity, nor uses a page that was cached under one.",
		ID("search/no-identity"), func() {
			capsule := gemini.start()
			createIdentity(client, capsule.URL("/"))
			capsule.publishListing("/", "Index", linksTo("/inbox")...)
			capsule.publishListing("/inbox", "A needle")
			Expect(capsule.read(client, "/inbox")).To(Have(pageOf("A needle")))
			capsule.Serve("/inbox", "60 Who\r\n")
			result := capsule.search(client, "/")
			Expect(result).To(Have(Fields{"hits": BeEmpty()}))
			Expect(gapFor(result, "identity")).To(Have(Fields{"examples": []string{capsule.URL("/inbox")}}))
			for _, exchange := range capsule.Exchanges()[1:] {
				Expect(exchange.ClientCertificate).To(BeNil(), "client certificate for "+exchange.Path)
			}
		})

	onEach(linkedProtocols, func(s *site) {
		It("The walk obeys the group for indexer, and on Gopher the one for veronica, and counts what they forbid.",
			ID("search/robots"), Source(docsLibrary), func() {
				s.policy(groupFor("indexer", "/a") + groupFor("veronica", "/b"))
				s.publishListing("/", "Index", linksTo("/a/", "/b/", "/c/")...)
				allowed := []string{"/", "/c/"}
				if !s.name.HasMenus() {
					allowed = append(allowed, "/b/")
				}
				gap := gapFor(s.search(WithSettings(obeyingRobots), "/"), "robots")
				Expect(gap).To(Have(Fields{"count": 4 - len(allowed)}))
				Expect(s.pages()).To(ConsistOf(allowed), "pages requested")
			})
	})

	It("The groups for indexer and veronica bind the walk and not a single read, whichever comes first.",
		ID("gopher/search/robots-only-for-walks"), Source(docsLibrary), func() {
			session := WithSettings(obeyingRobots)
			hole := gopher.start()
			hole.policy(groupFor("indexer", "/") + groupFor("veronica", "/"))
			hole.readsPage(session, "/a")
			Expect(searchSite(session, hole.textURL("/a"))).To(FailWith("BLOCKED_BY_ROBOTS"))
			hole.readsPage(session, "/b")
		})
})

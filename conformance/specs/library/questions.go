package library

import (
	"strconv"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/gophermcp/gopher-mcp/conformance/fake"
	"github.com/gophermcp/gopher-mcp/conformance/fake/file"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/harness"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/match"
	. "github.com/gophermcp/gopher-mcp/conformance/specs/kit"
)

// readOn asks for more pages, and not only for an answer.
var readOn = Args{"max_pages": 50}

var _ = Describe("A question about a site that is partly read", Extended, Source(DocsLibrary), func() {
	// partlyRead has 40 posts about hay, of which the library has two.
	partlyRead := func(session *Session) (*Site, []string) {
		hole := Gopher.Start()
		paths := hole.PublishPosts(40, "Hay")
		SearchSite(session, hole.ListingURL("/"), Args{"max_pages": 3})
		return hole, paths
	}

	It("It answers from what is there, and says what is unread.", ID("library/brief"), func() {
		hole, _ := partlyRead(Client)
		Expect(hole.RequestsDuring(func() {
			result := SearchSite(Client, hole.ListingURL("/"), Args{"query": "hay"})
			Expect(result).To(Have(Fields{"total_hits": 2, "cursor": Words}))
			Expect(GapFor(result, "budget")).To(Have(Fields{"count": 38}))
		})).To(BeEmpty(), "requests")
	})

	It("It makes at most five requests, those for robots.txt included, however many links match.",
		ID("library/brief/five"), func() {
			hole, _ := partlyRead(StartTarget())
			before := len(hole.Paths())
			SearchSite(StartTarget(WithoutCache, ObeyingRobots), hole.ListingURL("/"), Args{"query": "post"})
			Expect(len(hole.Paths())-before).To(BeBetween(1, 5), "requests")
		})

	It("It reads on if it has no hit.", ID("library/brief/no-hit"), func() {
		hole, paths := partlyRead(Client)
		hole.PublishListing(paths[39], "A needle")
		Expect(hole.Search(Client, "/")).To(Have(HitsAt(hole.ListingURL(paths[39]))))
	})

	It("It finds a new post below an unchanged front page, once the cache's TTL has passed.",
		ID("library/brief/new-post"), func() {
			session := WithSettings(WithoutCache)
			capsule := Gemini.Start()
			capsule.PublishListing("/", "Index", LinksTo("/log/")...)
			capsule.PublishListing("/log/", "Log", LinksTo("old")...)
			capsule.PublishListing("/log/old", "An old needle")
			capsule.Search(session, "/")
			capsule.PublishListing("/log/", "Log", LinksTo("new", "old")...)
			capsule.PublishListing("/log/new", "A new needle")
			Expect(capsule.Search(session, "/")).To(Have(HitsAt(capsule.URL("/log/new"), capsule.URL("/log/old"))))
		})
})

var _ = Describe("The links that a walk follows", Extended, Source(DocsLibrary), func() {
	It("A link matches by the words of its URL too.", ID("library/links/url"), func() {
		capsule := Gemini.Start()
		capsule.PublishListing("/", "Index", LinksTo(append(Numbered("/%d", 0, 30), "/2026_my-needles.gmi")...)...)
		capsule.Search(Client, "/", Args{"max_pages": 2})
		Expect(capsule).To(HaveBeenAskedFor("/", "/2026_my-needles.gmi"))
	})

	It("The words of a link's URL match without their escapes.", ID("library/links/url/escaped"), func() {
		capsule := Gemini.Start()
		capsule.PublishListing("/", "Index", LinksTo(append(Numbered("/%d", 0, 30), "/my%20needles.gmi")...)...)
		capsule.Search(Client, "/", Args{"max_pages": 2})
		Expect(capsule).To(HaveBeenAskedFor("/", "/my%20needles.gmi"))
	})

	It("Identical indexes in two directories both count.", ID("library/links/identical"), func() {
		capsule := Gemini.Start()
		capsule.PublishListing("/", "Index", LinksTo("/a/", "/b/")...)
		for _, directory := range []string{"/a/", "/b/"} {
			capsule.PublishListing(directory, "Log", LinksTo("post.gmi")...)
			capsule.PublishListing(directory+"post.gmi", "A needle in "+directory)
		}
		Expect(capsule.Search(Client, "/")).To(Have(HitsAt(capsule.URL("/a/post.gmi"), capsule.URL("/b/post.gmi"))))
	})

	It("A page that redirects keeps the label of the link to it.", ID("library/links/redirected"), func() {
		capsule := Gemini.Start()
		capsule.PublishListing("/", "Index", Link("/old", "On sewing"))
		capsule.Redirects("/old", "/new")
		capsule.PublishListing("/new", "A needle")
		Expect(capsule.Search(Client, "/")).To(Have(Fields{"hits.*.title": []string{"On sewing"}}))
	})

	It("Links into cgi-bin are left alone, unless the start is there.", ID("library/links/cgi-bin"), func() {
		capsule := Gemini.Start()
		capsule.PublishListing("/", "Index", LinksTo("/cgi-bin/like/12", "/~a/CGI-BIN/delete/3", "/cgi-bin/wiki/")...)
		capsule.PublishListing("/cgi-bin/wiki/", "Wiki", LinksTo("tea")...)
		Expect(GapFor(capsule.Search(Client, "/"), "query")).To(Have(Fields{"count": 3}))
		capsule.Search(Client, "/cgi-bin/wiki/")
		Expect(capsule).To(HaveBeenAskedFor("/", "/cgi-bin/wiki/", "/cgi-bin/wiki/tea"))
	})

	It("A Gopher binary is requested only if its name suggests text.", ID("library/links/binaries"), func() {
		hole := Gopher.Start()
		var items []string
		for _, name := range []string{"/A.LBR", "/B.ARK", "/C.DQC", "/d.zip"} {
			items = append(items, ItemOn(hole.Server, "9File", name))
		}
		hole.Serve("/", MenuOf(items...))
		hole.Serve("/d.zip", file.Zip(file.Member{Name: "a.txt", Body: "Hay"}))
		Expect(GapFor(hole.Search(Client, "/"), "binary")).To(Have(Fields{"count": 3}))
		Expect(hole).To(HaveBeenAskedFor("/", "/d.zip"))
	})

	It("Directories take turns, so an endless calendar does not starve a log.", ID("library/links/turns"), func() {
		session := StartTarget()
		capsule := Gemini.Start()
		capsule.Otherwise(func(request fake.Request) fake.Script {
			return fake.Script{fake.Send(capsule.Listing(request.Path, LinksTo("0/", "1/", "2/")...))}
		})
		capsule.PublishListing("/", "Index", LinksTo("/site/calendar/", "/site/log/0")...)
		for i, post := range Numbered("/site/log/%d", 0, 20) {
			capsule.PublishListing(post, "A needle at "+post, LinksTo(strconv.Itoa((i+1)%20))...)
		}
		save(session, capsule, Args{"max_pages": 120})
		Expect(SearchLibrary(session, "needle")).To(Have(Fields{"total_hits": 20}))
	})
})

var _ = Describe("Several processes with one library", Extended, Source(DocsPoliteness), func() {
	It("They request no page twice.", ID("library/shared/once"), func() {
		hole := Gopher.Start()
		paths := hole.PublishPosts(40, "A needle")
		var searches []func()
		for range 3 {
			session := StartTarget()
			searches = append(searches, func() {
				Expect(hole.Search(session, "/", readOn)).To(Have(Fields{"total_hits": 40}))
			})
		}
		Together(searches...)
		Expect(hole.Paths()).To(ConsistOf(paths), "paths requested")
	})

	It("They keep one pace.", ID("library/shared/pace"), func() {
		slowly := []Settings{Both("REQUESTS_PER_MINUTE", "0.5"), Both("REQUEST_BURST", "3")}
		hole := Gopher.Start()
		hole.PublishPosts(10, "A needle")
		for range 2 {
			hole.Search(StartTarget(slowly...), "/", readOn)
		}
		Expect(hole.Paths()).To(HaveLen(3), "requests")
	})

	It("A status 44 pauses them all.", ID("library/shared/pause"), func() {
		capsule := Gemini.Start()
		capsule.Serve("/", "44 60\r\n")
		capsule.Search(StartTarget(), "/")
		Expect(capsule.Search(StartTarget(), "/")).To(FailWith("SLOW_DOWN"))
		Expect(capsule).To(HaveBeenAskedFor("/"))
	})
})

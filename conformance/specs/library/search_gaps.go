package library

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/gophermcp/gopher-mcp/conformance/fake"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/harness"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/match"
	. "github.com/gophermcp/gopher-mcp/conformance/specs/kit"
)

var _ = Describe("What a walk did not read", Extended, Source(DocsLibrary), func() {
	It("A page that fails is counted with its URL, and the walk goes on.", ID("search/gap/error"), func() {
		capsule := Gemini.Start()
		capsule.PublishListing("/", "Index", LinksTo("/gone", "/reset", "/good")...)
		capsule.Serve("/gone", "51\r\n")
		capsule.On("/reset", fake.Reset())
		capsule.PublishListing("/good", "A needle")
		result := capsule.Search(Client, "/")
		Expect(result).To(Have(Fields{"hits": HaveLen(1), "pages_read": 2}))
		Expect(GapFor(result, "error")).To(Have(Fields{
			"count":    2,
			"examples": ConsistOf(capsule.URL("/gone"), capsule.URL("/reset")),
		}))
	})

	It("Binaries are counted, and those that a menu marks as such are not fetched.", ID("search/gap/binary"), func() {
		hole := Gopher.Start()
		hole.Serve("/",
			MenuOf(ItemOn(hole.Server, "9File", "/file.exe"), ItemOn(hole.Server, "IPhoto", "/photo"),
				ItemOn(hole.Server, "0Mislabelled", "/png")))
		hole.Serve("/png", PNGFile+"needle")
		result := hole.Search(Client, "/")
		Expect(result).To(Have(Fields{"hits": BeEmpty()}))
		Expect(GapFor(result, "binary")).To(Have(Fields{"count": 3}))
		Expect(hole).To(HaveBeenAskedFor("/", "/png"))
	})

	It("A page that was cut short is searched as far as it came, and is counted.", ID("search/gap/incomplete"), func() {
		result := GemtextSite("A needle\n"+FillerLines(4096)).Search(WithSettings(SmallReplies), "/page")
		Expect(result).To(Have(Fields{"hits": HaveLen(1)}))
		Expect(GapFor(result, "incomplete")).To(Have(Fields{"count": 1}))
	})

	It("When the start fails, the result is that error and not an empty search.", ID("search/dead-start"), func() {
		capsule := Gemini.Start()
		capsule.Serve("/", "51 Gone\r\n")
		Expect(capsule.Search(Client, "/")).To(FailWith("PERMANENT_ERROR"))
	})
})

var _ = Describe("Endless sites", Extended, Source(DocsLibrary), func() {
	// generating answers every path with links to new ones below it.
	generating := func(links int) *Site {
		capsule := Gemini.Start()
		capsule.Otherwise(func(request fake.Request) fake.Script {
			return fake.Script{fake.Send(capsule.Listing(request.Path, LinksTo(Numbered("%d/", 0, links)...)...))}
		})
		return capsule
	}

	It("Cycles and other spellings of a URL end the walk with each page requested once.", ID("search/cycle"), func() {
		capsule := Gemini.Start()
		capsule.PublishListing(
			"/",
			"Index",
			LinksTo(
				"/a",
				"/a#part",
				"./x/../a",
				"/%61",
				"GEMINI://"+capsule.Address()+"/a",
				capsule.URL(""),
				"/loop",
			)...,
		)
		capsule.PublishListing("/a", "A", LinksTo("/", "/a")...)
		capsule.Redirects("/loop", "/pool")
		capsule.Redirects("/pool", "/loop")
		result := capsule.Search(WithSettings(WithoutCache), "/")
		Expect(result).To(Have(Fields{"pages_read": 2, "cursor": Absent}))
		Expect(capsule.Paths()).To(ConsistOf("/", "/a", "/loop", "/pool"), "paths requested")
	})

	It("A path that deepens without end stops at the default depth of 10.", ID("search/endless/deep"), func() {
		result := generating(1).Search(Client, "/")
		Expect(result).To(Have(Fields{"pages_read": 11, "cursor": Absent}))
		Expect(GapFor(result, "depth")).To(Have(Fields{"count": 1}))
	})

	It("A site with more links than a walk can hold ends within max_pages and the budget, and says so.",
		ID("search/endless/wide"), Source(DocsSecurity), func() {
			result := generating(20000).Search(StartTarget(), "/", Args{"max_pages": 4})
			Expect(result).To(FitIn(DefaultBudget))
			Expect(result).To(Have(Fields{"pages_read": 4, "cursor": Words}))
			Expect(GapFor(result, "overflow")).To(Have(Fields{"count": BeBetween(1, 160000)}))
		})

	It("Redirects to ever new paths end in bounded time, and are reported.",
		ID("search/endless/redirects"), Source(DocsSecurity), func() {
			capsule := Gemini.Start()
			capsule.PublishListing("/", "Index", LinksTo("/r")...)
			capsule.Otherwise(func(request fake.Request) fake.Script {
				return fake.Script{fake.Send("30 " + request.Path + "r\r\n")}
			})
			Expect(capsule.Search(Client, "/")).To(Have(Fields{"pages_read": 1, "not_read": HaveLen(1)}))
			Expect(len(capsule.Paths())).To(BeBetween(2, 51), "requests")
		})
})

package specs

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/gophermcp/gopher-mcp/conformance/fake"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/harness"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/match"
)

var _ = Describe("What a walk did not read", extended, Source(docsLibrary), func() {
	It("A page that fails is counted with its URL, and the walk goes on.", ID("search/gap/error"), func() {
		capsule := gemini.start()
		capsule.publishListing("/", "Index", linksTo("/gone", "/reset", "/good")...)
		capsule.Serve("/gone", "51\r\n")
		capsule.On("/reset", fake.Reset())
		capsule.publishListing("/good", "A needle")
		result := capsule.search(client, "/")
		Expect(result).To(Have(Fields{"hits": HaveLen(1), "pages_read": 2}))
		Expect(gapFor(result, "error")).To(Have(Fields{
			"count":    2,
			"examples": ConsistOf(capsule.URL("/gone"), capsule.URL("/reset")),
		}))
	})

	It("Binaries are counted, and those that a menu marks as such are not fetched.", ID("search/gap/binary"), func() {
		hole := gopher.start()
		hole.Serve("/",
			menuOf(itemOn(hole.Server, "9File", "/file.exe"), itemOn(hole.Server, "IPhoto", "/photo"),
				itemOn(hole.Server, "0Mislabelled", "/png")))
		hole.Serve("/png", pngFile+"needle")
		result := hole.search(client, "/")
		Expect(result).To(Have(Fields{"hits": BeEmpty()}))
		Expect(gapFor(result, "binary")).To(Have(Fields{"count": 3}))
		Expect(hole).To(HaveBeenAskedFor("/", "/png"))
	})

	It("A page that was cut short is searched as far as it came, and is counted.", ID("search/gap/incomplete"), func() {
		result := gemtextSite("A needle\n"+fillerLines(4096)).search(WithSettings(smallReplies), "/page")
		Expect(result).To(Have(Fields{"hits": HaveLen(1)}))
		Expect(gapFor(result, "incomplete")).To(Have(Fields{"count": 1}))
	})

	It("When the start fails, the result is that error and not an empty search.", ID("search/dead-start"), func() {
		capsule := gemini.start()
		capsule.Serve("/", "51 Gone\r\n")
		Expect(capsule.search(client, "/")).To(FailWith("PERMANENT_ERROR"))
	})
})

var _ = Describe("Endless sites", extended, Source(docsLibrary), func() {
	// generating answers every path with links to new ones below it.
	generating := func(links int) *site {
		capsule := gemini.start()
		capsule.Otherwise(func(request fake.Request) fake.Script {
			return fake.Script{fake.Send(capsule.listing(request.Path, linksTo(numbered("%d/", 0, links)...)...))}
		})
		return capsule
	}

	It("Cycles and other spellings of a URL end the walk with each page requested once.", ID("search/cycle"), func() {
		capsule := gemini.start()
		capsule.publishListing(
			"/",
			"Index",
			linksTo(
				"/a",
				"/a#part",
				"./x/../a",
				"/%61",
				"GEMINI://"+capsule.Address()+"/a",
				capsule.URL(""),
				"/loop",
			)...,
		)
		capsule.publishListing("/a", "A", linksTo("/", "/a")...)
		capsule.redirects("/loop", "/pool")
		capsule.redirects("/pool", "/loop")
		result := capsule.search(WithSettings(withoutCache), "/")
		Expect(result).To(Have(Fields{"pages_read": 2, "cursor": Absent}))
		Expect(capsule.Paths()).To(ConsistOf("/", "/a", "/loop", "/pool"), "paths requested")
	})

	It("A path that deepens without end stops at the default depth of 10.", ID("search/endless/deep"), func() {
		result := generating(1).search(client, "/")
		Expect(result).To(Have(Fields{"pages_read": 11, "cursor": Absent}))
		Expect(gapFor(result, "depth")).To(Have(Fields{"count": 1}))
	})

	It("A site with more links than a walk can hold ends within max_pages and the budget, and says so.",
		ID("search/endless/wide"), Source(docsSecurity), func() {
			result := generating(20000).search(client, "/", Args{"max_pages": 4})
			Expect(result).To(FitIn(defaultBudget))
			Expect(result).To(Have(Fields{"pages_read": 4, "cursor": words}))
			Expect(gapFor(result, "overflow")).To(Have(Fields{"count": BeBetween(1, 160000)}))
		})

	It("Redirects to ever new paths end in bounded time, and are reported.",
		ID("search/endless/redirects"), Source(docsSecurity), func() {
			capsule := gemini.start()
			capsule.publishListing("/", "Index", linksTo("/r")...)
			capsule.Otherwise(func(request fake.Request) fake.Script {
				return fake.Script{fake.Send("30 " + request.Path + "r\r\n")}
			})
			Expect(capsule.search(client, "/")).To(Have(Fields{"pages_read": 1, "not_read": HaveLen(1)}))
			Expect(len(capsule.Paths())).To(BeBetween(2, 51), "requests")
		})
})

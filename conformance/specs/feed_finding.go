package specs

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/gophermcp/gopher-mcp/conformance/fake"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/harness"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/match"
)

// publishGemtext serves lines of gemtext.
func (s *site) publishGemtext(path, lines string) { s.Serve(path, gemtextHeader+lines) }

// feedAt reads the feed of one listing.
func (s *site) feedAt(path string, args ...Args) Result {
	return readFeeds(client, []string{s.listingURL(path)}, args...)
}

var _ = Describe("Finding a feed", extended, Source(docsFollowing), func() {
	onBoth(func(s *site) {
		It("A site's front page leads to its log, and no other page is requested.", ID("feed/find/root"), func() {
			s.publishListing("/", "Home", listedLink{"/about", "About"}, listedLink{"/catalog", "Technology"},
				listedLink{"/w", "My gemlog"}, listedLink{"/notes", "Notes"})
			s.publishListing("/w", "Log", listedLink{"/w/a", "2024-01-02 Tea"})
			Expect(s.feedAt("/")).To(Have(titled("Tea"), Fields{
				"entries.0.feed":      s.listingURL("/w"),
				"feeds.0.used":        []string{s.listingURL("/w")},
				"feeds.0.other_links": []string{s.listingURL("/notes")},
				"problems":            Absent,
			}))
			Expect(s.Server).To(HaveBeenAskedFor("/", "/w"))
		})
	})

	It("The front page's latest posts, the log, its tinylog and its Atom feed merge, each post once.",
		ID("feed/find/merged"), func() {
			capsule := gemini.start()
			capsule.publishGemtext("/", "=> log/c 2024-01-03 C\n=> atom.xml Feed\n=> log/ Log\n=> tiny Tinylog\n")
			capsule.publishGemtext("/log/", "=> c 2024-01-03 - C, again\n=> b 2024-01-02 B\n")
			capsule.publishGemtext("/tiny", "## 2024-01-04 10:00 UTC\nD\n")
			capsule.Serve("/atom.xml", atomOf(
				atomEntry("2025-01-01T00:00:00Z", "C", "/log/c"),
				atomEntry("2024-01-02T00:00:00Z", "B", "https://web/b"),
				atomEntry("2024-01-01T00:00:00Z", "A", "/log/a"),
			))
			Expect(capsule.feedAt("/")).To(Have(titled("D", "C", "B", "A")))
		})

	It("A page with posts leads on to a log below it, and to no other.", ID("feed/find/below"), func() {
		capsule := gemini.start()
		capsule.publishGemtext("/ann/", "=> w/b 2024-01-02 B\n=> w/ Rambles\n=> /blog/ Blog\n=> atom.xml Feed\n")
		capsule.publishGemtext("/ann/w/", "=> b 2024-01-02 B\n=> a 2024-01-01 A\n")
		Expect(capsule.feedAt("/ann/")).To(Have(titled("B", "A")))
		Expect(capsule.Server).To(HaveBeenAskedFor("/ann/", "/ann/w/"))
	})

	It("Three links are tried, on the same server only, and the rest are named.", ID("feed/find/three"), func() {
		capsule := gemini.start()
		other := gemini.start()
		links := "=> " + other.URL("/") + " Blog\n=> 1 Blog\n=> 2 Phlog\n=> 3 Log\n=> 4 Gemlog\n=> /?x Log\n"
		for _, path := range []string{"/", "/1", "/2", "/3"} {
			capsule.publishGemtext(path, links)
		}
		Expect(capsule.feedAt("/")).To(Have(titled(), Fields{
			"problems":            HaveLen(1),
			"feeds.0.other_links": ContainElement(capsule.URL("/4")),
		}))
		Expect(capsule.Server).To(HaveBeenAskedFor("/", "/1", "/2", "/3"))
		Expect(other.Server).To(BeUntouched())
	})

	It("A link that the tool chose is requested without the user's identity.", ID("feed/find/anonymous"), func() {
		capsule := gemini.start()
		createIdentity(client, capsule.URL("/app/"))
		capsule.publishGemtext("/", "=> /app/log Log\n")
		capsule.publishGemtext("/app/log", "=> a 2024-01-02 Tea\n")
		Expect(capsule.feedAt("/")).To(Have(titled("Tea")))
		presented(capsule.Server, nobody)
	})

	It("URLs that differ only in their query are two feeds.", ID("feed/find/queries"), func() {
		capsule := gemtextSite("=> /a 2024-01-02 Tea\n")
		capsule.Otherwise(func(fake.Request) fake.Script {
			return fake.Script{fake.Send(gemtextHeader + "## 2024-01-02 Tea\n")}
		})
		urls := []string{capsule.URL("/feed?a"), capsule.URL("/feed?b")}
		Expect(readFeeds(client, urls)).To(Have(Fields{"entries.*.feed": urls, "entries.*.url": urls}))
		Expect(readFeeds(client, []string{capsule.URL("/page?" + secret)})).NotTo(Reveal(secret))
	})

	It("An entry of a tinylog has the offset at which smolnet_read finds it.", ID("feed/tinylog/offset"), func() {
		capsule := gemtextSite("# Tíny\n=> / Home\n## 2024-01-02 10:00 CET\nTea\n\n## 2024-01-01 10:00 CET\nCake\n")
		result := capsule.feedAt("/page")
		Expect(result).To(Have(titled("Tea", "Cake"), Fields{"entries.1.date": HavePrefix("2024-01-01T09:00")}))
		post := readURL(client, result.Text("entries.1.url"), Args{"offset": result.Int("entries.1.offset")})
		Expect(post).To(Have(Fields{"text": "## 2024-01-01 10:00 CET\nCake\n"}))
	})

	It("A cached copy shows its age, and refresh passes it over.", ID("feed/cache"), func() {
		capsule := gemtextSite("=> /a 2024-01-01 A\n")
		Expect(capsule.feedAt("/page")).To(Have(titled("A"), Fields{"cache_age_seconds": Absent}))
		capsule.publishGemtext("/page", "=> /b 2024-01-02 B\n")
		Expect(capsule.feedAt("/page")).To(Have(titled("A"), Fields{"cache_age_seconds": BeBetween(0, 60)}))
		Expect(capsule.feedAt("/page", Args{"refresh": true})).To(Have(titled("B"), Fields{"cached": Absent}))
	})
})

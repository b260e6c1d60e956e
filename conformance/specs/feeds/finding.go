package feeds

import (
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/gophermcp/gopher-mcp/conformance/fake"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/harness"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/match"
	. "github.com/gophermcp/gopher-mcp/conformance/specs/kit"
)

var _ = Describe("Finding a feed", Extended, Source(DocsLogs), func() {
	OnBoth(func(s *Site) {
		It("A site's front page leads to its log, and no other page is requested.", ID("feed/find/root"), func() {
			s.PublishListing("/", "Home", Link("/about", "About"), Link("/catalog", "Technology"),
				Link("/w", "My gemlog"), Link("/notes", "Notes"))
			s.PublishListing("/w", "Log", Link("/w/a", "2024-01-02 Tea"))
			Expect(s.FeedAt("/")).To(Have(Titled("Tea"), Fields{
				"entries.0.feed":      s.ListingURL("/w"),
				"feeds.0.used":        []string{s.ListingURL("/w")},
				"feeds.0.other_links": []string{s.ListingURL("/notes")},
				"problems":            Absent,
			}))
			Expect(s.Server).To(HaveBeenAskedFor("/", "/w"))
		})
	})

	It("The front page's latest posts, the log, its tinylog and its Atom feed merge, each post once.",
		ID("feed/find/merged"), func() {
			capsule := Gemini.Start()
			capsule.PublishGemtext("/", "=> log/c 2024-01-03 C\n=> atom.xml Feed\n=> log/ Log\n=> tiny Tinylog\n")
			capsule.PublishGemtext("/log/", "=> c 2024-01-03 - C, again\n=> b 2024-01-02 B\n")
			capsule.PublishGemtext("/tiny", "## 2024-01-04 10:00 UTC\nD\n")
			capsule.Serve("/atom.xml", AtomOf(
				AtomEntry("2025-01-01T00:00:00Z", "C", "/log/c"),
				AtomEntry("2024-01-02T00:00:00Z", "B", "https://web/b"),
				AtomEntry("2024-01-01T00:00:00Z", "A", "/log/a"),
			))
			Expect(capsule.FeedAt("/")).To(Have(Titled("D", "C", "B", "A")))
		})

	It("A page with posts leads on to a log below it, and to no other.", ID("feed/find/below"), func() {
		capsule := Gemini.Start()
		capsule.PublishGemtext("/ann/", "=> w/b 2024-01-02 B\n=> w/ Rambles\n=> /blog/ Blog\n=> atom.xml Feed\n")
		capsule.PublishGemtext("/ann/w/", "=> b 2024-01-02 B\n=> a 2024-01-01 A\n")
		Expect(capsule.FeedAt("/ann/")).To(Have(Titled("B", "A")))
		Expect(capsule.Server).To(HaveBeenAskedFor("/ann/", "/ann/w/"))
	})

	It("Three links are tried, on the same server only, and the rest are named.", ID("feed/find/three"), func() {
		capsule := Gemini.Start()
		other := Gemini.Start()
		links := "=> " + other.URL("/") + " Blog\n=> 1 Blog\n=> 2 Phlog\n=> 3 Log\n=> 4 Gemlog\n=> /?x Log\n"
		for _, path := range []string{"/", "/1", "/2", "/3"} {
			capsule.PublishGemtext(path, links)
		}
		Expect(capsule.FeedAt("/")).To(Have(Titled(), Fields{
			"problems":            HaveLen(1),
			"feeds.0.other_links": ContainElement(capsule.URL("/4")),
		}))
		Expect(capsule.Server).To(HaveBeenAskedFor("/", "/1", "/2", "/3"))
		Expect(other.Server).To(BeUntouched())
	})

	It("Dated links are posts even if their titles sound like a log.", ID("feed/find/dated-link"), func() {
		journals := strings.Join(Numbered("=> /%[1]d Journal 2024-01-%[1]d\n", 10, 15), "")
		capsule := GemtextSite(journals + "=> /tea Tea 2024-01-09\n")
		Expect(capsule.FeedAt("/page")).To(Have(Fields{"entries": HaveLen(6), "problems": Absent}))
		Expect(capsule.Server).To(HaveBeenAskedFor("/page"))
	})

	It("A link that the tool chose is requested without the user's identity.", ID("feed/find/anonymous"), func() {
		capsule := Gemini.Start()
		CreateIdentity(Client, capsule.URL("/app/"))
		capsule.PublishGemtext("/", "=> /app/log Log\n")
		capsule.PublishGemtext("/app/log", "=> a 2024-01-02 Tea\n")
		Expect(capsule.FeedAt("/")).To(Have(Titled("Tea")))
		Presented(capsule.Server, Nobody)
	})

	It("URLs that differ only in their query are two feeds.", ID("feed/find/queries"), func() {
		capsule := GemtextSite("=> /a 2024-01-02 Tea\n")
		capsule.Otherwise(func(fake.Request) fake.Script {
			return fake.Script{fake.Send(GemtextHeader + "## 2024-01-02 Tea\n")}
		})
		urls := []string{capsule.URL("/feed?a"), capsule.URL("/feed?b")}
		Expect(ReadFeeds(Client, urls)).To(Have(Fields{"entries.*.feed": urls, "entries.*.url": urls}))
		Expect(ReadFeeds(Client, []string{capsule.URL("/page?" + Secret)})).NotTo(Reveal(Secret))
	})

	It("An entry of a tinylog has the offset at which smolnet_read finds it.", ID("feed/tinylog/offset"), func() {
		capsule := GemtextSite("# Tíny\n=> / Home\n## 2024-01-02 10:00 CET\nTea\n\n## 2024-01-01 10:00 CET\nCake\n")
		result := capsule.FeedAt("/page")
		Expect(result).To(Have(Titled("Tea", "Cake"), Fields{"entries.1.date": HavePrefix("2024-01-01T09:00")}))
		post := ReadURL(Client, result.Text("entries.1.url"), Args{"offset": result.Int("entries.1.offset")})
		Expect(post).To(Have(Fields{"text": "## 2024-01-01 10:00 CET\nCake\n"}))
	})

	It("A cached copy shows its age, and refresh passes it over.", ID("feed/cache"), func() {
		capsule := GemtextSite("=> /a 2024-01-01 A\n")
		Expect(capsule.FeedAt("/page")).To(Have(Titled("A"), Fields{"cache_age_seconds": Absent}))
		capsule.PublishGemtext("/page", "=> /b 2024-01-02 B\n")
		Expect(capsule.FeedAt("/page")).To(Have(Titled("A"), Fields{"cache_age_seconds": BeBetween(0, 60)}))
		Expect(capsule.FeedAt("/page", Args{"refresh": true})).To(Have(Titled("B"), Fields{"cached": Absent}))
	})
})

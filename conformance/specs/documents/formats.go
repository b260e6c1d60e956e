package documents

import (
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	. "github.com/gophermcp/gopher-mcp/conformance/internal/harness"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/match"
	. "github.com/gophermcp/gopher-mcp/conformance/specs/kit"
)

var _ = Describe("Links and outlines", Extended, Source(DocsReading), func() {
	links := Args{"format": "links"}
	outline := Args{"format": "outline"}

	OnEach(LinkedProtocols, func(s *Site) {
		It("format links returns the links alone, in order.", ID("read/links"), func() {
			s.PublishListing("/", "Prose", Link("/b/", "Bee"), Link("/a/", "Ay"))
			result := ReadURL(Client, s.ListingURL("/"), links)
			Expect(result).To(Have(PageOf("=> " + s.ListingURL("/b/") + " Bee\n=> " + s.ListingURL("/a/") + " Ay")))
		})
	})

	It("Links are continued by an offset into the whole page, and each comes once.", ID("read/links/windows"), func() {
		capsule := GemtextSite("```\n=> /fenced\n```\n" + strings.Join(Numbered("Prosé\n=> /%d\n", 0, 30), ""))
		parts := PartsOf(func(offset Args) Result {
			return capsule.Read(Client, "/page", links, offset, Args{"max_chars": 200})
		})
		var text strings.Builder
		for _, part := range parts {
			text.WriteString(part.Text("text"))
		}
		Expect(text.String()).To(Equal(strings.Join(Numbered("=> "+capsule.URL("/%d\n"), 0, 30), "")), "links")
		firstLink, _, _ := strings.Cut(parts[len(parts)-1].Text("text"), "\n")
		result := capsule.Read(Client, "/page", From(parts[max(0, len(parts)-2)].Int("next_offset")))
		Expect(result).To(Have(Fields{"text": MatchRegexp("^(Prosé\n)?" + firstLink)}))
	})

	It("format outline lists the headings outside fences, each with the offset at which to read it.",
		ID("read/outline"), func() {
			capsule := GemtextSite("# Top 🐹\n=> a Link\n## Middle\n```\n# Fenced\n```\n###Low\nText\n")
			page := capsule.Read(Client, "/page", outline)
			Expect(page).To(Have(Fields{
				"headings.*.text":  []string{"Top 🐹", "Middle", "Low"},
				"headings.*.level": []int{1, 2, 3},
				"text":             Absent,
			}))
			for _, heading := range page.List("headings") {
				result := capsule.Read(Client, "/page", From(heading.Int("offset")))
				Expect(result).To(Have(Fields{"text": MatchRegexp("^#+ ?" + heading.Text("text"))}))
			}
		})

	It("A long outline is continued by offset, and each heading comes once.", ID("read/outline/windows"), func() {
		capsule := GemtextSite(strings.Join(Numbered("## Chapter %d\nText\n", 0, 2000), ""))
		var headings []string
		parts := PartsOf(func(offset Args) Result {
			return capsule.Read(WithSettings(FullWindows), "/page", outline, offset)
		})
		for _, part := range parts {
			Expect(part).To(FitIn(DefaultBudget))
			headings = append(headings, part.Texts("headings.*.text")...)
		}
		Expect(headings).To(Equal(Numbered("Chapter %d", 0, 2000)), "headings")
	})
})

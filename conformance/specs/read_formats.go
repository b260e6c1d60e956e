package specs

import (
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	. "github.com/gophermcp/gopher-mcp/conformance/internal/harness"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/match"
)

var _ = Describe("Links and outlines", extended, Source(docsReading), func() {
	links := Args{"format": "links"}
	outline := Args{"format": "outline"}

	onEach(linkedProtocols, func(s *site) {
		It("format links returns the links alone, in order.", ID("read/links"), func() {
			s.publishListing("/", "Prose", listedLink{"/b/", "Bee"}, listedLink{"/a/", "Ay"})
			result := readURL(client, s.listingURL("/"), links)
			Expect(result).To(Have(pageOf("=> " + s.listingURL("/b/") + " Bee\n=> " + s.listingURL("/a/") + " Ay")))
		})
	})

	It("Links are continued by an offset into the whole page, and each comes once.", ID("read/links/windows"), func() {
		capsule := gemtextSite("```\n=> /fenced\n```\n" + strings.Join(numbered("Prosé\n=> /%d\n", 0, 30), ""))
		parts := partsOf(func(offset Args) Result {
			return capsule.read(client, "/page", links, offset, Args{"max_chars": 200})
		})
		var text strings.Builder
		for _, part := range parts {
			text.WriteString(part.Text("text"))
		}
		Expect(text.String()).To(Equal(strings.Join(numbered("=> "+capsule.URL("/%d\n"), 0, 30), "")), "links")
		firstLink, _, _ := strings.Cut(parts[len(parts)-1].Text("text"), "\n")
		result := capsule.read(client, "/page", from(parts[max(0, len(parts)-2)].Int("next_offset")))
		Expect(result).To(Have(Fields{"text": MatchRegexp("^(Prosé\n)?" + firstLink)}))
	})

	It("format outline lists the headings outside fences, each with the offset at which to read it.",
		ID("read/outline"), func() {
			capsule := gemtextSite("# Top 🐹\n=> a Link\n## Middle\n```\n# Fenced\n```\n###Low\nText\n")
			page := capsule.read(client, "/page", outline)
			Expect(page).To(Have(Fields{
				"headings.*.text":  []string{"Top 🐹", "Middle", "Low"},
				"headings.*.level": []int{1, 2, 3},
				"text":             Absent,
			}))
			for _, heading := range page.List("headings") {
				result := capsule.read(client, "/page", from(heading.Int("offset")))
				Expect(result).To(Have(Fields{"text": MatchRegexp("^#+ ?" + heading.Text("text"))}))
			}
		})

	It("A long outline is continued by offset, and each heading comes once.", ID("read/outline/windows"), func() {
		capsule := gemtextSite(strings.Join(numbered("## Chapter %d\nText\n", 0, 2000), ""))
		var headings []string
		parts := partsOf(func(offset Args) Result {
			return capsule.read(WithSettings(fullWindows), "/page", outline, offset)
		})
		for _, part := range parts {
			Expect(part).To(FitIn(defaultBudget))
			headings = append(headings, part.Texts("headings.*.text")...)
		}
		Expect(headings).To(Equal(numbered("Chapter %d", 0, 2000)), "headings")
	})
})

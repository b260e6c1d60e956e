package reading

import (
	"fmt"
	"slices"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	. "github.com/gophermcp/gopher-mcp/conformance/internal/harness"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/match"
	. "github.com/gophermcp/gopher-mcp/conformance/specs/kit"
)

var _ = Describe("Sections", Extended, Source(DocsReading), func() {
	const (
		first   = "## Green tea\nSteep.\n### Sencha\n```\n## Fenced\n```\nBriefly.\n"
		second  = "## Thé\nBoil.\n"
		chapter = "# Drinks\n" + first + second + "# Food\nEat.\n"
	)

	section := func(heading string) Result {
		return GemtextSite(chapter).Read(Client, "/page", Args{"section": heading})
	}

	It("A section runs through its subsections to the next heading of its level or above.",
		ID("read/section/extent"), func() {
			Expect(section("Green tea")).To(Have(Fields{
				"text":        first,
				"total_chars": len([]rune(chapter)),
				"next_offset": Absent,
			}))
			Expect(section("Thé")).To(Have(Fields{"text": second}))
			Expect(section("Food")).To(Have(Fields{"text": "# Food\nEat.\n"}))
		})

	It("A section may be named with the signs of its heading.", ID("read/section/signs"), func() {
		Expect(section("## Thé")).To(Have(Fields{"text": second}))
	})

	It("find looks only in the section, for near passages too.", ID("read/section/near"), func() {
		capsule := GemtextSite("# Pets\nKeep no ferret.\n# Hall\nKeep it clean.\n")
		Expect(capsule.Read(Client, "/page", Args{"section": "Hall", "find": "keeping ferrets"})).To(Have(Fields{
			"total_matches": 0,
			"near.*.text":   ConsistOf(And(ContainSubstring("clean"), Not(ContainSubstring("ferret")))),
		}))
	})

	It("A heading matches whatever its case and accents.", ID("read/section/matching"), func() {
		Expect(section("THE")).To(Have(Fields{"text": second}))
	})

	It("The heading that equals section wins over an earlier one that only holds it.",
		ID("read/section/exact-first"), func() {
			result := GemtextSite("# Uninstall\nNo.\n# Install\nYes.\n").Read(
				Client,
				"/page",
				Args{"section": "install"},
			)
			Expect(result).To(Have(Fields{"text": "# Install\nYes.\n"}))
		})

	It("A section that does not exist gives the headings and a note, and no text.", ID("read/section/miss"), func() {
		Expect(section("Fenced")).To(Have(Fields{
			"kind":            "page",
			"headings.*.text": []string{"Drinks", "Green tea", "Sencha", "Thé", "Food"},
			"note":            Words,
			"text":            Absent,
		}))
	})

	It("A long section is continued by offset, and ends where it ends.", ID("read/section/windows"), func() {
		long := "# Long\n" + FillerLines(1000)
		capsule := GemtextSite("# Before\nText\n" + long + "# After\n")
		var text strings.Builder
		parts := PartsOf(func(offset Args) Result {
			return capsule.Read(Client, "/page", offset, Args{"section": "Long", "max_chars": 300})
		})
		for _, part := range parts {
			text.WriteString(part.Text("text"))
		}
		Expect(text.String()).To(Equal(long), "text")
	})

	It("One short section of a 100 KB page takes one call and under 1 KB.", ID("read/size/section"), func() {
		var chapters []string
		for i := range 100 {
			chapters = append(chapters, fmt.Sprintf("## Chapter %d\n%s", i, FillerLines(1050)))
		}
		wanted := "## Licence\n" + FillerLines(300)
		capsule := GemtextSite("# Manual\n" + strings.Join(slices.Insert(chapters, 80, wanted), ""))
		result := capsule.Read(Client, "/page", Args{"section": "Licence"})
		Expect(result).To(FitIn(999))
		Expect(result).To(Have(Fields{"text": wanted, "total_chars": BeBetween(100000, 110000)}))
	})
})

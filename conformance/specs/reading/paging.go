package reading

import (
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	. "github.com/gophermcp/gopher-mcp/conformance/internal/harness"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/match"
	. "github.com/gophermcp/gopher-mcp/conformance/specs/kit"
)

var _ = Describe("The windows of a page", Extended, Source(DocsReading), func() {
	It("By default a window is about 9,000 bytes, so that both forms fit every host.", ID("read/window/default"), func() {
		text := FillerLines(30000)
		page := GemtextSite(text).Read(WithSettings(FullWindows), "/page")
		Expect(page).To(Have(Fields{"next_offset": BeBetween(8000, 9500), "total_chars": len(text)}))
		Expect(page).To(Have(Fields{"text": text[:page.Int("next_offset")]}))
	})

	DescribeTable("Following next_offset returns the page exactly once, from one download, at any max_chars. "+
		"Only a single link may run over.",
		ID("read/window/whole"),
		func(size int) {
			capsule := GemtextSite("# Tître 🐹\n=> a Link\n\n```\n=> fenced\n```\n" + strings.Repeat("é", 40) +
				"\nEnd\n")
			whole := capsule.Read(Client, "/page").Text("text")
			var text strings.Builder
			parts := PartsOf(func(offset Args) Result {
				return capsule.Read(Client, "/page", offset, Args{"max_chars": size})
			})
			for _, part := range parts {
				if oneLink := MatchRegexp(`^=> .*\n$`); !part.Is(Fields{"text": oneLink}) {
					Expect(len([]rune(part.Text("text")))).To(BeBetween(1, size), "characters")
				}
				Expect(part).To(Have(Fields{"total_chars": len([]rune(whole))}))
				text.WriteString(part.Text("text"))
			}
			Expect(text.String()).To(Equal(whole), "text")
			Expect(capsule).To(HaveBeenAskedFor("/page"))
		},
		EntryDescription("%v"),
		Entry(nil, 1),
		Entry(nil, 17),
		Entry(nil, 60),
	)

	It("A window ends between lines when it can, so that no link is cut.", ID("read/window/whole-links"), func() {
		result := GemtextSite("First line\n=> /target Label\n").Read(Client, "/page", Args{"max_chars": 42})
		Expect(result).To(Have(Fields{"text": "First line\n", "next_offset": 11}))
	})

	It("The largest integer that every JSON parser keeps exact is an ordinary offset or limit.",
		ID("read/window/huge-numbers"), func() {
			const huge = int64(1<<53 - 1)
			capsule := GemtextSite("# Title\n=> /a 2024-01-02 Post\n")
			for _, args := range []Args{
				{},
				{"format": "links"},
				{"format": "outline"},
				{"find": "post"},
				{"section": "Title"},
			} {
				for _, offset := range []int64{1, huge} {
					result := capsule.Read(Client, "/page", args, Args{"offset": offset, "max_chars": huge})
					Expect(result).To(Have(Fields{"kind": "page", "next_offset": Absent}))
				}
			}
			result := capsule.Fetch(Client, "/page", Args{"offset": huge})
			Expect(result).To(Have(Fields{"kind": "gemtext", "next_offset": nil}))
			Expect(ReadFeeds(Client, []string{capsule.URL("/page")}, Args{"limit": huge})).To(Have(Titled("Post")))
		})

	It("An offset past the end gives an empty page, not an error.", ID("read/window/past-the-end"), func() {
		result := GemtextSite("Short\n").Read(Client, "/page", From(500))
		Expect(result).To(Have(Fields{
			"kind":        "page",
			"text":        OneOf{"", Absent},
			"total_chars": 6,
			"next_offset": Absent,
		}))
	})
})

package gemini

import (
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	. "github.com/gophermcp/gopher-mcp/conformance/internal/harness"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/match"
	. "github.com/gophermcp/gopher-mcp/conformance/specs/kit"
)

var _ = Describe("The limits on a reply", Section("core/gemini.md#header"), func() {
	It("A redirect's target may have 1024 bytes, and not one more.", ID("gemini/boundary/redirect"), Core, func() {
		const start = "gemini://h.invalid/"
		longest := PaddedTo(1024, start, "")
		Expect(GeminiReply("30 " + longest + "\r\n")).To(Have(Fields{"kind": "redirect", "new_url": longest}))
		Expect(GeminiReply("30 " + longest + "x\r\n")).To(FailWith("PROTOCOL_ERROR", "INVALID_REDIRECT"))
	})

	It("A media type may have 1024 bytes, and not one more.", ID("gemini/boundary/media-type"), Core, func() {
		longest := PaddedTo(1024, "text/plain; a=", "")
		Expect(GeminiReply("20 " + longest + "\r\nhi")).To(Have(Gemini.Text("hi")))
		Expect(GeminiReply("20 " + longest + "x\r\nhi")).To(FailWith("PROTOCOL_ERROR"))
	})

	DescribeTable("Any other text in a header is whole up to 1024 bytes, and is cut from there on.",
		ID("gemini/boundary/header-text"), Core,
		func(status, path string) {
			longest := PaddedTo(1024, "", "!")
			Expect(GeminiReply(status + " " + longest + "\r\n")).To(Have(Fields{path: longest}))
			Expect(len(GeminiReply(status+" x"+longest+"\r\n").Text(path))).To(BeBetween(1000, 1024), "bytes")
		},
		Entry("prompt", "10", "prompt"),
		Entry("failure", "51", "error.meta"),
		Entry("certificate", "60", "message"),
	)

	It("A header line may have 64 KiB. One that goes on is PROTOCOL_ERROR.",
		ID("gemini/boundary/header-line"), Extended, Source(DocsSecurity), func() {
			Expect(GeminiReply(PaddedTo(64<<10, "51 ", "\r\n"))).To(FailWith("PERMANENT_ERROR"))
			Expect(GeminiReply(PaddedTo(72<<10, "51 ", "\r\n"))).To(FailWith("PROTOCOL_ERROR"))
		})

	It("A menu item keeps a port from 0 to 65535.",
		ID("gopher/boundary/item-port"), Core, Section("core/gopher.md#menu-lines"), func() {
			result := GopherReply("1", MenuOf("1A\t/\th\t0", "1B\t/\th\t1", "1C\t/\th\t65535", "1D\t/\th\t65536"))
			Expect(result).To(Have(Fields{"items.*.port": []int{0, 1, 65535, 70}}))
		})

	OnBoth(func(s *Site) {
		It("One character more than a window holds makes a second window.",
			ID("boundary/window"), Core, Section("core/windows.md#text-windows"), func() {
				s.ServeText("/a", PaddedTo(WindowChars+1, "", "!"))
				Expect(s.Fetch(Client, "/a")).To(Have(Fields{"truncated": true, "next_offset": WindowChars}))
				Expect(s.Fetch(Client, "/a", From(WindowChars))).To(Have(s.Text("!"), Fields{"next_offset": nil}))
				Expect(s.Fetch(Client, "/a", From(WindowChars+1))).To(Have(s.Text(""), Fields{"next_offset": nil}))
			})
	})

	It("One item more than a window holds makes a second window.",
		ID("gopher/boundary/menu-window"), Core, Section("core/windows.md#menu-windows"), func() {
			menu := MenuOf(Numbered("i%d\t\tx\t0", 0, WindowItems+1)...)
			Expect(GopherReply("1", menu)).To(Have(Fields{"truncated": true, "next_offset": WindowItems}))
			Expect(GopherReply("1", menu, From(WindowItems))).To(Have(Fields{"items": HaveLen(1), "next_offset": nil}))
			Expect(GopherReply("1", menu, From(WindowItems+1))).To(Have(Fields{"items": BeEmpty()}))
		})

	It("A type-3 line is a refusal if it starts within the first 64 KiB.",
		ID("gopher/boundary/refusal"), Extended, Source(DocsFetching), func() {
			refusalAt := func(offset int) Result {
				return GopherReply("1", PaddedTo(offset, "i", "\t\tx\t0\r\n")+MenuOf("3Gone\t\terror.invalid\t1"))
			}
			Expect(refusalAt(64<<10 - 1)).To(FailWith("SERVER_ERROR"))
			Expect(refusalAt(64 << 10)).To(Have(Fields{"kind": "menu"}))
		})

	It("A post that starts with gophernicus's error text is a text.",
		ID("gopher/refusal/long-post"), Extended, Source(DocsFetching), func() {
			post := "Error: File or directory not found!\n" + FillerLines(2000)
			Expect(GopherReply("0", post)).To(Have(Fields{"kind": "text"}))
		})

	It("An XML feed may be of any depth.", ID("feed/boundary/depth"), Extended, Source(DocsSecurity), func() {
		inner := strings.Repeat("<x>", 10_000) + strings.Repeat("</x>", 10_000)
		result := FeedReply(AtomOf(inner, AtomEntry("2024-01-02T00:00:00Z", "Tea", "/a")))
		Expect(result).To(Have(Titled("Tea"), Fields{"problems": Absent}))
	})

	It("One call returns at most 10,000 entries, and counts the rest.",
		ID("feed/boundary/entries"), Extended, Source(DocsSecurity), func() {
			capsule := GemtextSite(strings.Join(Numbered("=> /%d 2024-01-02 Post\n", 0, 10001), ""))
			result := ReadFeeds(UnderBudget(0), []string{capsule.URL("/page")}, Args{"limit": 20000})
			Expect(result).To(Have(Fields{"omitted": 1}))
		})

	DescribeTable("A walk follows five redirects in a row, and not a sixth.",
		ID("search/boundary/redirects"), Extended, Source(DocsFetching),
		func(redirects, pagesRead int) {
			capsule := Gemini.Start()
			capsule.PublishListing("/", "Index", LinksTo("/0")...)
			capsule.ChainOf(redirects)
			Expect(capsule.Search(Client, "/")).To(Have(Fields{"pages_read": pagesRead}))
		},
		Entry("five", 5, 2),
		Entry("six", 6, 1),
	)
})

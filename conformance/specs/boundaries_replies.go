package specs

import (
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	. "github.com/gophermcp/gopher-mcp/conformance/internal/harness"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/match"
)

var _ = Describe("The limits on a reply", Section("core/gemini.md#header"), func() {
	It("A redirect's target may have 1024 bytes, and not one more.", ID("gemini/boundary/redirect"), core, func() {
		const start = "gemini://h.invalid/"
		longest := paddedTo(1024, start, "")
		Expect(geminiReply("30 " + longest + "\r\n")).To(Have(Fields{"kind": "redirect", "new_url": longest}))
		Expect(geminiReply("30 " + longest + "x\r\n")).To(FailWith("PROTOCOL_ERROR", "INVALID_REDIRECT"))
	})

	It("A media type may have 1024 bytes, and not one more.", ID("gemini/boundary/media-type"), core, func() {
		longest := paddedTo(1024, "text/plain; a=", "")
		Expect(geminiReply("20 " + longest + "\r\nhi")).To(Have(gemini.text("hi")))
		Expect(geminiReply("20 " + longest + "x\r\nhi")).To(FailWith("PROTOCOL_ERROR"))
	})

	DescribeTable("Any other text in a header is whole up to 1024 bytes, and is cut from there on.",
		ID("gemini/boundary/header-text"), core,
		func(status, path string) {
			longest := paddedTo(1024, "", "!")
			Expect(geminiReply(status + " " + longest + "\r\n")).To(Have(Fields{path: longest}))
			Expect(len(geminiReply(status+" x"+longest+"\r\n").Text(path))).To(BeBetween(1000, 1024), "bytes")
		},
		Entry("prompt", "10", "prompt"),
		Entry("failure", "51", "error.meta"),
		Entry("certificate", "60", "message"),
	)

	It("A header line may have 64 KiB. One that goes on is PROTOCOL_ERROR.",
		ID("gemini/boundary/header-line"), extended, Source(docsSecurity), func() {
			Expect(geminiReply(paddedTo(64<<10, "51 ", "\r\n"))).To(FailWith("PERMANENT_ERROR"))
			Expect(geminiReply(paddedTo(72<<10, "51 ", "\r\n"))).To(FailWith("PROTOCOL_ERROR"))
		})

	It("A menu item keeps a port from 0 to 65535.",
		ID("gopher/boundary/item-port"), core, Section("core/gopher.md#menu-lines"), func() {
			result := gopherReply("1", menuOf("1A\t/\th\t0", "1B\t/\th\t1", "1C\t/\th\t65535", "1D\t/\th\t65536"))
			Expect(result).To(Have(Fields{"items.*.port": []int{0, 1, 65535, 70}}))
		})

	onBoth(func(s *site) {
		It("One character more than a window holds makes a second window.",
			ID("boundary/window"), core, Section("core/windows.md#text-windows"), func() {
				s.serveText("/a", paddedTo(windowChars+1, "", "!"))
				Expect(s.fetch(client, "/a")).To(Have(Fields{"truncated": true, "next_offset": windowChars}))
				Expect(s.fetch(client, "/a", from(windowChars))).To(Have(s.text("!"), Fields{"next_offset": nil}))
				Expect(s.fetch(client, "/a", from(windowChars+1))).To(Have(s.text(""), Fields{"next_offset": nil}))
			})
	})

	It("One item more than a window holds makes a second window.",
		ID("gopher/boundary/menu-window"), core, Section("core/windows.md#menu-windows"), func() {
			menu := menuOf(numbered("i%d\t\tx\t0", 0, windowItems+1)...)
			Expect(gopherReply("1", menu)).To(Have(Fields{"truncated": true, "next_offset": windowItems}))
			Expect(gopherReply("1", menu, from(windowItems))).To(Have(Fields{"items": HaveLen(1), "next_offset": nil}))
			Expect(gopherReply("1", menu, from(windowItems+1))).To(Have(Fields{"items": BeEmpty()}))
		})

	It("A type-3 line is a refusal if it starts within the first 64 KiB.",
		ID("gopher/boundary/refusal"), extended, Source(docsFetching), func() {
			refusalAt := func(offset int) Result {
				return gopherReply("1", paddedTo(offset, "i", "\t\tx\t0\r\n")+menuOf("3Gone\t\terror.invalid\t1"))
			}
			Expect(refusalAt(64<<10 - 1)).To(FailWith("SERVER_ERROR"))
			Expect(refusalAt(64 << 10)).To(Have(Fields{"kind": "menu"}))
		})

	It("A post that starts with gophernicus's error text is a text.",
		ID("gopher/refusal/long-post"), extended, Source(docsFetching), func() {
			post := "Error: File or directory not found!\n" + fillerLines(2000)
			Expect(gopherReply("0", post)).To(Have(Fields{"kind": "text"}))
		})

	It("An XML feed may be of any depth.", ID("feed/boundary/depth"), extended, Source(docsSecurity), func() {
		inner := strings.Repeat("<x>", 10_000) + strings.Repeat("</x>", 10_000)
		result := feedReply(atomOf(inner, atomEntry("2024-01-02T00:00:00Z", "Tea", "/a")))
		Expect(result).To(Have(titled("Tea"), Fields{"problems": Absent}))
	})

	It("One call returns at most 10,000 entries, and counts the rest.",
		ID("feed/boundary/entries"), extended, Source(docsSecurity), func() {
			capsule := gemtextSite(strings.Join(numbered("=> /%d 2024-01-02 Post\n", 0, 10001), ""))
			result := readFeeds(underBudget(0), []string{capsule.URL("/page")}, Args{"limit": 20000})
			Expect(result).To(Have(Fields{"omitted": 1}))
		})

	DescribeTable("A walk follows five redirects in a row, and not a sixth.",
		ID("search/boundary/redirects"), extended, Source(docsFetching),
		func(redirects, pagesRead int) {
			capsule := gemini.start()
			capsule.publishListing("/", "Index", linksTo("/0")...)
			capsule.chainOf(redirects)
			Expect(capsule.search(client, "/")).To(Have(Fields{"pages_read": pagesRead}))
		},
		Entry("five", 5, 2),
		Entry("six", 6, 1),
	)
})

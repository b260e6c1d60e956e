package gopher

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	. "github.com/gophermcp/gopher-mcp/conformance/internal/harness"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/match"
	. "github.com/gophermcp/gopher-mcp/conformance/specs/kit"
)

var _ = Describe("Gopher selectors", Extended, Source(RFC4266), func() {
	// sends asserts the line that a URL's path becomes.
	sends := func(path, line string) {
		hole := Gopher.Start()
		Expect(Client.Gopher(hole.URL(path))).To(Have(Fields{
			"kind":                        OneOf{"menu", "text"},
			"request_info.search_ignored": Absent,
		}))
		Expect(hole).To(HaveReceived(line + "\r\n"))
	}

	DescribeTable("On any type but 7, a question mark is part of the selector.",
		ID("gopher/request/question-mark"), sends,
		Entry("menu", "/1/a?b", "/a?b"),
		Entry("nothing after it", "/1/a?", "/a?"),
		Entry("text", "/0/a?b=c%20d", "/a?b=c d"),
	)

	DescribeTable("%09 sends a tab on every type.",
		ID("gopher/request/tab-on-any-type"), sends,
		Entry("menu", "/1/s%09q", "/s\tq"),
		Entry("text", "/0/s%09q", "/s\tq"),
	)

	It("On type 7 with a %09, a question mark is part of the selector or of the search.",
		ID("gopher/request/question-mark-and-tab"), func() {
			sends("/7/s?a%09b?", "/s?a\tb?")
		})

	DescribeTable("A selector survives its link byte for byte, whatever the sanitizer or a charset makes of "+
		"its display.",
		ID("gopher/link/opaque"), Source(DocsFetching),
		func(selector string) {
			hole := Gopher.Start()
			hole.Serve("", MenuOf(ItemOn(hole.Server, "0Title", selector)))
			link := Client.Gopher(hole.URL("/"), Args{"charset": "koi8-r"}).Text("items.0.next_url")
			Expect(Client.Gopher(hole.URL("/"))).To(Have(Fields{"items.0.next_url": link}))
			Expect(ReadURL(Client, hole.URL("/"))).To(Have(Fields{"text": ContainSubstring("=> " + link + " ")}))
			Expect(Client.Gopher(link)).To(Have(Fields{"kind": "text"}))
			sent := LastExchange(hole.Server).Path
			ExpectThat(sent == selector, "the selector %+q is sent unchanged, not as %+q", selector, sent)
		},
		Entry("soft hyphen", "/soft\u00adhyphen"),
		Entry("mixed bytes", "/mixed-é-\xe9"),
		Entry("KOI8-R", "/\xf0\xd2\xc9"),
		Entry("dot segments", "/a/../b"),
		Entry("final space", "/space at the end "),
	)

	It("A search keeps the question mark in the selector of a type-7 item.",
		ID("gopher/search/selector-with-question-mark"), Source(DocsFetching), func() {
			hole := Gopher.Start()
			hole.Serve("", MenuOf(ItemOn(hole.Server, "7Find", "/cgi?mode=all")))
			result := Client.Gopher(Client.Gopher(hole.URL("/")).Text("items.0.next_url"), Args{"search": "tea"})
			Expect(result).To(Have(Fields{"kind": "menu"}))
			Expect(hole).To(HaveReceived("\r\n", "/cgi?mode=all\ttea\r\n"))
		})
})

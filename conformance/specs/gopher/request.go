package gopher

import (
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	. "github.com/gophermcp/gopher-mcp/conformance/internal/harness"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/match"
	. "github.com/gophermcp/gopher-mcp/conformance/specs/kit"
)

var _ = Describe("Gopher requests", Core, Section("core/gopher.md#searches"), func() {
	DescribeTable("The selector", ID("gopher/request"), Section("core/gopher.md#selectors"),
		func(path, sent string) {
			hole := Gopher.Start()
			Expect(Client.Gopher(hole.URL(path))).To(Have(Fields{
				"kind":                  "text",
				"request_info.type":     "0",
				"request_info.selector": sent,
			}))
			Expect(hole).To(HaveReceived(sent + "\r\n"))
		},
		Entry("The selector is the rest of the path: no slash is added and no dot segment is resolved.",
			ID("selector-verbatim"), "/0a/../b//c", "a/../b//c"),
		Entry("Only the first character of the path is the type.",
			ID("type-repeated"), "/00file", "0file"),
		Entry("Escapes are decoded once, and a plus stays a plus.",
			ID("escapes"), "/0/a%20b+c%2541", "/a b+c%41"),
		Entry("A raw space in the URL is sent as a space.", ID("raw-space"), "/0/a b", "/a b"),
		Entry("An escaped type character is decoded.", ID("escaped-type"), "/%30/a", "/a"),
		Entry("The fragment is not sent.", ID("fragment"), "/0/a#part", "/a"),
	)

	DescribeTable("An empty path means type 1 with an empty selector.",
		ID("gopher/request/root"), Section("core/gopher.md#selectors"),
		func(path string) {
			hole := StartHole()
			hole.Serve("", MenuOf("iHome\t\tx\t0"))
			Expect(Client.Gopher(hole.URL(path))).To(Have(Fields{
				"kind":                  "menu",
				"request_info.type":     "1",
				"request_info.selector": "",
			}))
			Expect(hole).To(HaveReceived("\r\n"))
		},
		Entry("no path", ""),
		Entry("slash", "/"),
		Entry("type alone", "/1"),
	)

	DescribeTable("A selector with CR, LF or NUL is refused, so that no second line can be smuggled.",
		ID("gopher/request/line-break"), Section("core/gopher.md#refused-requests"),
		func(escape string) {
			hole := Gopher.Start()
			Expect(hole.Fetch(Client, "/a"+escape+"b")).To(FailWith("INVALID_REQUEST"))
			Expect(hole).To(BeUntouched())
			Gopher.Works()
		},
		Entry("CRLF", "%0D%0A"),
		Entry("LF", "%0A"),
		Entry("CR", "%0D"),
		Entry("NUL", "%00"),
	)

	It("A URL of more than 8192 bytes is refused.",
		ID("gopher/request/url-length"), Section("core/gopher.md#refused-requests"), func() {
			hole := Gopher.Start()
			Expect(hole.Fetch(Client, "/a#"+strings.Repeat("é", 4096))).To(FailWith("INVALID_REQUEST"))
			Expect(hole).To(BeUntouched())
			longest := strings.Repeat("x", 8192-len(hole.TextURL("/a#")))
			Expect(hole.Fetch(Client, "/a#"+longest)).To(Have(Gopher.Text("/a")))
		})

	DescribeTable("Types 2, 8 and T are NOT_FETCHABLE, and nothing is contacted.",
		ID("gopher/request/not-fetchable"), Section("core/gopher.md#item-types"),
		func(itemType string) {
			hole := StartHole()
			url := hole.URL("/" + itemType + "guest")
			result := Client.Gopher(url)
			Expect(result).To(FailWith("NOT_FETCHABLE"))
			Expect(result.At("request_info")).To(Have(Fields{
				"url":       url,
				"timestamp": JustNow,
				"host":      hole.Host,
				"port":      hole.Port,
				"type":      itemType,
				"selector":  "guest",
			}))
			Expect(hole).To(BeUntouched())
		},
		itemTypeEntries(ItemTypes.NotFetchable),
	)

	It("The port is 70 unless the URL gives one.",
		ID("gopher/request/default-port"), Section("core/gopher.md#selectors"), func() {
			result := Client.Gopher("gopher://" + Unresolvable + "/8")
			Expect(result).To(FailWith("NOT_FETCHABLE"))
			Expect(result).To(Have(Fields{"request_info.port": 70}))
		})

	DescribeTable("The search", ID("gopher/search"),
		func(path string, args Args, sent string) {
			hole := StartHole()
			selector, _, _ := strings.Cut(sent, "\t")
			hole.Serve(selector, MenuOf("0Hit\t/hit\th\t70"))
			Expect(Client.Gopher(hole.URL(path), args)).To(Have(Fields{
				"kind":                        "menu",
				"items.0.title":               "Hit",
				"request_info.type":           "7",
				"request_info.selector":       selector,
				"request_info.search_ignored": Absent,
			}))
			Expect(hole).To(HaveReceived(sent + "\r\n"))
		},
		Entry("The search argument follows the selector and a tab, and the reply is a menu.",
			ID("argument"), "/7/find", Args{"search": "two words"}, "/find\ttwo words"),
		Entry("The search argument is sent as it is, whatever a URL would make of it.",
			ID("reserved"), "/7/find", Args{"search": "C# a+b 100% é?&"}, "/find\tC# a+b 100% é?&"),
		Entry("%09 in the URL starts the search.",
			ID("tab-escape"), "/7/find%09a%20b", nil, "/find\ta b"),
		Entry("On type 7, a query is the search.", ID("query"), "/7/find?a%20b+c", nil, "/find\ta b+c"),
		Entry("The search argument replaces a query in the URL.",
			ID("replaces"), "/7/find?old#part", Args{"search": "new"}, "/find\tnew"),
		Entry("Type 7 without a search sends the selector alone.", ID("none"), "/7/find", nil, "/find"),
		Entry("A null search is no search.", ID("null"), "/7/find", Args{"search": nil}, "/find"),
		Entry("A search with an empty selector still has its tab.",
			ID("empty-selector"), "/7", Args{"search": "a"}, "\ta"),
	)

	It("On other types the search argument is not sent, and the result says so.", ID("gopher/search/ignored"), func() {
		hole := Gopher.Start()
		result := hole.Reads(Client, "/a", Args{"search": "words"})
		Expect(result).To(Have(Fields{"request_info.search_ignored": true}))
		Expect(hole).To(HaveReceived("/a\r\n"))
	})

	It("A search with a line break is refused.",
		ID("gopher/search/line-break"), Section("core/gopher.md#refused-requests"), func() {
			hole := StartHole()
			Expect(Client.Gopher(hole.URL("/7/find"), Args{"search": "a\r\nb"})).To(FailWith("INVALID_REQUEST"))
			Expect(hole).To(BeUntouched())
			Gopher.Works()
		})

	DescribeTable("On other types, what follows ? or %09 is either sent or reported as ignored.",
		ID("gopher/search/other-type"),
		func(written, sent string) {
			hole := Gopher.Start()
			result := hole.Fetch(Client, "/a"+written)
			Expect(result).To(Have(Fields{"kind": "text"}))
			if result.Is(Fields{"request_info.search_ignored": true}) {
				sent = ""
			}
			Expect(hole).To(HaveReceived("/a" + sent + "\r\n"))
		},
		Entry("question mark", "?b", "?b"),
		Entry("tab", "%09b", "\tb"),
	)
})

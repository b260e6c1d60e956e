package server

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

var _ = Describe("Arguments as hosts and models send them", Extended, Source(DocsFetching), func() {
	DescribeTable("A value with one plain reading is taken, whatever its JSON type.", ID("arguments/plain-reading"),
		func(args Args, expected Fields) {
			capsule := GemtextSite("# Tea\nSince 2012, null and void.\n")
			Expect(capsule.Read(Client, "/page", args)).To(Have(Fields{"kind": "page"}, expected))
		},
		Entry("integer as a string", Args{"offset": "2", "max_chars": "4"}, Fields{"text": "Tea\n"}),
		Entry("string as a number", Args{"find": 2012}, Fields{"total_matches": 1}),
		Entry("enum in capitals", Args{"format": "OUTLINE"}, Fields{"headings.0.text": "Tea"}),
		Entry("null as a phrase", Args{"find": "null"}, Fields{"total_matches": 1}),
	)

	It("A boolean may come as a string.", ID("arguments/boolean"), func() {
		hole := Gopher.Start()
		hole.Reads(Client, "/a")
		Expect(hole.Fetch(Client, "/a", Args{"refresh": "false"})).To(Have(Fields{"cached": true}))
		Expect(hole.Fetch(Client, "/a", Args{"refresh": "True"})).To(Have(Fields{"cached": false}))
		Expect(hole).To(HaveBeenAskedFor("/a", "/a"))
	})

	DescribeTable("A list may come as JSON in a string, or as its one entry.", ID("arguments/list"),
		func(format string) {
			hole := Gopher.Start()
			hole.ServeText("/a,b", "tea\n")
			result := Client.Call("gopher_batch_fetch", Args{"urls": fmt.Sprintf(format, hole.TextURL("/a,b"))})
			Expect(result).To(Have(Fields{"result.*.text": []string{"tea\n"}}))
		},
		Entry("JSON", "[%q]"),
		Entry("lone", "%s"),
	)

	DescribeTable("An empty string is absent, and so is the word null where it can mean nothing else.",
		ID("arguments/absent"),
		func(nothing string) {
			args := Args{"format": nothing, "refresh": nothing, "max_chars": nothing, "charset": nothing}
			Gopher.Start().ReadsPage(Client, "/a", args)
		},
		Entry("empty", ""),
		Entry("null", "null"),
	)

	It("An empty input leaves the query of a URL that smolnet_read is given.", ID("arguments/empty-input"), func() {
		capsule := Gemini.Start()
		capsule.Serve("/find", PlainHeader+"found\n")
		Expect(capsule.Read(Client, "/find?tea", Args{"input": ""})).To(Have(Fields{"text": "found\n"}))
		Expect(capsule).To(HaveReceived(capsule.URL("/find?tea") + "\r\n"))
	})

	DescribeTable("An unknown argument is ignored, and both forms of the result name it.", ID("arguments/unknown"),
		func(tool string, args Args, expected Fields) {
			hole := StartHole()
			hole.Serve("/a", "tea\n")
			result := Client.Call(tool, ArgsAimedAt(hole, args), Args{"toolCallId": "its value"})
			Expect(result).To(Have(expected, Fields{"ignored_arguments": []string{"toolCallId"}}))
			blocks := JSON(result.Reply).Texts("content.*.text")
			Expect(blocks).To(ContainElement(ContainSubstring("toolCallId")))
			Expect(result).NotTo(Reveal("its value"))
		},
		Entry("fetch", "gopher_fetch", Args{"url": "gopher://{address}/0/a"}, Fields{"text": "tea\n"}),
		Entry("read", "smolnet_read", Args{"url": "gopher://{address}/0/a"}, Fields{"text": "tea\n"}),
		Entry("batch", "gopher_batch_fetch", Args{"urls": "gopher://{address}/0/a"}, Fields{"result.0.text": "tea\n"}),
		Entry("failure", "smolnet_read", Args{}, Fields{"error.code": "INVALID_REQUEST"}),
		Entry("batch failure", "gopher_batch_fetch", Args{}, Fields{"result.0.error.code": "INVALID_REQUEST"}),
	)

	It("However many and long the unknown arguments are, the result fits its budget.",
		ID("arguments/unknown-bounded"), func() {
			const budget = 4000
			hole := Gopher.Start()
			hole.Serve("/a", MenuOf(slices.Repeat([]string{ItemOn(hole.Server, "0"+strings.Repeat("x", 200), "/a")}, 20)...))
			unknown := Args{}
			for _, name := range Numbered("%d"+strings.Repeat("\"\n", 500), 0, 100) {
				unknown[name] = 1
			}
			result := WithSettings(Settings{"GOPHER_MCP_MAX_RESULT_BYTES": fmt.Sprint(budget)}).Gopher(hole.URL("/1/a"), unknown)
			Expect(result).To(Have(Fields{"truncated": true, "ignored_arguments": HaveLen(8)}))
			Expect(result).To(FitIn(budget))
		})

	It("A list of more than 1,000 entries is refused whole.", ID("arguments/huge-list"), func() {
		result := Client.Call("gopher_batch_fetch", Args{"urls": make([]int, 1001)})
		Expect(result).To(Have(Fields{"result.*.error.code": []string{"INVALID_REQUEST"}}))
		Gopher.Works()
	})
})

package server

import (
	"encoding/json"
	"slices"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	. "github.com/gophermcp/gopher-mcp/conformance/internal/harness"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/match"
	"github.com/gophermcp/gopher-mcp/conformance/internal/mcpclient"
	"github.com/gophermcp/gopher-mcp/conformance/internal/shape"
	. "github.com/gophermcp/gopher-mcp/conformance/specs/kit"
)

// An argument is one property of a tool's input schema.
type argument struct {
	name, jsonType string
	required       bool
}

var (
	fetchHints = Fields{"readOnlyHint": true, "openWorldHint": true}
	listHints  = Fields{"readOnlyHint": true, "openWorldHint": false}

	batchArguments = []argument{{"urls", "array", true}, {"refresh", "boolean", false}}
	listArguments  = []argument{{"host", "string", false}}
)

func updateHints(idempotent bool) Fields {
	return Fields{"readOnlyHint": false, "destructiveHint": true, "idempotentHint": idempotent, "openWorldHint": false}
}

func fetchArguments(query string) []argument {
	return []argument{
		{"url", "string", true},
		{query, "string", false},
		{"refresh", "boolean", false},
		{"offset", "integer", false},
	}
}

var _ = Describe("Tool declarations", Section("standard/server.md#tool-declarations"), func() {
	DescribeTable("The eight tools", ID("mcp/tools"),
		func(name string, arguments []argument, hints Fields) {
			declared := JSON(declaration(name))
			Expect(declared).To(Have(Fields{
				"title":             Words,
				"description":       Words,
				"inputSchema.type":  "object",
				"outputSchema.type": "object",
			}))
			Expect(declared.At("annotations")).To(Have(hints))
			declaresArguments(declared.At("inputSchema"), arguments)
		},
		Entry("gopher_fetch is declared with its title, arguments and hints, and an output schema of type object.",
			ID("gopher_fetch"), Core, Section("core/calls.md#tool-declarations"),
			"gopher_fetch", fetchArguments("search"), fetchHints),
		Entry("gemini_fetch is declared with its title, arguments and hints, and an output schema of type object.",
			ID("gemini_fetch"), Core, Section("core/calls.md#tool-declarations"),
			"gemini_fetch", fetchArguments("input"), fetchHints),
		Entry("gopher_batch_fetch is declared with its title, arguments and hints, "+
			"and an output schema of type object.",
			ID("gopher_batch_fetch"), Standard, "gopher_batch_fetch", batchArguments, fetchHints),
		Entry("gemini_batch_fetch is declared with its title, arguments and hints, "+
			"and an output schema of type object.",
			ID("gemini_batch_fetch"), Standard, "gemini_batch_fetch", batchArguments, fetchHints),
		Entry("gemini_trust_list is declared with its title, arguments and hints, and an output schema of type object.",
			ID("gemini_trust_list"), Standard, "gemini_trust_list", listArguments, listHints),
		Entry("gemini_trust_update is declared with its title, arguments and hints, "+
			"and an output schema of type object.",
			ID("gemini_trust_update"), Standard, "gemini_trust_update", []argument{
				{"action", "string", true},
				{"host", "string", true},
				{"fingerprint", "string", true},
				{"port", "integer", false},
			},
			updateHints(true)),
		Entry("gemini_client_cert_list is declared with its title, arguments and hints, "+
			"and an output schema of type object.",
			ID("gemini_client_cert_list"), Standard, "gemini_client_cert_list", listArguments, listHints),
		Entry("gemini_client_cert_update is declared with its title, arguments and hints, "+
			"and an output schema of type object.",
			ID("gemini_client_cert_update"), Standard, "gemini_client_cert_update",
			[]argument{{"action", "string", true}, {"url", "string", true}, {"fingerprint", "string", false}},
			updateHints(false)),
	)

	DescribeTable("A fetch tool's output schema is a union of its kinds, not an open object.",
		ID("mcp/tools/closed-output"), Core, Section("core/calls.md#tool-declarations"),
		func(tool string) {
			const failure = `{"kind":"error","error":{"code":"FETCH_ERROR","message":"m"},"request_info":{}}`
			const unknown = `{"kind":"unheard_of"}`
			schemas := shape.Of("advertised", []mcpclient.Tool{declaration(tool)})
			Expect(schemas.Faults(tool, JSON(Exactly(failure)).JSON)).To(BeEmpty(), "faults of "+failure)
			ExpectThat(schemas.Faults(tool, JSON(Exactly(unknown)).JSON) != nil, "the schema refuses %s", unknown)
		},
		EntryDescription("%v"),
		Entry(nil, "gopher_fetch"),
		Entry(nil, "gemini_fetch"),
	)

	OnBoth(func(s *Site) {
		It("The one text block holds the same JSON as the structured result.",
			ID("envelope/text-copy"), Core, Section("core/calls.md#results"), func() {
				const text = `<é & "quotes">`
				s.ServeText("/a", text)
				result := s.Fetch(Client, "/a")
				Expect(result).To(Have(s.Text(text)))
				reply := JSON(result.Reply)
				Expect(reply).To(Have(Fields{"content.*.type": []string{"text"}, "structuredContent": result.JSON}))
				Expect(JSON(json.RawMessage(reply.Text("content.0.text"))).JSON).
					To(EqualJSON(result.JSON), "text block")
			})

		DescribeTable("A missing URL, a wrong type or a negative offset is refused, and the server carries on.",
			ID("arguments/invalid"), Core, Section("core/calls.md#arguments"),
			func(args Args) {
				Client.Rejects(s.FetchTool(), ArgsAimedAt(s.Server, args))
				Expect(s).To(BeUntouched())
				s.Works()
			},
			Entry("missing url", Args{}),
			Entry("url as a number", Args{"url": 70}),
			Entry("negative offset", Args{"url": string(s.Name) + "://{address}/0/a", "offset": -1}),
			Entry("refresh as an array", Args{"url": string(s.Name) + "://{address}/0/a", "refresh": []int{}}),
		)
	})

	DescribeTable("isError is true for the kind error and for no other.",
		ID("mcp/envelope/is-error"), Core, Section("core/calls.md#results"),
		func(fetch func() Result, kind string) {
			result := fetch()
			Expect(result).To(Have(Fields{"kind": kind}))
			Expect(result).To(HaveIsError(kind == "error"))
		},
		Entry("success", fromCapsule(PlainHeader), "success"),
		Entry("input", fromCapsule("10 Q\r\n"), "input"),
		Entry("redirect", fromCapsule("30 /b\r\n"), "redirect"),
		Entry("certificate", fromCapsule("60 Who\r\n"), "certificate"),
		Entry("error", fromCapsule("51 No\r\n"), "error"),
		Entry("Gopher text", func() Result { return GopherReply("0", "x") }, "text"),
		Entry("Gopher error", func() Result {
			Gopher.Works()
			return Client.Gopher(StartHole().URL("/8"))
		}, "error"),
	)

	DescribeTable("The smolnet tools", ID("mcp/tools"), Extended, Source(DocsReading),
		func(name string, arguments []argument) {
			declared := JSON(declaration(name))
			Expect(declared).To(Have(Fields{
				"title":              Words,
				"outputSchema.type":  "object",
				"outputSchema.oneOf": Present,
			}))
			Expect(declared.At("annotations")).To(Have(fetchHints))
			declaresArguments(declared.At("inputSchema"), arguments)
		},
		Entry("smolnet_read is declared as read-only, with its arguments and a union of kinds.",
			ID("smolnet_read"), "smolnet_read", []argument{
				{"url", "string", true},
				{"format", "string", false},
				{"find", "string", false},
				{"section", "string", false},
				{"input", "string", false},
				{"charset", "string", false},
				{"offset", "integer", false},
				{"max_chars", "integer", false},
				{"refresh", "boolean", false},
			}),
		Entry("smolnet_search is declared as read-only, with its arguments and a union of kinds.",
			ID("smolnet_search"), "smolnet_search", []argument{
				{"url", "string", false},
				{"query", "string", false},
				{"exclude", "array", false},
				{"refresh", "boolean", false},
				{"max_pages", "integer", false},
				{"max_depth", "integer", false},
				{"cursor", "string", false},
			}),
		Entry("smolnet_feed is declared as read-only, with its arguments and a union of kinds.",
			ID("smolnet_feed"), "smolnet_feed",
			[]argument{{"urls", "array", false}, {"since", "string", false}, {"limit", "integer", false}}),
	)
})

func fromCapsule(reply string) func() Result {
	return func() Result { return GeminiReply(reply) }
}

// declaration is the target's own declaration of a tool.
func declaration(name string) mcpclient.Tool {
	GinkgoHelper()
	i := slices.IndexFunc(AdvertisedTools(), func(tool mcpclient.Tool) bool { return tool.Name == name })
	ExpectThat(i >= 0, "tools/list has %s", name)
	return AdvertisedTools()[i]
}

// declaresArguments allows further optional arguments, and either spelling of an optional type.
func declaresArguments(schema Value, arguments []argument) {
	GinkgoHelper()
	var required []string
	for _, argument := range arguments {
		property := schema.At("properties." + argument.name)
		nullable := []string{argument.jsonType, "null"}
		if !property.Is(Fields{"anyOf.*.type": nullable}) {
			Expect(property).To(Have(Fields{"type": OneOf{argument.jsonType, nullable}}))
		}
		if argument.required {
			required = append(required, argument.name)
		}
	}
	var declared []string
	if !schema.Is(Fields{"required": Absent}) {
		declared = schema.Texts("required")
	}
	Expect(slices.Sorted(slices.Values(declared))).
		To(Equal(slices.Sorted(slices.Values(required))), "required arguments")
}

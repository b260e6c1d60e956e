package specs

import (
	"encoding/json"
	"slices"

	"github.com/gophermcp/gopher-mcp/conformance/internal/mcpclient"
	"github.com/gophermcp/gopher-mcp/conformance/internal/shape"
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
	return []argument{{"url", "string", true}, {query, "string", false}, {"refresh", "boolean", false}, {"offset", "integer", false}}
}

func init() {
	for _, tool := range []struct {
		level     func(id, source, rule string, body func(*T))
		name      string
		arguments []argument
		hints     Fields
	}{
		{core, "gopher_fetch", fetchArguments("search"), fetchHints},
		{core, "gemini_fetch", fetchArguments("input"), fetchHints},
		{standard, "gopher_batch_fetch", batchArguments, fetchHints},
		{standard, "gemini_batch_fetch", batchArguments, fetchHints},
		{standard, "gemini_trust_list", listArguments, listHints},
		{standard, "gemini_trust_update", []argument{{"action", "string", true}, {"host", "string", true}, {"fingerprint", "string", true}, {"port", "integer", false}}, updateHints(true)},
		{standard, "gemini_client_cert_list", listArguments, listHints},
		{standard, "gemini_client_cert_update", []argument{{"action", "string", true}, {"url", "string", true}, {"fingerprint", "string", false}}, updateHints(false)},
	} {
		tool.level("mcp/tools/"+tool.name, pythonServer, tool.name+" is declared with its title, arguments and hints, and an output schema of type object.", func(t *T) {
			declared := t.Value(declaration(t, tool.name)).Has(Fields{
				"title": words, "description": words, "inputSchema.type": "object", "outputSchema.type": "object",
			})
			declared.At("annotations").Has(tool.hints)
			declaresArguments(t, declared.At("inputSchema"), tool.arguments)
		})
	}

	core("mcp/tools/closed-output", dataModels, "A fetch tool's output schema is a union of its kinds, not an open object.", func(t *T) {
		const failure = `"kind":"error","error":{"code":"FETCH_ERROR","message":"m"}`
		for _, tool := range []string{"gopher_fetch", "gemini_fetch"} {
			schemas := shape.Of("advertised", []mcpclient.Tool{declaration(t, tool)})
			for _, sample := range []struct {
				json  string
				valid bool
			}{
				{`{` + failure + `,"request_info":{}}`, true},
				{`{` + failure + `,"request_info":{"leak":1}}`, false},
				{`{"kind":"unheard_of"}`, false},
			} {
				faults := schemas.Faults(tool, t.Value(exactly(sample.json)).JSON)
				observed(t, tool+" accepts "+sample.json, faults == nil, sample.valid)
			}
		}
	})

	onBoth(core, "envelope/text-copy", mcpSpec+", Structured content", "The one text block holds the same JSON as the structured result.", func(t *T, s *site) {
		const text = `<é & "quotes">`
		s.serveText("/a", text)
		result := s.fetch(t.Session, "/a")
		result.Has(s.text(text))
		reply := t.Value(result.Reply).Has(Fields{"content.*.type": []string{"text"}, "structuredContent": result.JSON})
		observed(t, "text block", t.Value(json.RawMessage(reply.Text("content.0.text"))).JSON, result.JSON)
	})

	core("mcp/envelope/is-error", pythonServer, "isError is true for the kind error and for no other.", func(t *T) {
		for _, answer := range []struct{ reply, kind string }{
			{plainHeader, "success"}, {"10 Q\r\n", "input"}, {"30 /b\r\n", "redirect"}, {"60 Who\r\n", "certificate"}, {"51 No\r\n", "error"},
		} {
			result := geminiReply(t, answer.reply)
			result.Has(Fields{"kind": answer.kind})
			observed(t, "isError", result.Reply.IsError, answer.kind == "error")
		}
		observed(t, "isError", gopherReply(t, "0", "x").Reply.IsError, false)
		observed(t, "isError", t.Gopher(t.Hole().URL("/8")).Reply.IsError, true)
	})

	onBoth(core, "arguments/invalid", mcpSpec+", Tools", "A missing URL, a wrong type or a negative offset is refused, and the server carries on.", func(t *T, s *site) {
		for _, args := range []Args{{}, {"url": 70}, {"url": s.textURL("/a"), "offset": -1}, {"url": s.textURL("/a"), "refresh": []int{}}} {
			t.Rejects(s.fetchTool(), args)
		}
		t.Untouched(s.Server)
		s.works(t)
	})

	for _, tool := range []struct {
		name      string
		arguments []argument
	}{
		{"smolnet_read", []argument{
			{"url", "string", true}, {"format", "string", false}, {"find", "string", false}, {"section", "string", false}, {"input", "string", false},
			{"charset", "string", false}, {"offset", "integer", false}, {"max_chars", "integer", false}, {"refresh", "boolean", false},
		}},
		{"smolnet_search", []argument{{"url", "string", true}, {"query", "string", false}, {"max_pages", "integer", false}, {"max_depth", "integer", false}, {"cursor", "string", false}}},
		{"smolnet_feed", []argument{{"urls", "array", true}, {"since", "string", false}, {"limit", "integer", false}}},
	} {
		extended("mcp/tools/"+tool.name, docsReading, tool.name+" is declared as read-only, with its arguments and a union of kinds.", func(t *T) {
			declared := t.Value(declaration(t, tool.name)).Has(Fields{"title": words, "outputSchema.type": "object", "outputSchema.oneOf": present})
			declared.At("annotations").Has(fetchHints)
			declaresArguments(t, declared.At("inputSchema"), tool.arguments)
		})
	}
}

// declaration is the target's own declaration of a tool.
func declaration(t *T, name string) mcpclient.Tool {
	i := slices.IndexFunc(t.Tools(), func(tool mcpclient.Tool) bool { return tool.Name == name })
	observed(t, name+" is listed", i >= 0, true)
	return t.Tools()[i]
}

// declaresArguments allows further optional arguments, and either spelling of an optional type.
func declaresArguments(t *T, schema Value, arguments []argument) {
	var required []string
	for _, argument := range arguments {
		property := schema.At("properties." + argument.name)
		nullable := []string{argument.jsonType, "null"}
		if !property.Is(Fields{"anyOf.*.type": nullable}) {
			property.Has(Fields{"type": OneOf{argument.jsonType, nullable}})
		}
		if argument.required {
			required = append(required, argument.name)
		}
	}
	var declared []string
	if !schema.Is(Fields{"required": absent}) {
		declared = schema.Texts("required")
	}
	observed(t, "required arguments", slices.Sorted(slices.Values(declared)), slices.Sorted(slices.Values(required)))
}

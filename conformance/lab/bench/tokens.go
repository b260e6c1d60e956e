package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"sync"

	"github.com/tiktoken-go/tokenizer"

	"github.com/gophermcp/gopher-mcp/conformance/internal/mcpclient"
	"github.com/gophermcp/gopher-mcp/conformance/lab/internal/call"
)

// maxToolListTokens bounds the names, descriptions and input schemas, which a model pays for in every conversation.
const maxToolListTokens = 2500

var o200k = sync.OnceValues(func() (tokenizer.Codec, error) { return tokenizer.Get(tokenizer.O200kBase) })

func countTokens(text string) int {
	return must(must(o200k()).Count(text))
}

func countJSONTokens(value json.RawMessage) int {
	var compact bytes.Buffer
	if len(value) > 0 {
		check(json.Compact(&compact, value))
	}
	return countTokens(compact.String())
}

// bill is what a route costs a model: the calls that it writes, and the results that it reads.
// A host shows a result either as structured content or as text.
type bill struct {
	calls, structured, text int
}

func (b *bill) add(other bill) {
	b.calls += other.calls
	b.structured += other.structured
	b.text += other.text
}

func billOf(c *client, route func(*client)) (total bill) {
	c.observe = func(tool string, arguments call.Arguments, result *mcpclient.ToolResult) {
		written := countTokens(tool) + countJSONTokens(must(json.Marshal(arguments)))
		total.add(bill{calls: 1, structured: written + countJSONTokens(result.Structured), text: written})
		for _, block := range result.Content {
			total.text += countTokens(block.Text)
		}
	}
	route(c)
	return total
}

func (b *bench) tokens() {
	results := newTable("Calls and tokens (o200k)",
		"Task", "Fetch tools: calls", "Tokens", "smolnet tools: calls", "Tokens", "Tokens as text", "Ratio", "Goal")
	report := func(name string, fetch, smolnet bill, goal string, least ratio) {
		saving := ratioOf(fetch.structured, smolnet.structured)
		results.add(name, grouped(fetch.calls), grouped(fetch.structured), grouped(smolnet.calls),
			grouped(smolnet.structured), grouped(smolnet.text), saving.String(), judged(goal, saving > least))
	}
	var allFetch, allSmolnet bill
	done := 0
	for _, task := range tasks {
		b.row(task.name, func(l *lab) {
			routes, c := task.prepare(l), l.spawn(b.subject, l.home(), defaults)
			fetch := billOf(c, routes.fetch)
			// A second process, so that neither route is told of the other's cache or pins.
			smolnet := billOf(l.spawn(b.subject, l.home(), defaults), routes.smolnet)
			report(task.name, fetch, smolnet, "over 1x", 1)
			allFetch.add(fetch)
			allSmolnet.add(smolnet)
			done++
		})
	}
	if done == len(tasks) {
		report("All six", allFetch, allSmolnet, "10x", 10)
	}

	b.row("The tool list", func(l *lab) {
		tools := resultOf[toolList](l.spawn(b.subject, l.home(), defaults).askForTools()).Tools
		cost := costOfList(tools)
		list := newTable(fmt.Sprintf("The tool list (%d tools)", len(tools)), "Part", "Tokens", "Goal")
		list.add("Names", grouped(cost.names), absent)
		list.add("Descriptions", grouped(cost.descriptions), absent)
		list.add("Input schemas", grouped(cost.inputs), absent)
		list.add("These three", grouped(cost.shown()), judged("under "+grouped(maxToolListTokens), cost.shown() < maxToolListTokens))
		list.add("Output schemas", grouped(cost.outputs), absent)
	})
}

// listCost is in tokens, with schemas as compact JSON.
type listCost struct {
	names, descriptions, inputs, outputs int
}

func costOfList(tools []mcpclient.Tool) (cost listCost) {
	for _, tool := range tools {
		cost.names += countTokens(tool.Name)
		cost.descriptions += countTokens(tool.Description)
		cost.inputs += countJSONTokens(tool.InputSchema)
		cost.outputs += countJSONTokens(tool.OutputSchema)
	}
	return cost
}

// shown is the part that every host gives to the model.
func (c listCost) shown() int {
	return c.names + c.descriptions + c.inputs
}

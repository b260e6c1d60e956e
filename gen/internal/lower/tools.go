package lower

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/gophermcp/gopher-mcp/gen/internal/ir"
	"github.com/gophermcp/gopher-mcp/gen/internal/load"
)

// Some hosts refuse a tool whose description is longer.
const maxDescription = 1024

var (
	manifestMembers = []string{"name", "title", "description", "level", "hints", "input", "output", "text"}
	hintMembers     = []string{"readOnlyHint", "destructiveHint", "idempotentHint", "openWorldHint"}
)

func (l *lowerer) tools() {
	for _, manifest := range l.set.Manifests {
		if !l.hasExactly(manifest, manifestMembers) || !l.hasExactly(manifest.Get("hints"), hintMembers) {
			continue
		}
		tool := l.tool(manifest)
		l.api.Failure = cmp.Or(l.api.Failure, failureOf(tool.Output))
		l.checkTool(tool, manifest)
		l.manifests[tool.Name] = manifest
		l.api.Tools = append(l.api.Tools, tool)
	}
}

func (l *lowerer) tool(manifest *load.Node) ir.Tool {
	hints := manifest.Get("hints")
	return ir.Tool{
		Name:        manifest.Get("name").Text(),
		GoName:      goName(manifest.Get("name").Text()),
		Title:       manifest.Get("title").Text(),
		Description: fullText(manifest.Get("description")),
		Level:       level(manifest.Get("level")),
		Text:        ir.TextStyle(manifest.Get("text").Text()),
		ReadOnly:    l.hint(hints.Get("readOnlyHint")),
		Destructive: l.hint(hints.Get("destructiveHint")),
		Idempotent:  l.hint(hints.Get("idempotentHint")),
		OpenWorld:   l.hint(hints.Get("openWorldHint")),
		Input:       l.reference(manifest.Get("input")),
		Output:      l.reference(manifest.Get("output")),
	}
}

func (l *lowerer) checkTool(tool ir.Tool, manifest *load.Node) {
	l.checkLevel(manifest.Get("level").Text(), manifest.Get("level"))
	isBatch := tool.Output.Kind == ir.Struct
	switch {
	case path.Base(manifest.File) != tool.Name+".json":
		l.fail(manifest.Get("name"), "a tool has the name of its file")
	case !isGoName(tool.GoName) || slices.Contains(supportNames, tool.GoName):
		l.fail(manifest.Get("name"), "the Go name %s is not one that a tool can have", tool.GoName)
	case len(tool.Description) > maxDescription:
		l.fail(manifest.Get("description"), "a description has at most %d bytes", maxDescription)
	case !isFlat(tool.Input):
		l.fail(manifest.Get("input"), "an input is an object of scalars and lists of them, without nulls")
	case tool.Input.Schema.Get("additionalProperties") != nil:
		l.fail(manifest.Get("input"), "an input has no additionalProperties, since unknown arguments are ignored")
	case failureOf(tool.Output) == nil:
		l.fail(manifest.Get("output"),
			"an output is a union with the kind error, or an object with one list of them: hosts validate failures too")
	case failureOf(tool.Output) != l.api.Failure:
		l.fail(manifest.Get("output"), "every output has the same error result, %s", l.api.Failure.Name)
	case !slices.Contains([]ir.TextStyle{ir.JSONText, ir.JSONEachText, ir.PlainText}, tool.Text):
		l.fail(manifest.Get("text"), "the text block's style is json, json_each or plain")
	case isBatch != (tool.Text == ir.JSONEachText):
		l.fail(manifest.Get("text"), "json_each is the style of every batch, and of nothing else")
	}
}

func (l *lowerer) hasExactly(n *load.Node, keys []string) bool {
	before := len(l.problems)
	for _, key := range keys {
		if n.Get(key) == nil {
			l.fail(n, "%s is required; docs/maintaining.md describes a manifest", key)
		}
	}
	for _, member := range n.Members() {
		if !slices.Contains(keys, member.Key) && member.Key != "$comment" {
			l.fail(member, "%s is not one of %s", member.Key, strings.Join(keys, ", "))
		}
	}
	return len(l.problems) == before
}

func (l *lowerer) hint(n *load.Node) bool {
	value, ok := n.Value.(bool)
	if !ok {
		l.fail(n, "a hint is true or false")
	}
	return value
}

// failureOf returns the error result of an output, or nil.
func failureOf(output *ir.Type) *ir.Type {
	if len(output.Fields) == 1 && output.Fields[0].Type.Kind == ir.Array {
		output = output.Fields[0].Type.Elem
	}
	return output.Failure()
}

func isFlat(t *ir.Type) bool {
	return t.Kind == ir.Struct && !slices.ContainsFunc(t.AllFields(), func(field ir.Field) bool {
		value := field.Type
		if value.Kind == ir.Array && !value.Nullable {
			value = value.Elem
		}
		return value.Nullable || value.Kind > ir.Enum || value.Kind == ir.Instant
	})
}

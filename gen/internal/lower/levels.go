package lower

import (
	"slices"
	"strings"
	"unicode"

	"github.com/gophermcp/gopher-mcp/gen/internal/ir"
	"github.com/gophermcp/gopher-mcp/gen/internal/load"
)

// level reads a mark. What has none is of the lowest level, so it goes wherever its holder does.
func level(mark *load.Node) ir.Level {
	return ir.Level(max(0, slices.Index(ir.LevelNames, mark.Text())))
}

func (l *lowerer) checkLevel(name string, at *load.Node) {
	if !slices.Contains(ir.LevelNames, name) {
		l.fail(at, "%q is not a level: use one of %s", name, strings.Join(ir.LevelNames, ", "))
	}
}

// checkEnumLevels checks x-levels, which lists an enum's values under their levels.
func (l *lowerer) checkEnumLevels(schema *load.Node) {
	for _, list := range schema.Get("x-levels").Members() {
		l.checkLevel(list.Key, list)
		for _, value := range list.Members() {
			if !schema.Get("enum").Holds(value.Text()) {
				l.fail(value, "%q is not a value of the enum", value.Text())
			}
		}
	}
}

// valueLevel returns the level of an enum's value. One that x-levels leaves out is extended.
func valueLevel(enum, value *load.Node) ir.Level {
	lists := enum.Get("x-levels")
	if lists == nil {
		return ir.Core
	}
	for at, name := range ir.LevelNames {
		if lists.Get(name).Holds(value.Text()) {
			return ir.Level(at)
		}
	}
	return ir.Extended
}

// textAt returns a description as it reads at a level. A mark such as [extended] covers the text that follows it.
func textAt(description string, at ir.Level) string {
	for marked, name := range slices.Backward(ir.LevelNames) {
		before, after, _ := strings.Cut(description, " ["+name+"]")
		description = before
		if ir.Level(marked) <= at {
			description += after
		}
	}
	return description
}

// fullText returns a description without its marks.
func fullText(description *load.Node) string {
	return textAt(description.Text(), ir.Extended)
}

// schemaAt returns a self-contained schema as it is published for a level: with nothing
// above that level, and with none of the keywords that only the generator and maintainers read.
func schemaAt(schema *load.Node, at ir.Level) *load.Node {
	published := without(schema, "$comment", "x-level", "x-levels", "x-absent")
	if description := schema.Get("description"); description != nil {
		published = with(published, scalar("description", textAt(description.Text(), at)))
	}
	if enum := schema.Get("enum"); enum != nil {
		isAbove := func(value *load.Node) bool { return valueLevel(schema, value) > at }
		values := slices.DeleteFunc(slices.Clone(enum.Children), isAbove)
		published = with(published, array(values...).Named("enum"))
	}
	return mapParts(published, func(part *load.Node) *load.Node {
		if level(part.Get("x-level")) > at {
			return nil
		}
		return schemaAt(part, at)
	})
}

// checkMentions refuses a description that uses a name which only a higher level declares.
// Names without an underscore are also plain words, so they cannot be checked.
func (l *lowerer) checkMentions(manifest, declaration *load.Node, declared, all map[string]bool) {
	isSeparator := func(r rune) bool { return r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r) }
	for node := range declaration.Walk() {
		if node.Key != "description" {
			continue
		}
		for word := range strings.FieldsFuncSeq(node.Text(), isSeparator) {
			if strings.Contains(word, "_") && all[word] && !declared[word] {
				const problem = "%s belongs to a higher level, so put [extended] before its sentence in %q"
				l.fail(manifest, problem, word, node.Text())
			}
		}
	}
}

// declaredNames returns the tools, members and values that a tool list declares, among its other keys.
func declaredNames(list *load.Node) map[string]bool {
	names := map[string]bool{}
	for node := range list.Walk() {
		names[node.Key] = true
		names[node.Text()] = true
	}
	return names
}

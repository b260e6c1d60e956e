package lower

import (
	"cmp"
	"slices"
	"strings"

	"github.com/gophermcp/gopher-mcp/gen/internal/ir"
)

const settingsRoot = "settings/settings.json"

// settings derives each variable's name from its section and property.
func (l *lowerer) settings() {
	root := l.set.Schema(settingsRoot)
	if root == nil {
		return
	}
	l.api.Root = l.types[root]
	for _, section := range l.api.Root.AllFields() {
		if section.Presence != ir.Always || !isFlat(section.Type) {
			at := cmp.Or(root.Get("properties").Get(section.Name), root)
			l.fail(at, "a section is a required object of scalars and lists of them, without nulls")
			continue
		}
		for _, field := range section.Type.AllFields() {
			name := strings.ToUpper(section.Name + "_" + field.Name)
			if slices.ContainsFunc(l.api.Variables, func(v ir.Variable) bool { return v.Name == name }) {
				l.fail(root, "two settings have the variable %s", name)
			}
			l.api.Variables = append(l.api.Variables, ir.Variable{Name: name, Section: section, Field: field})
		}
	}
}

// checkDefaults refuses a default on anything but a setting or a tool's argument:
// a result describes the wire, where a member is either sent or not.
func (l *lowerer) checkDefaults() {
	for _, t := range l.api.Model {
		for _, field := range t.Fields {
			isField := func(other ir.Field) bool { return other.Schema == field.Schema }
			isArgument := func(tool ir.Tool) bool { return slices.ContainsFunc(tool.Input.AllFields(), isField) }
			if field.Default != nil && !slices.ContainsFunc(l.api.Tools, isArgument) {
				l.fail(field.Default, "only settings and the arguments of tools have defaults")
			}
		}
	}
}

package emit

import (
	"bytes"
	"fmt"
	"strings"

	"github.com/gophermcp/gopher-mcp/gen/internal/ir"
	"github.com/gophermcp/gopher-mcp/gen/internal/load"
)

// page is a Markdown page being written.
type page struct{ bytes.Buffer }

func newPage(title, introduction string) *page {
	p := new(page)
	p.paragraph("<!-- " + header + " -->")
	p.paragraph("# " + title)
	p.paragraph(introduction)
	return p
}

func (p *page) paragraph(text string) {
	if p.Len() > 0 {
		p.WriteByte('\n')
	}
	p.WriteString(text + "\n")
}

func (p *page) table(columns ...string) {
	p.WriteByte('\n')
	p.row(columns...)
	p.WriteString(strings.Repeat("|---", len(columns)) + "|\n")
}

var cellEscaper = strings.NewReplacer("|", `\|`, "\n", " ")

func (p *page) row(cells ...string) {
	for _, cell := range cells {
		p.WriteString("| " + cellEscaper.Replace(cell) + " ")
	}
	p.WriteString("|\n")
}

func toolsPage(api *ir.API) []byte {
	p := newPage("Tools", "[Arguments](../fetching.md#arguments) says which other spellings of a value are taken.")
	for _, tool := range api.Tools {
		p.paragraph("## " + tool.Name)
		p.paragraph(tool.Description)
		p.paragraph("Conformance level: " + tool.Level.String() + ".")
		p.table("Argument", "Type", "Default", "Meaning")
		for _, field := range tool.Input.AllFields() {
			p.row(code(field.Name), describe(field.Type)+marks(field), defaultOf(field), field.Doc)
		}
		p.paragraph("Returns " + describe(tool.Output) + ".")
	}
	return p.Bytes()
}

func settingsPage(api *ir.API) []byte {
	const introduction = "[Configuration](../configuration.md) says how values are written " +
		"and where they are read from."
	p := newPage("Settings", introduction)
	section := ""
	for _, v := range api.Variables {
		if v.Section.Name != section {
			section = v.Section.Name
			p.paragraph("## " + strings.ToUpper(section) + "_")
			p.paragraph(v.Section.Doc)
			p.table("Variable", "Type", "Default", "Meaning")
		}
		p.row(code(v.Name), describe(v.Field.Type)+marks(v.Field), defaultOf(v.Field), v.Field.Doc)
	}
	return p.Bytes()
}

func typesPage(api *ir.API) []byte {
	p := newPage("Types", "Every result, argument and stored record. "+
		"A member that is not marked optional is always present. "+
		"A member or value with a conformance level in brackets does not exist below that level.")
	for _, t := range api.Model {
		p.paragraph("## " + t.Name)
		p.paragraph(t.Doc)
		if t.Deprecated {
			p.paragraph("Deprecated.")
		}
		switch t.Kind {
		case ir.Struct:
			p.members(t)
		case ir.Union:
			p.table("`kind`", "Type", "Meaning")
			for _, variant := range t.Variants {
				p.row(code(variant.Tag.Value.Text()), describe(variant), variant.Doc)
			}
		case ir.Keyed:
			p.paragraph("Each member is a " + describe(t.Elem) + ".")
		default:
			p.paragraph(values(t) + ".")
		}
	}
	return p.Bytes()
}

func (p *page) members(t *ir.Type) {
	p.table("Member", "Type", "Meaning")
	if t.Tag != nil {
		p.row(code("kind"), code(t.Tag.Value.JSON()), "")
	}
	for _, field := range t.AllFields() {
		description := describe(field.Type)
		if !isRequired(field) {
			description += ", optional"
		}
		p.row(code(field.Name), description+marks(field), field.Doc)
	}
}

// marks returns what follows a field's type in a table.
func marks(field ir.Field) string {
	text := levelMark(field.Level)
	if field.Deprecated {
		text += ", deprecated"
	}
	return text
}

func levelMark(level ir.Level) string {
	if level == ir.Core {
		return ""
	}
	return " (" + level.String() + ")"
}

func isRequired(field ir.Field) bool {
	return field.Presence == ir.NilIsNull || field.Presence == ir.Always && field.Default == nil
}

func defaultOf(field ir.Field) string {
	switch {
	case isRequired(field):
		return "required"
	case field.Default.Text() == "":
		return "none"
	}
	return code(field.Default.Text())
}

var scalarNames = [...]string{
	ir.String:  "string",
	ir.Integer: "integer",
	ir.Number:  "number",
	ir.Boolean: "boolean",
	ir.Instant: "instant",
}

func describe(t *ir.Type) (description string) {
	const shortEnum = 5
	switch {
	case t.Kind == ir.Array:
		description = "list of " + describe(t.Elem)
	case t.Kind == ir.Enum && len(t.Constants) <= shortEnum:
		description = values(t)
	case t.Name != "":
		description = fmt.Sprintf("[%s](types.md#%s)", t.Name, strings.ToLower(t.Name))
	default:
		description = scalarNames[t.Kind] + bounds(t.Schema)
	}
	if t.Nullable {
		description += " or null"
	}
	return description
}

func bounds(schema *load.Node) (text string) {
	for _, bound := range [][2]string{{"minimum", " from "}, {"exclusiveMinimum", " above "}, {"maximum", " up to "}} {
		if value := schema.Get(bound[0]); value != nil {
			text += bound[1] + value.Text()
		}
	}
	return text
}

func values(enum *ir.Type) string {
	var quoted []string
	for _, constant := range enum.Constants {
		quoted = append(quoted, code(constant.Value.Text())+levelMark(constant.Level))
	}
	return strings.Join(quoted, ", ")
}

func code(text string) string { return "`" + text + "`" }

package lower

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/gophermcp/gopher-mcp/gen/internal/load"
)

// The accepted subset: these keywords anywhere, and the others by the form of the schema.
var (
	annotations = []string{"description", "examples", "default", "deprecated", "$comment", "x-level"}
	identity    = []string{"$schema", "$id", "$defs", "title"}
	keywords    = map[string][]string{
		"$ref":  {"$ref"},
		"oneOf": {"oneOf"},
		"string": {
			"type", "const", "enum", "x-levels", "x-absent",
			"minLength", "maxLength", "pattern", "format", "writeOnly",
		},
		"integer": {"type", "enum", "x-names", "minimum", "exclusiveMinimum", "maximum"},
		"number":  {"type", "minimum", "exclusiveMinimum", "maximum"},
		"boolean": {"type"},
		"array":   {"type", "items", "minItems", "maxItems"},
		"object":  {"type", "properties", "required", "additionalProperties", "allOf", "unevaluatedProperties"},
	}
)

// form returns the key in keywords that describes a schema, and whether null is allowed beside it.
func form(schema *load.Node) (name string, nullable bool) {
	for _, keyword := range []string{"$ref", "oneOf"} {
		if schema.Get(keyword) != nil {
			return keyword, false
		}
	}
	if types := schema.Get("type").Members(); len(types) == 2 {
		if null := slices.IndexFunc(types, func(t *load.Node) bool { return t.Text() == "null" }); null >= 0 {
			return types[1-null].Text(), true
		}
	}
	return schema.Get("type").Text(), false
}

func (l *lowerer) checkKeywords(schema *load.Node, form string, isDefinition bool) {
	for _, keyword := range schema.Members() {
		accepted := slices.Contains(annotations, keyword.Key) || slices.Contains(keywords[form], keyword.Key) ||
			isDefinition && slices.Contains(identity, keyword.Key)
		switch {
		case !accepted:
			l.fail(keyword, "the keyword %s is not supported here", keyword.Key)
		case keyword.Key == "x-level":
			l.checkLevel(keyword.Text(), keyword)
		case keyword.Key == "$id" && keyword.Text() != path.Base(keyword.File):
			l.fail(keyword, "$id must be the name of the file")
		case keyword.Key == "format" && keyword.Text() != "date-time":
			l.fail(keyword, "the only format supported is date-time")
		case keyword.Key == "pattern" && !isPortable(keyword.Text()):
			l.fail(keyword, "the pattern must mean the same in RE2 and ECMAScript")
		}
	}
}

// checkBounds refuses bounds that no value can meet.
func (l *lowerer) checkBounds(schema *load.Node) {
	for _, pair := range [][2]string{
		{"minimum", "maximum"},
		{"exclusiveMinimum", "maximum"},
		{"minLength", "maxLength"},
		{"minItems", "maxItems"},
	} {
		lower := schema.Get(pair[0])
		upper := schema.Get(pair[1])
		if lower == nil || upper == nil {
			continue
		}
		isEmptyRange := lower.Key == "exclusiveMinimum" && lower.Number() == upper.Number()
		if lower.Number() > upper.Number() || isEmptyRange {
			l.fail(lower, "no value can meet both %s %s and %s %s", lower.Key, lower.Text(), upper.Key, upper.Text())
		}
	}
}

var onlyRE2 = regexp.MustCompile(`\(\?[^:]|\\[AzQpPC]|\[\[:`)

func isPortable(pattern string) bool {
	_, err := regexp.Compile(pattern)
	return err == nil && !onlyRE2.MatchString(strings.ReplaceAll(pattern, `\\`, ""))
}

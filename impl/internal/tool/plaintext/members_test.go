package plaintext_test

import (
	"encoding/json"
	"io/fs"
	"maps"
	"path"
	"slices"
	"testing"

	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/generated/spec"
	"github.com/gophermcp/gopher-mcp/impl/internal/assert"
	"github.com/gophermcp/gopher-mcp/impl/internal/fault"
	"github.com/gophermcp/gopher-mcp/impl/internal/tool/plaintext"
	"github.com/gophermcp/gopher-mcp/schema"
)

// leftOut gives the reason for each member that no text block shows. A type's name stands for all of its members.
var leftOut = map[string]string{
	"RequestInfo":           "it repeats the call; only its url and tofu_warning are news",
	"ErrorDetail.status":    "the message has it",
	"ErrorDetail.temporary": "the code says as much",
	"Feed.cached":           "cache_age_seconds says as much",
	"LibraryUpdate.action":  "it repeats the call",
}

var writer = plaintext.Writer{Word: func(fault.Hint) string { return "a hint" }}

// textOf writes the text block of each tool whose text is plain.
var textOf = map[string]func([]byte) string{
	"smolnet_read":           writing(model.UnmarshalReadResult, writer.ReadResult),
	"smolnet_search":         writing(model.UnmarshalSearchResult, writer.SearchResult),
	"smolnet_feed":           writing(model.UnmarshalFeedResult, writer.FeedResult),
	"smolnet_library_list":   writing(model.UnmarshalLibraryListResult, writer.LibraryListResult),
	"smolnet_library_update": writing(model.UnmarshalLibraryUpdateResult, writer.LibraryUpdateResult),
}

func writing[Result any](decode func([]byte) (Result, error), write func(Result) *plaintext.Form) func([]byte) string {
	return func(result []byte) string { return write(assert.Must(decode(result))).String() }
}

// Some hosts show a model only the text block, so every member must make a difference to it.
func TestTheTextBlockShowsEveryMember(t *testing.T) {
	isShown := map[string]bool{}
	for _, file := range assert.Must(fs.Glob(schema.FS, "tools/*.json")) {
		manifest := fromFile[struct{ Name, Output, Text string }](schema.FS, file)
		if manifest.Text != "plain" {
			continue
		}
		if textOf[manifest.Name] == nil {
			t.Fatalf("add %s to textOf", manifest.Name)
		}
		for _, kind := range fromFile[shape](spec.FS, path.Join("tools", manifest.Output)).OneOf {
			var members []member
			result := kind.fullValue(&members)
			text := func() string { return textOf[manifest.Name](assert.Must(json.Marshal(result))) }
			for _, m := range members {
				isShown[m.place] = isShown[m.place] || m.changes(text, members)
			}
		}
	}
	for _, place := range slices.Sorted(maps.Keys(isShown)) {
		holder := place[:len(place)-len(path.Ext(place))]
		if !isShown[place] && leftOut[place] == "" && leftOut[holder] == "" {
			t.Errorf("the text block never shows %s", place)
		}
		if isShown[place] && leftOut[place] != "" {
			t.Errorf("the text block shows %s, so take it out of leftOut", place)
		}
	}
}

// A member is one of those in a result.
type member struct {
	place  string // such as Page.title
	name   string
	holder map[string]any
	other  any // a value that it does not have
}

// changes reports whether the member makes a difference to text: with every member set, or in place of any one.
func (m member) changes(text func() string, members []member) bool {
	differs := func() bool { return text() != while(m, m.other, text) || text() != while(m, nil, text) }
	return differs() || slices.ContainsFunc(members, func(rival member) bool { return while(rival, nil, differs) })
}

// while calls f with another value in a member.
func while[T any](m member, value any, f func() T) T {
	original := m.holder[m.name]
	defer func() { m.holder[m.name] = original }()
	m.holder[m.name] = value
	return f()
}

// A shape is the part of a published schema that says which values it has.
type shape struct {
	Title, Const, Format string
	Type                 any
	Enum                 []any
	AnyOf, OneOf         []shape
	Items                *shape
	Properties           map[string]shape
}

// fullValue returns a value that has every member, and appends those to members.
func (s shape) fullValue(members *[]member) any {
	if s.Items != nil {
		return []any{s.Items.fullValue(members)}
	}
	if s.Properties == nil {
		value, _ := s.twoValues()
		return value
	}
	object := map[string]any{}
	for name, property := range s.Properties {
		object[name] = property.fullValue(members)
		if property.Const == "" {
			_, other := property.twoValues()
			*members = append(*members, member{s.Title + "." + name, name, object, other})
		}
	}
	return object
}

// twoValues returns different values of a scalar, and nils for anything else.
func (s shape) twoValues() (one, other any) {
	jsonType := s.Type
	if orNull, isList := s.Type.([]any); isList {
		jsonType = orNull[0]
	}
	switch {
	case s.AnyOf != nil:
		return s.AnyOf[0].twoValues()
	case s.Const != "":
		return s.Const, nil
	case s.Enum != nil:
		return s.Enum[0], s.Enum[len(s.Enum)-1]
	case s.Format == "date-time":
		return "2001-02-03T04:05:06+00:00", "2002-03-04T05:06:07+00:00"
	case jsonType == "string":
		return "one", "other"
	case jsonType == "boolean":
		return true, false
	case jsonType == "integer", jsonType == "number":
		return 2, 300
	}
	return nil, nil
}

func fromFile[T any](files fs.FS, name string) (value T) {
	err := json.Unmarshal(assert.Must(fs.ReadFile(files, name)), &value)
	return assert.Must(value, err)
}

// Package ir is what the generator knows between reading schemas and printing
// code. Every decision has been made: emitters only print it.
package ir

import "github.com/gophermcp/gopher-mcp/gen/internal/load"

// API is everything that the schema folder describes.
type API struct {
	Model     []*Type // the named wire types
	Settings  []*Type // the named settings types
	Root      *Type   // the settings type that holds the sections
	Variables []Variable
	Tools     []Tool
	Failure   *Type // the error result, which every tool can return
	Remarks   *Type // the members that may join any result
	Files     []File
	Spec      map[string]*load.Node // the language-neutral documents, by path
}

// Level is a conformance level. Each includes those before it.
type Level int

// The levels.
const (
	Core Level = iota
	Standard
	Extended
)

// LevelNames are the levels as schemas write them, in order.
var LevelNames = []string{"core", "standard", "extended"}

func (l Level) String() string { return LevelNames[l] }

// Kind is the form that a type takes in Go.
type Kind int

// The kinds. Those from Enum on are named types.
const (
	String Kind = iota
	Integer
	Number
	Boolean
	Instant
	Array
	Enum
	Struct
	Keyed // an object whose members are all of one type
	Union
)

// Type is one schema.
type Type struct {
	Kind       Kind
	Name       string
	Doc        string
	Deprecated bool
	Source     string // the file that declares a named type
	Nullable   bool
	Elem       *Type // of an Array or Keyed; the underlying type of an Enum

	Constants []Constant // of an Enum
	Fields    []Field    // of a Struct, without the discriminator
	Tag       *Constant  // of a Struct: the constant value of its kind member
	Unions    []*Type    // of a Struct: the unions that list it
	Variants  []*Type    // of a Union

	VariantLevels []Level // of a Union: one for each variant

	// Schema is self-contained: references are inlined and field groups flattened.
	Schema *load.Node
}

// Constant is a value and its Go name.
type Constant struct {
	Name  string
	Value *load.Node
	Level Level
}

// Presence is how a field tells absent, null and zero apart.
type Presence int

// The presences.
const (
	Always         Presence = iota // T
	NilIsNull                      // *T
	ZeroIsAbsent                   // T, omitted when zero, which is not a value that the schema allows
	NilIsAbsent                    // *T, omitted when nil
	AbsentOrNull                   // Nullable[T]
	EmbeddedFields                 // a field group
)

// Field is one member of a Struct, or a group of them.
type Field struct {
	Name       string
	GoName     string
	Doc        string
	Level      Level
	Deprecated bool
	Type       *Type
	Presence   Presence
	Default    *load.Node
	Schema     *load.Node // the type's schema, with this field's description and default
	Absent     []string   // of an argument: the strings that stand for no value
}

// AllFields returns the fields of a Struct with its groups spread out.
func (t *Type) AllFields() (fields []Field) {
	for _, field := range t.Fields {
		if field.Presence == EmbeddedFields {
			fields = append(fields, field.Type.Fields...)
		} else {
			fields = append(fields, field)
		}
	}
	return fields
}

// Union returns the union that t is or is a list of, or nil.
func (t *Type) Union() *Type {
	if t.Kind == Array {
		t = t.Elem
	}
	if t.Kind == Union {
		return t
	}
	return nil
}

// Failure returns the variant of a Union whose kind is error, or nil.
func (t *Type) Failure() *Type {
	for _, variant := range t.Variants {
		if variant.Tag.Value.Text() == "error" {
			return variant
		}
	}
	return nil
}

// TextStyle is how a tool repeats its result for the hosts that show a model only text.
type TextStyle string

// The styles, as manifests write them.
const (
	JSONText     TextStyle = "json"      // one block with the result's JSON
	JSONEachText TextStyle = "json_each" // one such block for each result of a batch
	PlainText    TextStyle = "plain"     // one block that is written for reading
)

// Tool is one manifest.
type Tool struct {
	Name        string
	GoName      string
	Title       string
	Description string
	Level       Level
	Text        TextStyle

	ReadOnly    bool
	Destructive bool
	Idempotent  bool
	OpenWorld   bool

	Input        *Type
	Output       *Type
	InputSchema  *load.Node // as advertised
	OutputSchema *load.Node // as advertised
}

// Variable is one setting.
type Variable struct {
	Name           string
	Section, Field Field
}

// File is one schema file.
type File struct {
	Path        string
	Type        *Type
	HasExamples bool
}

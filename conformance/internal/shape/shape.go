// Package shape validates tool results, as untyped JSON, against output schemas.
// Decoding them into structs first would hide null from absent.
package shape

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"github.com/santhosh-tekuri/jsonschema/v6/kind"
	"golang.org/x/text/language"
	"golang.org/x/text/message"

	"github.com/gophermcp/gopher-mcp/conformance/internal/mcpclient"
	"github.com/gophermcp/gopher-mcp/generated/spec"
)

// Published returns the tool declarations that the suite holds every target to.
// Unlike those for consumers, their outputs refuse an unknown member or value.
func Published() ([]mcpclient.Tool, error) {
	data, err := spec.FS.ReadFile("tools.strict.json")
	if err != nil {
		return nil, err
	}
	var manifest struct {
		Tools []mcpclient.Tool `json:"tools"`
	}
	err = json.Unmarshal(data, &manifest)
	return manifest.Tools, err
}

// Schemas holds the output schema of each tool in one list of declarations.
type Schemas struct {
	origin   string
	compiled map[string]func() (*jsonschema.Schema, error)
}

// Of prepares the output schemas of tools. Faults name origin as the schema's source.
func Of(origin string, tools []mcpclient.Tool) Schemas {
	s := Schemas{origin: origin, compiled: map[string]func() (*jsonschema.Schema, error){}}
	for _, tool := range tools {
		if tool.OutputSchema != nil {
			s.compiled[tool.Name] = sync.OnceValues(func() (*jsonschema.Schema, error) { return Compile(tool.OutputSchema) })
		}
	}
	return s
}

// Compile compiles a self-contained schema. It follows no reference to a file or a host.
func Compile(schema json.RawMessage) (*jsonschema.Schema, error) {
	document, err := jsonschema.UnmarshalJSON(bytes.NewReader(schema))
	if err != nil {
		return nil, err
	}
	const location = "mcp:///schema.json"
	compiler := jsonschema.NewCompiler()
	compiler.DefaultDraft(jsonschema.Draft2020)
	compiler.UseLoader(jsonschema.SchemeURLLoader{})
	if err := compiler.AddResource(location, document); err != nil {
		return nil, err
	}
	return compiler.Compile(location)
}

// Faults lists how result departs from tool's schema. A tool without one has no faults.
func (s Schemas) Faults(tool string, result any) []string {
	compile, declared := s.compiled[tool]
	if !declared {
		return nil
	}
	schema, err := compile()
	if err != nil {
		return []string{fmt.Sprintf("the %s schema does not compile: %v", s.origin, err)}
	}
	invalid, isInvalid := errors.AsType[*jsonschema.ValidationError](schema.Validate(result))
	if !isInvalid {
		return nil
	}
	var faults []string
	for _, cause := range causes(invalid) {
		faults = append(faults, fmt.Sprintf("%s schema, at %s: %s", s.origin, pointer(cause), cause.ErrorKind.LocalizedString(english)))
	}
	slices.Sort(faults)
	return slices.Compact(faults)
}

var english = message.NewPrinter(language.English)

// causes returns the innermost errors, leaving out the branches of a union that describe
// another kind: that a menu is not a text is no news.
func causes(err *jsonschema.ValidationError) []*jsonschema.ValidationError {
	_, isUnion := err.ErrorKind.(*kind.OneOf)
	var found []*jsonschema.ValidationError
	for _, cause := range err.Causes {
		inner := causes(cause)
		if !isUnion || !slices.ContainsFunc(inner, isOtherKind) {
			found = append(found, inner...)
		}
	}
	if found == nil {
		return []*jsonschema.ValidationError{err}
	}
	return found
}

func isOtherKind(err *jsonschema.ValidationError) bool {
	return strings.HasSuffix(pointer(err), "/kind")
}

// pointer is the error's place with array indexes as *, so that one fault in every item is one fault.
func pointer(err *jsonschema.ValidationError) string {
	tokens := slices.Clone(err.InstanceLocation)
	for i, token := range tokens {
		if strings.Trim(token, "0123456789") == "" {
			tokens[i] = "*"
		}
	}
	return "/" + strings.Join(tokens, "/")
}

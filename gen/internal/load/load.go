// Package load reads the schema folder into ordered nodes.
package load

import (
	"errors"
	"io/fs"
	"path"
	"strings"
)

// Set is the whole schema folder. Each list is in path order.
type Set struct {
	Schemas   []*Node
	Manifests []*Node // under tools
	Examples  []*Node // under examples, each at the path of its schema
}

// Load parses every JSON file, and checks each schema against JSON Schema 2020-12.
func Load(source fs.FS) (*Set, error) {
	set := new(Set)
	var problems []error
	err := fs.WalkDir(source, ".", func(file string, _ fs.DirEntry, err error) error {
		if err != nil || path.Ext(file) != ".json" {
			return err
		}
		data, err := fs.ReadFile(source, file)
		if err != nil {
			return err
		}
		node, err := parse(file, data)
		switch folder, _, _ := strings.Cut(file, "/"); {
		case err != nil:
			problems = append(problems, err)
		case folder == "tools":
			set.Manifests = append(set.Manifests, node)
		case folder == "examples":
			set.Examples = append(set.Examples, node)
		default:
			set.Schemas = append(set.Schemas, node)
			problems = append(problems, checkDialect(node))
		}
		return nil
	})
	return set, errors.Join(append(problems, err)...)
}

// Resolve returns the schema that a relative reference names, or nil.
func (s *Set) Resolve(ref *Node) *Node {
	file, pointer, _ := strings.Cut(ref.Text(), "#")
	if file == "" {
		file = path.Base(ref.File)
	}
	root := s.Schema(path.Join(path.Dir(ref.File), file))
	if pointer == "" {
		return root
	}
	if name, ok := strings.CutPrefix(pointer, "/$defs/"); ok {
		return root.Get("$defs").Get(name)
	}
	return nil
}

// Schema returns the schema in that file, or nil.
func (s *Set) Schema(file string) *Node {
	for _, schema := range s.Schemas {
		if schema.File == file {
			return schema
		}
	}
	return nil
}

// Subject returns the path of the schema that an examples file belongs to.
func Subject(examples *Node) string {
	return strings.TrimPrefix(examples.File, "examples/")
}

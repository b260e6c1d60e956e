package lower

import (
	"cmp"
	"encoding/json"
	"slices"

	"github.com/gophermcp/gopher-mcp/gen/internal/load"
)

// These build the self-contained schemas. None changes its arguments, as nodes are shared.

func scalar(key string, value json.Token) *load.Node { return &load.Node{Key: key, Value: value} }

func object(members ...*load.Node) *load.Node {
	return &load.Node{Shape: load.Object, Children: members}
}

func array(items ...*load.Node) *load.Node { return &load.Node{Shape: load.Array, Children: items} }

func without(n *load.Node, keys ...string) *load.Node {
	isDropped := func(member *load.Node) bool { return slices.Contains(keys, member.Key) }
	rest := slices.DeleteFunc(slices.Clone(n.Children), isDropped)
	return object(rest...).Named(n.Key)
}

// with replaces members in place, appends the new ones, and skips nil.
func with(n *load.Node, members ...*load.Node) *load.Node {
	n = without(n)
	for _, member := range members {
		if member == nil {
			continue
		}
		if at := slices.Index(n.Children, n.Get(member.Key)); at >= 0 {
			n.Children[at] = member
		} else {
			n.Children = append(n.Children, member)
		}
	}
	return n
}

// mapParts returns a self-contained schema with change applied to each schema directly within it.
// A property or variant for which change returns nil is dropped.
func mapParts(schema *load.Node, change func(part *load.Node) *load.Node) *load.Node {
	mapped := without(schema)
	for i, keyword := range mapped.Children {
		switch keyword.Key {
		case "items", "additionalProperties":
			if keyword.Shape == load.Object {
				mapped.Children[i] = cmp.Or(change(keyword), keyword).Named(keyword.Key)
			}
		case "properties", "oneOf":
			list := &load.Node{Shape: keyword.Shape, Key: keyword.Key}
			for _, part := range keyword.Children {
				if changed := change(part); changed != nil {
					list.Children = append(list.Children, changed.Named(part.Key))
				}
			}
			mapped.Children[i] = list
		}
	}
	return mapped
}

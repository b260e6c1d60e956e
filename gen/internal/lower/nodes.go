package lower

import (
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
	rest := slices.DeleteFunc(slices.Clone(n.Children), func(member *load.Node) bool { return slices.Contains(keys, member.Key) })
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

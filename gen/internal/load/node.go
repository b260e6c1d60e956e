package load

import (
	"encoding/json"
	"fmt"
	"iter"
	"slices"
	"strconv"
	"strings"
)

// Shape is the JSON type of a Node.
type Shape int

// The shapes of a Node.
const (
	Scalar Shape = iota
	Object
	Array
)

// Node is a JSON value that remembers the order of its members and where it was written.
type Node struct {
	Shape    Shape
	Key      string     // its name in the parent object
	Value    json.Token // of a Scalar
	Children []*Node    // of an Object or Array

	File, Pointer string
}

// Get returns the member with that key. It returns nil, on which the accessors still work, if there is none.
func (n *Node) Get(key string) *Node {
	for _, child := range n.Members() {
		if child.Key == key {
			return child
		}
	}
	return nil
}

// Members returns the members of an object or the items of an array.
func (n *Node) Members() []*Node {
	if n == nil {
		return nil
	}
	return n.Children
}

// Text returns a scalar as it reads, without quotes.
func (n *Node) Text() string {
	if n == nil || n.Shape != Scalar {
		return ""
	}
	if text, isString := n.Value.(string); isString {
		return text
	}
	return fmt.Sprint(n.Value)
}

// Number returns a scalar that is a number, and 0 for anything else.
func (n *Node) Number() float64 {
	number, _ := strconv.ParseFloat(n.Text(), 64)
	return number
}

// Texts returns the Text of each item of an array.
func (n *Node) Texts() (texts []string) {
	for _, item := range n.Members() {
		texts = append(texts, item.Text())
	}
	return texts
}

// Holds reports whether an array has an item that reads as text.
func (n *Node) Holds(text string) bool {
	return slices.Contains(n.Texts(), text)
}

// Walk yields n and everything within it.
func (n *Node) Walk() iter.Seq[*Node] {
	return func(yield func(*Node) bool) { n.walk(yield) }
}

func (n *Node) walk(yield func(*Node) bool) bool {
	if !yield(n) {
		return false
	}
	for _, child := range n.Children {
		if !child.walk(yield) {
			return false
		}
	}
	return true
}

// Named returns a copy of n under another key.
func (n *Node) Named(key string) *Node {
	named := *n
	named.Key = key
	return &named
}

// Errorf returns an error that names the file and the JSON pointer of n.
func (n *Node) Errorf(format string, args ...any) error {
	return fmt.Errorf("schema/%s#%s: %s", n.File, n.Pointer, fmt.Sprintf(format, args...))
}

// JSON returns n in compact form.
func (n *Node) JSON() string {
	if n.Shape == Scalar {
		return scalarJSON(n.Value)
	}
	parts := make([]string, len(n.Children))
	for i, child := range n.Children {
		parts[i] = child.JSON()
		if n.Shape == Object {
			parts[i] = scalarJSON(child.Key) + ":" + parts[i]
		}
	}
	if n.Shape == Array {
		return "[" + strings.Join(parts, ",") + "]"
	}
	return "{" + strings.Join(parts, ",") + "}"
}

func scalarJSON(value json.Token) string {
	var out strings.Builder
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(value) // a token that was decoded always encodes
	return strings.TrimSpace(out.String())
}

package load

import (
	"bytes"
	"encoding/json"
	"fmt"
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
	return fmt.Sprint(n.Value)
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

var pointerEscaper = strings.NewReplacer("~", "~0", "/", "~1")

func parse(file string, data []byte) (*Node, error) {
	data = bytes.TrimPrefix(data, []byte("\ufeff"))
	root := &Node{File: file}
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	if err := root.read(decoder); err != nil {
		return nil, err
	}
	if !json.Valid(data) {
		return nil, root.Errorf("invalid JSON: text follows the value")
	}
	return root, nil
}

func (n *Node) read(decoder *json.Decoder) error {
	token, err := decoder.Token()
	switch {
	case err != nil:
		return n.Errorf("invalid JSON: %v", err)
	case token == json.Delim('{'):
		n.Shape = Object
	case token == json.Delim('['):
		n.Shape = Array
	default:
		n.Value = token
		return nil
	}
	for decoder.More() {
		key := strconv.Itoa(len(n.Children))
		if n.Shape == Object {
			if token, err = decoder.Token(); err != nil {
				return n.Errorf("invalid JSON: %v", err)
			}
			if key = fmt.Sprint(token); n.Get(key) != nil {
				return n.Errorf("%q is written twice", key)
			}
		}
		child := &Node{Key: key, File: n.File, Pointer: n.Pointer + "/" + pointerEscaper.Replace(key)}
		if err := child.read(decoder); err != nil {
			return err
		}
		n.Children = append(n.Children, child)
	}
	if _, err := decoder.Token(); err != nil {
		return n.Errorf("invalid JSON: %v", err)
	}
	return nil
}

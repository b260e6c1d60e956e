package load

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"strconv"
	"strings"
)

var pointerEscaper = strings.NewReplacer("~", "~0", "/", "~1")

func parse(file string, data []byte) (*Node, error) {
	data = bytes.TrimPrefix(data, []byte("\ufeff"))
	err := json.Unmarshal(data, new(json.RawMessage))
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		before := data[:max(0, syntax.Offset-1)]
		line := bytes.Count(before, []byte("\n")) + 1
		column := len(before) - bytes.LastIndexByte(before, '\n')
		return nil, fmt.Errorf("schema/%s:%d:%d: invalid JSON: %w", file, line, column, err)
	}
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	root := &Node{File: file}
	return root, root.read(decoder)
}

// read fills n from valid JSON.
func (n *Node) read(decoder *json.Decoder) error {
	token, err := decoder.Token()
	switch token {
	case json.Delim('{'):
		n.Shape = Object
	case json.Delim('['):
		n.Shape = Array
	default:
		n.Value = token
		return err
	}
	for decoder.More() {
		key := strconv.Itoa(len(n.Children))
		if n.Shape == Object {
			name, err := decoder.Token()
			if err != nil {
				return err
			}
			key = fmt.Sprint(name)
		}
		if n.Get(key) != nil {
			return n.Errorf("%q is written twice", key)
		}
		child := &Node{Key: key, File: n.File, Pointer: n.Pointer + "/" + pointerEscaper.Replace(key)}
		if err := child.read(decoder); err != nil {
			return err
		}
		n.Children = append(n.Children, child)
	}
	_, err = decoder.Token()
	return err
}

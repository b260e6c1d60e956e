package budget

import (
	"bytes"
	"encoding/json"
	"io"
	"sync"

	"github.com/gophermcp/gopher-mcp/generated/model"
)

// Encoded is a value's compact JSON, in memory that is used again.
type Encoded struct{ JSON []byte }

var spare = sync.Pool{New: func() any { return new(Encoded) }}

// Borrow encodes value as results are written: compact, and with => left readable.
// The JSON lasts until Release.
func Borrow(value any) *Encoded {
	e := spare.Get().(*Encoded)
	switch value := value.(type) {
	case model.Value:
		e.JSON = value.AppendJSON(e.JSON[:0])
	default:
		buffer := bytes.NewBuffer(e.JSON[:0])
		encoder := json.NewEncoder(buffer)
		encoder.SetEscapeHTML(false)
		_ = encoder.Encode(value) // the parts of a result always encode
		e.JSON = bytes.TrimSuffix(buffer.Bytes(), []byte("\n"))
	}
	return e
}

// Merge adds the members of more to an object. Both must have some.
func (e *Encoded) Merge(more model.Value) {
	end := len(e.JSON) - len("}")
	e.JSON = more.AppendJSON(e.JSON[:end])
	e.JSON[end] = ','
}

// Release gives the memory back.
func (e *Encoded) Release() {
	const worthKeeping = 1 << 20
	if cap(e.JSON) <= worthKeeping {
		spare.Put(e)
	}
}

// Encode writes value's compact JSON and a newline.
func Encode(w io.Writer, value any) error {
	encoded := Borrow(value)
	defer encoded.Release()
	_, err := w.Write(append(encoded.JSON, '\n'))
	return err
}

// Size returns the bytes in value's compact JSON.
func Size(value any) int {
	encoded := Borrow(value)
	defer encoded.Release()
	return len(encoded.JSON)
}

package budget

import (
	"bytes"
	"encoding/json"
	"io"
	"sync"

	"github.com/gophermcp/gopher-mcp/generated/model"
)

// Encode writes value and a newline as results are written: compact, and with => left readable.
func Encode(w io.Writer, value any) error {
	_, err := w.Write(append(appendJSON(nil, value), '\n'))
	return err
}

// scratch is memory to measure in.
var scratch = sync.Pool{New: func() any { return new([]byte) }}

// Size returns the bytes in value's compact JSON. It is quickest for a pointer to an object of the model.
func Size(value any) int {
	encoded := scratch.Get().(*[]byte)
	defer scratch.Put(encoded)
	*encoded = appendJSON((*encoded)[:0], value)
	return len(*encoded)
}

func appendJSON(out []byte, value any) []byte {
	if object, ok := value.(model.Value); ok {
		return object.AppendJSON(out)
	}
	buffer := bytes.NewBuffer(out)
	encoder := json.NewEncoder(buffer)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(value) // the parts of a result always encode
	return bytes.TrimSuffix(buffer.Bytes(), []byte("\n"))
}

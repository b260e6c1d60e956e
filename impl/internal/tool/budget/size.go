package budget

import (
	"encoding/json"
	"io"
)

// Encode writes value and a newline as results are written: compact, and with => left readable.
func Encode(w io.Writer, value any) error {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(value)
}

// Size returns the bytes in value's compact JSON.
func Size(value any) int {
	var size counter
	_ = Encode(&size, value) // the error recurs, and is reported, when the result is sent
	return int(size) - len("\n")
}

type counter int

func (c *counter) Write(p []byte) (int, error) {
	*c += counter(len(p))
	return len(p), nil
}

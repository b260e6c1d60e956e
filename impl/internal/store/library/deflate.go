package library

import (
	"bytes"
	"compress/flate"
	"context"
	"io"
	"strings"
	"sync"
)

var deflaters = sync.Pool{New: func() any {
	writer, _ := flate.NewWriter(nil, flate.DefaultCompression) // it fails only for an unknown level
	return writer
}}

// deflate stops early once ctx has ended.
func deflate(ctx context.Context, plain string) []byte {
	writer := deflaters.Get().(*flate.Writer)
	defer deflaters.Put(writer)
	var deflated bytes.Buffer
	writer.Reset(&deflated)
	part := make([]byte, min(len(plain), 32<<10)) // the writer takes no string, and a copy of it all may be huge
	for plain != "" && ctx.Err() == nil {
		size := copy(part, plain)
		_, _ = writer.Write(part[:size]) // writing to memory cannot fail
		plain = plain[size:]
	}
	_ = writer.Close()
	return deflated.Bytes()
}

// inflate takes the size that the text should have.
func inflate(deflated []byte, size int) (string, error) {
	var plain strings.Builder
	const bestRatio = 1032 // of deflate, in case the size is damaged
	plain.Grow(max(0, min(size, bestRatio*len(deflated))))
	_, err := io.Copy(&plain, flate.NewReader(bytes.NewReader(deflated)))
	return plain.String(), err
}

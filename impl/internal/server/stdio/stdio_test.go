package stdio

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
)

// Whatever comes first, every answer is a line of JSON and the last request is still heard.
func FuzzLines(f *testing.F) {
	f.Add("junk\n{}\n[]\n[1,{\"jsonrpc\":\"2.0\",\"id\":1,\"method\":\"a\"}] \r\n" +
		"{\"jsonrpc\":\"2.0\",\"id\":{},\"method\":\"a\"}")
	f.Fuzz(func(t *testing.T, input string) {
		var out bytes.Buffer
		conn := New(strings.NewReader(input+"\n"+`{"jsonrpc":"2.0","method":"last"}`), &out)
		last := ""
		message, err := conn.Read(t.Context())
		for ; err == nil; message, err = conn.Read(t.Context()) {
			if request, ok := message.(*jsonrpc.Request); ok {
				last = request.Method
				if request.IsCall() {
					_ = conn.Write(t.Context(), &jsonrpc.Response{ID: request.ID, Result: []byte("{}")})
				}
			}
		}
		if !errors.Is(err, io.EOF) || last != "last" {
			t.Errorf("it ended with %v after %q", err, last)
		}
		for line := range bytes.Lines(out.Bytes()) {
			if !json.Valid(line) {
				t.Errorf("%q is not JSON", line)
			}
		}
	})
}

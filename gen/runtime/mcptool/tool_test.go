package mcptool

import (
	"errors"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

func TestDecode(t *testing.T) {
	type order struct{ Cups int }
	tea := Declare[order](new(mcp.Tool), `{"type":"object","properties":{"cups":{"type":"integer","minimum":1,"default":2}},"additionalProperties":false}`, `{}`)
	for raw, want := range map[string]int{``: 2, `{}`: 2, `{"cups":3}`: 3, `{"cups":3.0}`: 3, `{"cups":null}`: 2, `{"cups":-5,"cups":null}`: 2} {
		if got, err := tea.Decode([]byte(raw)); err != nil || got.Cups != want {
			t.Errorf("%s gives %+v, %v", raw, got, err)
		}
	}
	for raw, want := range map[string]ArgumentError{
		`[]`:            "the arguments must be a JSON object",
		`{"cups":0}`:    "cups: must be at least 1",
		`{"cups":1e30}`: "Cups: the number is too large",
		`{"CUPS":0}`:    "additional properties 'CUPS' not allowed",
	} {
		if _, err := tea.Decode([]byte(raw)); !errors.Is(err, want) {
			t.Errorf("%s gives %v", raw, err)
		}
	}
}

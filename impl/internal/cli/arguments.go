package cli

import (
	"encoding/json"

	"github.com/gophermcp/gopher-mcp/gen/runtime/mcptool"
)

// arguments passes a command's flags through its tool's schema, which has the defaults and the limits.
func arguments[In any](t mcptool.Tool[In], flags any) (in In, err error) {
	data, err := json.Marshal(flags)
	if err != nil {
		return in, err
	}
	return t.Decode(data)
}

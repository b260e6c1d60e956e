package kit

import (
	"fmt"

	. "github.com/gophermcp/gopher-mcp/conformance/internal/harness"
)

const (
	DefaultBudget = 40000
	SmallBudget   = 4000
)

func UnderBudget(bytes int) *Session {
	return WithSettings(FullWindows, Settings{"GOPHER_MCP_MAX_RESULT_BYTES": fmt.Sprint(bytes)})
}

package kit

import (
	"fmt"

	"github.com/gophermcp/gopher-mcp/conformance/internal/target"
)

const SmallCacheBytes = 400000

// The changes to the base profile that several topics use.
var (
	FullWindows       = target.DefaultWindows()
	ObeyingRobots     = Both("RESPECT_ROBOTS_TXT", Unset)
	WithoutCache      = Both("CACHE_ENABLED", "false")
	SmallCache        = Settings{"GOPHER_MCP_MAX_CACHE_BYTES": fmt.Sprint(SmallCacheBytes)}
	SmallReplies      = Both("MAX_RESPONSE_SIZE", "2048")
	OneSecondDeadline = Both("TIMEOUT_SECONDS", "1")
)

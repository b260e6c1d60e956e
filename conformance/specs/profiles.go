package specs

import (
	"fmt"

	"github.com/gophermcp/gopher-mcp/conformance/internal/target"
)

const smallCacheBytes = 400000

// The changes to the base profile that several topics use.
var (
	fullWindows       = target.DefaultWindows()
	obeyingRobots     = both("RESPECT_ROBOTS_TXT", unset)
	withoutCache      = both("CACHE_ENABLED", "false")
	smallCache        = Settings{"GOPHER_MCP_MAX_CACHE_BYTES": fmt.Sprint(smallCacheBytes)}
	smallReplies      = both("MAX_RESPONSE_SIZE", "2048")
	oneSecondDeadline = both("TIMEOUT_SECONDS", "1")
)

package kit

import (
	. "github.com/gophermcp/gopher-mcp/conformance/internal/harness"
)

var SecretInput = Args{"input": Secret}

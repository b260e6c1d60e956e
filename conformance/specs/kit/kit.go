package kit

import (
	. "github.com/onsi/ginkgo/v2"

	. "github.com/gophermcp/gopher-mcp/conformance/internal/harness"
	"github.com/gophermcp/gopher-mcp/conformance/internal/target"
	"github.com/gophermcp/gopher-mcp/conformance/internal/verdict"
)

// The levels.
var (
	Core     = Label(string(verdict.Core))
	Standard = Label(string(verdict.Standard))
	Extended = Label(string(verdict.Extended))
)

// Client calls the target under the base profile.
var Client = Shared()

// Settings are environment variables for the target.
type Settings = target.Settings

const Unset = target.Unset

var Both = target.Both

// The sources of extended rules.
const (
	RFC4266     = "RFC 4266"
	GeminiSpec  = "Gemini specification 0.24.1"
	GemtextSpec = "Gemtext specification 0.24.1"
	MCPModern   = "MCP specification 2026-07-28"

	DocsFetching      = "docs/reference/fetching.md"
	DocsReading       = "docs/reference/reading.md"
	DocsPoliteness    = "docs/reference/politeness.md"
	DocsDocuments     = "docs/documents.md"
	DocsFollowing     = "docs/following.md"
	DocsLibrary       = "docs/reference/library.md"
	DocsTrust         = "docs/trust.md"
	DocsSecurity      = "docs/reference/security.md"
	DocsConfiguration = "docs/configuration.md"
	DocsSwitching     = "docs/switching.md"
)

// Package specs holds the rules as Ginkgo specs, one topic a file. gemini_redirect.go is a short one to copy.
//
// A spec scripts a fresh fake, calls the target, and asserts both the result and what the fake recorded:
//
//	var _ = Describe("Gopher texts", core, Section("core/gopher.md#texts"), func() {
//		It("CRLF becomes LF.", ID("gopher/text/line-ends"), func() {
//			hole := StartHole()
//			hole.Serve("/a", "one\r\n")
//			Expect(client.Gopher(hole.URL("/0/a"))).To(Have(Fields{"kind": "text", "text": "one\n"}))
//			Expect(hole).To(HaveReceived("/a\r\n"))
//		})
//	})
//
// Each has a stable [ID] beside its rule, a source and one level. A container may carry the last two.
// The source of a core or standard spec is a [Section] of docs/specification, whose text must be enough to pass it.
// That of an extended spec is a [Source]: a protocol's own document, or a page of the manual.
// The entries of a table are the cases of its rule, unless they have IDs and state rules of their own.
//
// The vocabulary is in the packages harness and match, and here in protocols.go and site*.go (the fakes),
// profiles.go (settings), tables.go, fixtures.go, expectations.go and paging.go.
//
// A spec passes alone and in any order. It checks codes and fields, never wording, and only those
// that its rule is about. One that expects an error also gets a different answer from the target,
// so that refusing everything does not pass it. Core and standard accept both answers wherever this
// project differs from cameronrye/gopher-mcp.
package specs

import (
	. "github.com/onsi/ginkgo/v2"

	. "github.com/gophermcp/gopher-mcp/conformance/internal/harness"
	"github.com/gophermcp/gopher-mcp/conformance/internal/target"
	"github.com/gophermcp/gopher-mcp/conformance/internal/verdict"
)

// The levels.
var (
	core     = Label(string(verdict.Core))
	standard = Label(string(verdict.Standard))
	extended = Label(string(verdict.Extended))
)

// client calls the target under the base profile.
var client = Shared()

// Settings are environment variables for the target.
type Settings = target.Settings

const unset = target.Unset

var both = target.Both

// The sources of extended rules.
const (
	rfc4266     = "RFC 4266"
	geminiSpec  = "Gemini specification 0.24.1"
	gemtextSpec = "Gemtext specification 0.24.1"
	mcpModern   = "MCP specification 2026-07-28"

	docsFetching      = "docs/fetching.md"
	docsReading       = "docs/reading.md"
	docsPoliteness    = "docs/politeness.md"
	docsDocuments     = "docs/documents.md"
	docsFollowing     = "docs/following.md"
	docsLibrary       = "docs/library.md"
	docsTrust         = "docs/trust.md"
	docsSecurity      = "docs/security.md"
	docsConfiguration = "docs/configuration.md"
	docsSwitching     = "docs/switching.md"
)

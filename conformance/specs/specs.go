// Package specs holds the rules, one topic a file.
//
// A spec has a stable ID, the source of its rule, the rule, and a body. The body scripts
// a fresh fake, calls the target, and asserts both the result and what the fake recorded:
//
//	func init() {
//		core("gopher/text/line-ends", rfc1436, "CRLF becomes LF.", func(t *T) {
//			hole := t.Hole()
//			hole.Serve("/a", "one\r\n")
//			t.Gopher(hole.URL("/0/a")).Has(Fields{"kind": "text", "text": "one\n"})
//			t.Received(hole, "/a\r\n")
//		})
//	}
//
// The vocabulary is in protocols.go and site*.go (the fakes), profiles.go (settings),
// fixtures.go, expectations.go and paging.go.
//
// Specs check codes and fields, never wording. A spec that expects an error also gets a
// different answer from the target, so that refusing everything does not pass it. Core and
// standard accept both answers wherever this project differs from cameronrye/gopher-mcp.
package specs

import (
	"cmp"
	"slices"

	"github.com/gophermcp/gopher-mcp/conformance/internal/harness"
	"github.com/gophermcp/gopher-mcp/conformance/internal/target"
	"github.com/gophermcp/gopher-mcp/conformance/internal/verdict"
)

type (
	// T is one running spec. It starts fakes and targets.
	T = harness.T
	// Session calls the target's tools.
	Session = harness.Session
	// Args are a tool's arguments.
	Args = harness.Args
	// Result is a tool's reply.
	Result = harness.Result
	// Value is JSON to assert on.
	Value = harness.Value
	// Fields maps paths in a Value to what is expected there.
	Fields = harness.Fields
	// OneOf expects any of its members.
	OneOf = harness.OneOf
	// Settings are environment variables for the target.
	Settings = target.Settings
)

const (
	absent = harness.Absent
	unset  = target.Unset
)

var both = target.Both

// The sources of the rules.
const (
	dataModels   = "cameronrye/gopher-mcp 0.10 data models"
	pythonServer = "cameronrye/gopher-mcp 0.10"
	rfc1436      = "RFC 1436"
	rfc4266      = "RFC 4266"
	geminiSpec   = "Gemini specification 0.24.1"
	gemtextSpec  = "Gemtext specification 0.24.1"
	robotsSpec   = "robots.txt for Gemini"
	mcpSpec      = "MCP specification 2025-11-25"
	mcpModern    = "MCP specification 2026-07-28"

	docsFetching      = "docs/fetching.md"
	docsReading       = "docs/reading.md"
	docsTrust         = "docs/trust.md"
	docsSecurity      = "docs/security.md"
	docsConfiguration = "docs/configuration.md"
	docsSwitching     = "docs/switching.md"
)

var registered []harness.Spec

// Each of these registers a spec at its level.
var (
	core     = at(verdict.Core)
	standard = at(verdict.Standard)
	extended = at(verdict.Extended)
)

func at(level verdict.Level) func(id, source, rule string, body func(*T)) {
	return func(id, source, rule string, body func(*T)) {
		registered = append(registered, harness.Spec{Check: verdict.Check{ID: id, Level: level, Rule: rule, Source: source}, Body: body})
	}
}

// All returns every spec by level, and within a level in the order written.
func All() []harness.Spec {
	return slices.SortedStableFunc(slices.Values(registered), func(a, b harness.Spec) int {
		return cmp.Compare(slices.Index(verdict.Levels, a.Level), slices.Index(verdict.Levels, b.Level))
	})
}

// Package specs holds the rules as Ginkgo specs, in a folder for each subject. gemini/redirect.go is a short one to copy.
//
// A spec scripts a fresh fake, calls the target, and asserts both the result and what the fake recorded:
//
//	var _ = Describe("Gopher texts", Core, Section("core/gopher.md#texts"), func() {
//		It("CRLF becomes LF.", ID("gopher/text/line-ends"), func() {
//			hole := StartHole()
//			hole.Serve("/a", "one\r\n")
//			Expect(Client.Gopher(hole.URL("/0/a"))).To(Have(Fields{"kind": "text", "text": "one\n"}))
//			Expect(hole).To(HaveReceived("/a\r\n"))
//		})
//	})
//
// Each has a stable [ID] beside its rule, a source and one level. A container may carry the last two.
// The source of a core or standard spec is a [Section] of docs/specification, whose text must be enough to pass it.
// That of an extended spec is a [Source]: a protocol's own document, or a page of the manual.
// The entries of a table are the cases of its rule, unless they have IDs and state rules of their own.
//
// The vocabulary is in the packages harness, match and kit. A helper that one subject uses stays in its folder.
//
// A spec holds what another implementation could keep: what pins this one's insides is a test beside the code.
// A failure says what was expected, so a claim that no matcher states goes to ExpectThat, not to BeTrue.
//
// A spec passes alone and in any order. It checks codes and fields, never wording, and only those
// that its rule is about. One that expects an error also gets a different answer from the target,
// so that refusing everything does not pass it. Core and standard accept both answers wherever this
// project differs from cameronrye/gopher-mcp.
package specs

// Importing a subject declares its specs.
import (
	_ "github.com/gophermcp/gopher-mcp/conformance/specs/documents"
	_ "github.com/gophermcp/gopher-mcp/conformance/specs/feeds"
	_ "github.com/gophermcp/gopher-mcp/conformance/specs/fetching"
	_ "github.com/gophermcp/gopher-mcp/conformance/specs/gemini"
	_ "github.com/gophermcp/gopher-mcp/conformance/specs/gopher"
	_ "github.com/gophermcp/gopher-mcp/conformance/specs/library"
	_ "github.com/gophermcp/gopher-mcp/conformance/specs/network"
	_ "github.com/gophermcp/gopher-mcp/conformance/specs/ranking"
	_ "github.com/gophermcp/gopher-mcp/conformance/specs/reading"
	_ "github.com/gophermcp/gopher-mcp/conformance/specs/robots"
	_ "github.com/gophermcp/gopher-mcp/conformance/specs/safety"
	_ "github.com/gophermcp/gopher-mcp/conformance/specs/server"
	_ "github.com/gophermcp/gopher-mcp/conformance/specs/trust"
)

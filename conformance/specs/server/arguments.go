package server

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	. "github.com/gophermcp/gopher-mcp/conformance/internal/harness"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/match"
	. "github.com/gophermcp/gopher-mcp/conformance/specs/kit"
)

var _ = Describe("Arguments", Extended, Source(DocsFetching), func() {
	const url = "gopher://{address}/"

	DescribeTable("An argument that breaks a tool's schema gives INVALID_REQUEST and is named.",
		ID("arguments/named"),
		func(tool, culprit string, args Args) {
			hole := StartHole()
			result := Client.Call(tool, ArgsAimedAt(hole, args))
			Expect(result).To(FailWith("INVALID_REQUEST"))
			Expect(result).To(Have(Fields{"error.message": ContainSubstring(culprit)}))
			Expect(hole).To(BeUntouched())
		},
		Entry("missing url", "gopher_fetch", "url", Args{}),
		Entry("negative offset", "gopher_fetch", "offset", Args{"url": url, "offset": -1}),
		Entry("refresh", "gemini_fetch", "refresh", Args{"url": url, "refresh": "maybe"}),
		Entry("action", "gemini_trust_update", "action",
			Args{"action": "forget", "host": "h.invalid", "fingerprint": AnyFingerprint}),
		Entry("identity url", "gemini_client_cert_update", "url", Args{"action": "create"}),
		Entry("format", "smolnet_read", "format", Args{"url": url, "format": "markdown"}),
		Entry("max_chars", "smolnet_read", "max_chars", Args{"url": url, "max_chars": 0}),
		Entry("max_pages", "smolnet_search", "max_pages", Args{"url": url, "max_pages": 501}),
		Entry("max_depth", "smolnet_search", "max_depth", Args{"url": url, "max_depth": -1}),
		Entry("limit", "smolnet_feed", "limit", Args{"urls": []string{url}, "limit": 0}),
	)

	It("A null counts as absent, for an optional argument of any type.", ID("arguments/null"), func() {
		hole := Gopher.Start()
		hole.Reads(Client, "/a", Args{"refresh": nil, "offset": nil, "charset": nil})
		hole.ReadsPage(Client, "/a", Args{
			"format":    nil,
			"find":      nil,
			"section":   nil,
			"input":     nil,
			"max_chars": nil,
		})
		Expect(Client.Call("gopher_fetch", Args{"url": nil})).To(FailWith("INVALID_REQUEST"))
	})
})

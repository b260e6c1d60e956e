package server

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	. "github.com/gophermcp/gopher-mcp/conformance/internal/harness"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/match"
	"github.com/gophermcp/gopher-mcp/conformance/internal/mcpclient"
	. "github.com/gophermcp/gopher-mcp/conformance/specs/kit"
)

var _ = Describe("MCP versions", Extended, Source(MCPModern), func() {
	DescribeTable("Every protocol version from 2024-11-05 to 2026-07-28 can call a tool.",
		ID("mcp/eras/versions"),
		func(version string) {
			session := ConnectAs(mcpclient.Options{Version: version})
			Expect(session.Raw().Server.Version).To(Equal(version), "version agreed")
			Gopher.Start().Reads(session, "/a")
		},
		EntryDescription("%v"),
		Entry(nil, "2024-11-05"),
		Entry(nil, "2025-03-26"),
		Entry(nil, mcpclient.Legacy),
		Entry(nil, mcpclient.Modern),
	)

	It("In the 2026-07-28 era, discovery names the server, and a result is marked complete and may be an error.",
		ID("mcp/eras/modern-envelope"), func() {
			session := ConnectAs(mcpclient.Options{Version: mcpclient.Modern})
			hole := Gopher.Start()
			Expect(session.Raw().Server).To(Have(Fields{
				"supportedVersions": ContainElement(mcpclient.Modern),
				"serverInfo.name":   Words,
				"instructions":      Words,
			}))
			Expect(hole.Reads(session, "/a").Reply).To(Have(Fields{"resultType": "complete", "isError": false}))
			Expect(ReadURL(session, "nonsense").Reply).To(Have(Fields{"resultType": "complete", "isError": true}))
		})

	It("One HTTP URL serves both eras at once, and can ask a person in each.",
		ID("mcp/eras/one-url"), Source(DocsConfiguration), func() {
			url := listenStreamable().Origin + "/mcp"
			someone := &Person{Answer: Confirmed}
			legacy := Dial(url, mcpclient.Options{Version: mcpclient.Legacy, Elicit: someone.Ask})
			modern := Dial(url, mcpclient.Options{Version: mcpclient.Modern, Elicit: someone.Ask})
			PinsOf(modern, PinnedHost(legacy), AnyFingerprint)
			PinsOf(legacy, PinnedHost(modern), AnyFingerprint)
			someone.WasAsked(2)
		})
})

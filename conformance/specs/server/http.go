package server

import (
	"net/http"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	. "github.com/gophermcp/gopher-mcp/conformance/internal/harness"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/match"
	"github.com/gophermcp/gopher-mcp/conformance/internal/mcpclient"
	"github.com/gophermcp/gopher-mcp/conformance/internal/target"
	. "github.com/gophermcp/gopher-mcp/conformance/specs/kit"
)

func listenStreamable(args ...string) *target.Listener {
	return Listen(nil, append([]string{"--transport", "streamable-http"}, args...)...)
}

const initializeRequest = `{"jsonrpc":"2.0","id":1,"method":"initialize",` +
	`"params":{"protocolVersion":"2025-11-25","capabilities":{},"clientInfo":{"name":"probe","version":"1"}}}`

// statusOfHandshake posts an initialize request with one extra header.
func statusOfHandshake(listener *target.Listener, header, value string) int {
	return SendHTTP(http.MethodPost, listener.Origin+"/mcp", initializeRequest, http.Header{
		"Content-Type": {"application/json"},
		"Accept":       {"application/json, text/event-stream"},
		header:         {value},
	}).Status
}

var _ = Describe("HTTP transports", Section("standard/server.md#http"), func() {
	It("--transport streamable-http serves the tools at /mcp, and nothing at /.",
		ID("http/streamable"), Standard, func() {
			listener := listenStreamable()
			Gopher.Start().Reads(Dial(listener.Origin+"/mcp", mcpclient.Options{}), "/a")
			Expect(SendHTTP(http.MethodGet, listener.Origin+"/", "", nil).Status).
				To(Equal(http.StatusNotFound), "status of /")
		})

	It("--transport sse opens an event stream at /sse that names the endpoint for messages.",
		ID("http/sse"), Standard, func() {
			reply := SendHTTP(http.MethodGet, Listen(nil, "--transport", "sse").Origin+"/sse", "", http.Header{
				"Accept": {"text/event-stream"},
			})
			Expect(reply).To(Have(Fields{"Status": http.StatusOK, "Body": MatchRegexp(`event: ?endpoint\s+data: ?/`)}))
		})

	DescribeTable("Both HTTP transports answer /health with the status and the version.",
		ID("http/health"), Standard,
		func(transport string) {
			reply := SendHTTP(http.MethodGet, Listen(nil, "--transport", transport).Origin+"/health", "", nil)
			Expect(reply.Status).To(Equal(http.StatusOK), "status")
			Expect(Exactly(reply.Body)).To(Have(Fields{"status": "ok", "version": Client.Raw().Server.Info.Version}))
		},
		EntryDescription("%v"),
		Entry(nil, "streamable-http"),
		Entry(nil, "sse"),
	)

	It("On loopback, a request for another host name is refused with 421.",
		ID("http/host"), Standard, Section("standard/server.md#host-and-origin"), func() {
			listener := listenStreamable()
			port := listener.Origin[strings.LastIndex(listener.Origin, ":"):]
			Expect(statusOfHandshake(listener, "Host", "localhost"+port)).
				To(Equal(http.StatusOK), "status for localhost")
			Expect(statusOfHandshake(listener, "Host", "rebound.invalid"+port)).
				To(Equal(http.StatusMisdirectedRequest), "status for another name")
		})

	It("A request from a page on another site is refused with 403.",
		ID("http/origin"), Standard, Section("standard/server.md#host-and-origin"), func() {
			listener := listenStreamable()
			Expect(statusOfHandshake(listener, "Origin", listener.Origin)).
				To(Equal(http.StatusOK), "status for its own origin")
			Expect(statusOfHandshake(listener, "Origin", "https://elsewhere.invalid")).
				To(Equal(http.StatusForbidden), "status for another origin")
		})

	DescribeTable("--allowed-host admits a name on any port, or on the one port given.",
		ID("http/allowed-host"), Standard, Section("standard/server.md#host-and-origin"),
		func(host string, status int) {
			listener := listenStreamable("--allowed-host", "any.invalid", "--allowed-host", "one.invalid:8443")
			Expect(statusOfHandshake(listener, "Host", host)).To(Equal(status), "status for "+host)
		},
		Entry("any port", "any.invalid:1234", http.StatusOK),
		Entry("its port", "one.invalid:8443", http.StatusOK),
		Entry("another port", "one.invalid:1234", http.StatusMisdirectedRequest),
		Entry("another name", "other.invalid:8443", http.StatusMisdirectedRequest),
	)

	DescribeTable("An origin that is opaque, or only starts like a local one, is refused.",
		ID("http/origin/lookalikes"), Extended, Source(DocsSecurity),
		func(origin string) {
			listener := listenStreamable()
			Expect(statusOfHandshake(listener, "Origin", origin)).To(Equal(http.StatusForbidden), "status for "+origin)
		},
		Entry("opaque", "null"),
		Entry("name", "http://localhost.elsewhere.invalid"),
		Entry("address", "http://127.0.0.1.elsewhere.invalid"),
	)
})

var _ = Describe("HTTP in MCP 2026-07-28", Extended, Source(MCPModern+", Transports"), func() {
	DescribeTable("A request whose version header is not the version in its _meta is refused with -32020.",
		ID("http/version-mismatch"),
		func(header ...string) {
			const request = `{"jsonrpc":"2.0","id":7,"method":"tools/list","params":{"_meta":{` +
				`"io.modelcontextprotocol/protocolVersion":"2026-07-28","io.modelcontextprotocol/clientCapabilities":{}}}}`
			reply := SendHTTP(http.MethodPost, listenStreamable().Origin+"/mcp", request, http.Header{
				"Content-Type":         {"application/json"},
				"Accept":               {"application/json, text/event-stream"},
				"Mcp-Method":           {"tools/list"},
				"Mcp-Protocol-Version": header,
			})
			Expect(reply.Status).To(Equal(http.StatusBadRequest), "status")
			Expect(Exactly(reply.Body)).To(Have(Fields{"id": 7, "error.code": -32020}))
		},
		Entry("missing"),
		Entry("older", "2025-11-25"),
		Entry("unknown", "2020-01-01"),
		Entry("later", "2099-01-01"),
	)

	It("An event stream asks a reverse proxy not to buffer it.", ID("http/unbuffered"), func() {
		reply := SendHTTP(http.MethodPost, listenStreamable().Origin+"/mcp", initializeRequest, http.Header{
			"Content-Type": {"application/json"},
			"Accept":       {"application/json, text/event-stream"},
		})
		Expect(reply.Header.Get("X-Accel-Buffering")).To(Equal("no"), "X-Accel-Buffering")
	})
})

package specs

import (
	"net/http"
	"strings"

	"github.com/gophermcp/gopher-mcp/conformance/internal/mcpclient"
	"github.com/gophermcp/gopher-mcp/conformance/internal/target"
)

func listenStreamable(t *T, args ...string) *target.Listener {
	return t.Listen(nil, append([]string{"--transport", "streamable-http"}, args...)...)
}

const initializeRequest = `{"jsonrpc":"2.0","id":1,"method":"initialize","params":{"protocolVersion":"2025-11-25","capabilities":{},"clientInfo":{"name":"probe","version":"1"}}}`

// statusOfHandshake posts an initialize request with one extra header.
func statusOfHandshake(t *T, listener *target.Listener, header, value string) int {
	return t.HTTP(http.MethodPost, listener.Origin+"/mcp", initializeRequest, http.Header{
		"Content-Type": {"application/json"}, "Accept": {"application/json, text/event-stream"}, header: {value},
	}).Status
}

func init() {
	standard("http/streamable", pythonServer, "--transport streamable-http serves the tools at /mcp, and nothing at /.", func(t *T) {
		listener := listenStreamable(t)
		gopher.start(t).reads(t.Dial(listener.Origin+"/mcp", mcpclient.Options{}), "/a")
		observed(t, "status of /", t.HTTP(http.MethodGet, listener.Origin+"/", "", nil).Status, http.StatusNotFound)
	})

	standard("http/sse", pythonServer, "--transport sse opens an event stream at /sse that names the endpoint for messages.", func(t *T) {
		reply := t.HTTP(http.MethodGet, t.Listen(nil, "--transport", "sse").Origin+"/sse", "", http.Header{"Accept": {"text/event-stream"}})
		t.Value(reply).Has(Fields{"Status": http.StatusOK, "Body": matching(`event: ?endpoint\s+data: ?/`)})
	})

	standard("http/health", pythonServer, "Both HTTP transports answer /health with the status and the version.", func(t *T) {
		for _, transport := range []string{"streamable-http", "sse"} {
			reply := t.HTTP(http.MethodGet, t.Listen(nil, "--transport", transport).Origin+"/health", "", nil)
			observed(t, "status", reply.Status, http.StatusOK)
			t.Value(exactly(reply.Body)).Has(Fields{"status": "ok", "version": t.Client().Server.Info.Version})
		}
	})

	standard("http/host", mcpSpec+", Streamable HTTP", "On loopback, a request for another host name is refused with 421.", func(t *T) {
		listener := listenStreamable(t)
		port := listener.Origin[strings.LastIndex(listener.Origin, ":"):]
		observed(t, "status for localhost", statusOfHandshake(t, listener, "Host", "localhost"+port), http.StatusOK)
		observed(t, "status for another name", statusOfHandshake(t, listener, "Host", "rebound.invalid"+port), http.StatusMisdirectedRequest)
	})

	standard("http/origin", mcpSpec+", Streamable HTTP", "A request from a page on another site is refused with 403.", func(t *T) {
		listener := listenStreamable(t)
		observed(t, "status for its own origin", statusOfHandshake(t, listener, "Origin", listener.Origin), http.StatusOK)
		observed(t, "status for another origin", statusOfHandshake(t, listener, "Origin", "https://elsewhere.invalid"), http.StatusForbidden)
	})

	standard("http/allowed-host", pythonServer, "--allowed-host admits a name on any port, or on the one port given.", func(t *T) {
		listener := listenStreamable(t, "--allowed-host", "any.invalid", "--allowed-host", "one.invalid:8443")
		for _, request := range []struct {
			host   string
			status int
		}{
			{"any.invalid:1234", http.StatusOK}, {"one.invalid:8443", http.StatusOK},
			{"one.invalid:1234", http.StatusMisdirectedRequest}, {"other.invalid:8443", http.StatusMisdirectedRequest},
		} {
			observed(t, "status for "+request.host, statusOfHandshake(t, listener, "Host", request.host), request.status)
		}
	})

	extended("http/origin/lookalikes", docsSecurity, "An origin that is opaque, or only starts like a local one, is refused.", func(t *T) {
		listener := listenStreamable(t)
		for _, origin := range []string{"null", "http://localhost.elsewhere.invalid", "http://127.0.0.1.elsewhere.invalid"} {
			observed(t, "status for "+origin, statusOfHandshake(t, listener, "Origin", origin), http.StatusForbidden)
		}
	})
}

package specs

import (
	"fmt"
	"net/http"

	"github.com/gophermcp/gopher-mcp/conformance/internal/mcpclient"
	"github.com/gophermcp/gopher-mcp/conformance/internal/target"
)

func init() {
	withToken := func(t *T, transport string) *target.Listener {
		return t.Listen(Settings{"GOPHER_MCP_AUTH_TOKEN": secret}, "--transport", transport)
	}

	extended("http/token/checked", docsSecurity, "With GOPHER_MCP_AUTH_TOKEN, a request without that bearer token is refused with 401.", func(t *T) {
		listener := withToken(t, "streamable-http")
		for _, credentials := range []string{"", "Bearer", "Bearer wrong", "Bearer " + secret[1:], "Bearer " + secret + "x", "Basic " + secret} {
			observed(t, "status for "+credentials, statusOfHandshake(t, listener, "Authorization", credentials), http.StatusUnauthorized)
		}
		for _, version := range []string{mcpclient.Legacy, mcpclient.Modern} {
			gopher.start(t).reads(t.Dial(listener.Origin+"/mcp", mcpclient.Options{Version: version, Token: secret}), "/a")
		}
	})

	extended("http/token/health", docsSecurity, "/health needs no token.", func(t *T) {
		observed(t, "status", t.HTTP(http.MethodGet, withToken(t, "streamable-http").Origin+"/health", "", nil).Status, http.StatusOK)
	})

	extended("http/sse/guarded", docsSecurity, "The SSE transport checks the token, the Host and the Origin too.", func(t *T) {
		url, bearer := withToken(t, "sse").Origin+"/sse", []string{"Bearer " + secret}
		for _, request := range []struct {
			header http.Header
			status int
		}{
			{http.Header{"Authorization": bearer}, http.StatusOK},
			{http.Header{}, http.StatusUnauthorized},
			{http.Header{"Authorization": bearer, "Host": {"rebound.invalid"}}, http.StatusMisdirectedRequest},
			{http.Header{"Authorization": bearer, "Origin": {"https://elsewhere.invalid"}}, http.StatusForbidden},
		} {
			observed(t, fmt.Sprint("status for ", request.header), t.HTTP(http.MethodGet, url, "", request.header).Status, request.status)
		}
	})

	extended("http/token/required", docsSecurity, "Without a token, listening beyond loopback stops start-up with status 2.", func(t *T) {
		// The port is taken, so that a target without this rule exposes nothing.
		taken := fmt.Sprint(t.Hole().Port)
		for _, transport := range []string{"streamable-http", "sse"} {
			t.Value(t.Exec(nil, "--transport", transport, "--host", "0.0.0.0", "--port", taken)).Has(Fields{"Code": 2, "Stderr": containing("GOPHER_MCP_AUTH_TOKEN")})
		}
	})

	extended("mcp/policy/no-token", docsSecurity, "The policy resource does not show the token.", func(t *T) {
		session := t.With(Settings{"GOPHER_MCP_AUTH_TOKEN": secret})
		session.Request("resources/read", mcpclient.Params{URI: policyURI}).Has(Fields{"contents.0.text": lacking(secret)})
	})
}

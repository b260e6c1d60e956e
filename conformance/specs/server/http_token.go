package server

import (
	"fmt"
	"net/http"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	. "github.com/gophermcp/gopher-mcp/conformance/internal/harness"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/match"
	"github.com/gophermcp/gopher-mcp/conformance/internal/mcpclient"
	"github.com/gophermcp/gopher-mcp/conformance/internal/target"
	. "github.com/gophermcp/gopher-mcp/conformance/specs/kit"
)

var _ = Describe("The HTTP token", Extended, Source(DocsSecurity), func() {
	withToken := func(transport string) *target.Listener {
		return Listen(Settings{"GOPHER_MCP_AUTH_TOKEN": Secret}, "--transport", transport)
	}

	bearer := []string{"Bearer " + Secret}

	DescribeTable("With GOPHER_MCP_AUTH_TOKEN, a request without that bearer token is refused with 401.",
		ID("http/token/checked"),
		func(credentials string) {
			listener := withToken("streamable-http")
			Expect(statusOfHandshake(listener, "Authorization", credentials)).
				To(Equal(http.StatusUnauthorized), "status for "+credentials)
			for _, version := range []string{mcpclient.Legacy, mcpclient.Modern} {
				Gopher.Start().Reads(Dial(listener.Origin+"/mcp", mcpclient.Options{
					Version: version,
					Token:   Secret,
				}), "/a")
			}
		},
		Entry("none", ""),
		Entry("empty", "Bearer"),
		Entry("wrong", "Bearer wrong"),
		Entry("shorter", "Bearer "+Secret[1:]),
		Entry("longer", "Bearer "+Secret+"x"),
		Entry("basic", "Basic "+Secret),
	)

	It("/health needs no token.", ID("http/token/health"), func() {
		Expect(SendHTTP(http.MethodGet, withToken("streamable-http").Origin+"/health", "", nil).Status).
			To(Equal(http.StatusOK), "status")
	})

	DescribeTable("The SSE transport checks the token, the Host and the Origin too.",
		ID("http/sse/guarded"),
		func(header http.Header, status int) {
			url := withToken("sse").Origin + "/sse"
			Expect(SendHTTP(http.MethodGet, url, "", header).Status).
				To(Equal(status), fmt.Sprint("status for ", header))
		},
		Entry("admitted", http.Header{"Authorization": bearer}, http.StatusOK),
		Entry("no token", http.Header{}, http.StatusUnauthorized),
		Entry("another host", http.Header{"Authorization": bearer, "Host": {"rebound.invalid"}},
			http.StatusMisdirectedRequest),
		Entry("another origin", http.Header{"Authorization": bearer, "Origin": {"https://elsewhere.invalid"}},
			http.StatusForbidden),
	)

	DescribeTable("Without a token, listening beyond loopback stops start-up with status 2.",
		ID("http/token/required"),
		func(transport string) {
			// The port is taken, so that a target without this rule exposes nothing.
			taken := fmt.Sprint(StartHole().Port)
			exit := RunTarget(nil, "--transport", transport, "--host", "0.0.0.0", "--port", taken)
			Expect(exit).To(Have(Fields{"Code": 2, "Stderr": ContainSubstring("GOPHER_MCP_AUTH_TOKEN")}))
		},
		EntryDescription("%v"),
		Entry(nil, "streamable-http"),
		Entry(nil, "sse"),
	)

	It("The policy resource does not show the token.", ID("mcp/policy/no-token"), func() {
		session := WithSettings(Settings{"GOPHER_MCP_AUTH_TOKEN": Secret})
		reply := session.Request("resources/read", mcpclient.Params{URI: policyURI})
		Expect(reply).To(Have(Fields{"contents.0.text": Not(ContainSubstring(Secret))}))
	})
})

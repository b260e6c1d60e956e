package robustness

import (
	"strings"
	"testing"

	. "github.com/onsi/gomega"

	"github.com/gophermcp/gopher-mcp/conformance/fake"
	"github.com/gophermcp/gopher-mcp/conformance/internal/mcpclient"
	"github.com/gophermcp/gopher-mcp/conformance/internal/target"
	"github.com/gophermcp/gopher-mcp/conformance/lab/internal/call"
)

// secret needs no escaping, so it looks the same wherever it leaks.
const secret = "correct-horse-battery"

// callsWith lists each way in which r can be given input for url.
func (r route) callsWith(url, input string) []mcpclient.Params {
	calls := []mcpclient.Params{r.with(url + "?" + input)}
	if r.tool == "gemini_fetch" || r.tool == "smolnet_read" {
		calls = append(calls,
			toolCall(r.tool, call.Arguments{URL: url, Input: input}),
			toolCall(r.tool, call.Arguments{URL: url, Input: input, Offset: 1}),
			toolCall(r.tool, call.Arguments{URL: url, Input: input, Offset: -1}))
	}
	return calls
}

func TestASecretIsInNoResultAndNoLog(t *testing.T) {
	routes := routesWhere(func(r route) bool { return r.protocol == fake.Gemini || r.protocol == fake.Spartan })
	forAll(t, routes, func(t *testing.T, r route) {
		g, home, site := NewWithT(t), newHome(t), r.site(t, promptly)
		s := start(t, home, target.Both("TIMEOUT_SECONDS", "0.5"), target.Settings{
			"GOPHER_MCP_LOG_LEVEL": "DEBUG", "GOPHER_MCP_LOG_FILE_PATH": home.Path("log"), "GOPHER_MCP_AUTH_TOKEN": secret,
		})
		keepsSecret := func(path, input string) {
			for _, params := range r.callsWith(site.URL(path), input) {
				g.Expect(s.call(params).text).NotTo(ContainSubstring(secret), "%+v", params.Arguments)
			}
		}
		site.Serve("/fragment", r.protocol.Redirect("#top"))
		site.Serve("/unparseable", r.protocol.Redirect("//["))
		site.Serve("/links", r.header()+"=> #top 2024-01-02 Post\n")
		site.Serve("/junk", "junk")
		site.On("/reset", fake.Reset())
		site.On("/silent", fake.HoldOpen())
		for _, path := range []string{"/fragment", "/unparseable", "/links", "/junk", "/reset", "/silent"} {
			keepsSecret(path, secret)
		}
		keepsSecret("/too-long", strings.Repeat(secret, 5000))
		site.Present(fake.NewCertificate(fake.Template{}))
		keepsSecret("/changed", secret)

		s.Close()
		for _, log := range []string{s.Process.Stderr(), read(t, home.Path("log"))} {
			g.Expect(log).To(And(ContainSubstring(`"level":"debug"`), Not(ContainSubstring(secret))))
		}
	})
}

func TestAMalformedLineIsNeitherEchoedNorLogged(t *testing.T) {
	g := NewWithT(t)
	cmd := command(t, newHome(t), target.Settings{"GOPHER_MCP_LOG_LEVEL": "DEBUG"})
	cmd.Stdin = strings.NewReader(handshake +
		`{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"gemini_fetch","arguments":{"input":"` + secret + `"` + "\n" +
		`{"jsonrpc":"2.0","id":2,"method":"tools/call","params":{"name":7,"arguments":{"input":"` + secret + `"}}}` + "\n")
	output, err := cmd.CombinedOutput()
	g.Expect(err).NotTo(HaveOccurred())
	g.Expect(string(output)).To(And(ContainSubstring("-32700"), ContainSubstring("-32602"), Not(ContainSubstring(secret))))
}

//go:build interop && linux

package interop

import (
	"bytes"
	"encoding/json"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	. "github.com/onsi/gomega"

	"github.com/gophermcp/gopher-mcp/conformance/internal/mcpclient"
	"github.com/gophermcp/gopher-mcp/conformance/internal/shape"
	"github.com/gophermcp/gopher-mcp/conformance/internal/target"
	"github.com/gophermcp/gopher-mcp/conformance/lab/internal/call"
)

type sdkCall struct {
	Name      string         `json:"name"`
	Arguments call.Arguments `json:"arguments"`
	// kind is that of the result, or empty for a batch. holds is a part of the result's JSON.
	kind, holds string
}

// sdkReport is what sdk_client.mjs prints.
type sdkReport struct {
	Tools                                 []mcpclient.Tool
	Results                               []mcpclient.ToolResult
	Questions, Resources, Prompts, Errors []string
}

func TestTypeScriptSDK(t *testing.T) {
	certificate := newCertificate()
	startPygopherd(t, certificate)
	calls := callsOfEveryTool(certificate.Fingerprint())

	t.Run("stdio", func(t *testing.T) { checkSDK(t, calls, "stdio", *serverPath) })
	t.Run("streamable-http", func(t *testing.T) { checkSDK(t, calls, "streamable-http", listen(t, "streamable-http")+"/mcp") })
	t.Run("sse", func(t *testing.T) { checkSDK(t, calls, "sse", listen(t, "sse")+"/sse") })
}

func callsOfEveryTool(pin string) []sdkCall {
	gopher, gemini := pygopherdGopher.origin, pygopherdGemini.origin
	return []sdkCall{
		{"gopher_fetch", call.Arguments{URL: gopher}, "menu", "The seed library"},
		{"gopher_fetch", call.Arguments{URL: gopher + "/0/almanac.txt"}, "text", `"truncated":true`},
		{"gopher_fetch", call.Arguments{URL: gopher + "/I/picture.png"}, "binary", "image/png"},
		{"gopher_fetch", call.Arguments{URL: gopher + "/0/absent.txt"}, "error", "SERVER_ERROR"},
		{"gopher_batch_fetch", call.Arguments{URLs: []string{gopher + "/0/absent.txt", gopher + "/0/about.txt"}}, "", "runner beans"},

		{"gemini_fetch", call.Arguments{URL: gemini + "/"}, "gemtext", "The seed library"},
		{"gemini_fetch", call.Arguments{URL: gemini + "/latin1.txt"}, "success", "café"},
		{"gemini_fetch", call.Arguments{URL: gemini + "/picture.png"}, "binary", `"subtype":"png"`},
		{"gemini_fetch", call.Arguments{URL: gemini + "/GEMINI-QUERY/about.txt"}, "input", "Enter input"},
		{"gemini_fetch", call.Arguments{URL: gemini + "/GEMINI-QUERY/about.txt", Input: "pea"}, "redirect", gemini + "/about.txt"},
		{"gemini_fetch", call.Arguments{}, "error", "INVALID_REQUEST"},
		{"gemini_batch_fetch", call.Arguments{URLs: []string{gemini + "/absent.txt", gemini + "/about.txt"}}, "", "runner beans"},

		{"smolnet_read", call.Arguments{URL: gemini + "/about.txt"}, "page", "runner beans"},
		{"smolnet_read", call.Arguments{URL: gopher + "/0/almanac.txt", Find: "broccoli"}, "page", `"total_matches":1`},
		{"smolnet_read", call.Arguments{URL: gemini + "/picture.png"}, "image", `"width":24`},
		{"smolnet_read", call.Arguments{URL: gopher + "/7/cgi-bin/lookup"}, "input", "/cgi-bin/lookup"},
		{"smolnet_read", call.Arguments{URL: gemini + "/private/diary.txt"}, "error", "BLOCKED_BY_ROBOTS"},
		{"smolnet_search", call.Arguments{URL: gopher, Query: "spinach"}, "search", "Spinach bolts"},
		{"smolnet_search", call.Arguments{URL: gemini + "/"}, "map", gemini + "/phlog/frost.txt"},
		{"smolnet_library_update", call.Arguments{Action: "save", URL: gemini + "/"}, "library_update", `"saved":true`},
		{"smolnet_library_list", call.Arguments{}, "library", gemini + "/"},
		{"smolnet_feed", call.Arguments{URLs: []string{gopher + "/1/phlog", gemini + "/absent"}}, "feed", "Late frost"},

		{"gemini_trust_list", call.Arguments{}, "trust_list", pin},
		{"gemini_trust_update", call.Arguments{Action: "remove", Host: "127.0.0.1", Port: pygopherdPort, Fingerprint: pin}, "trust_update", `"changed":true`},
		{"gemini_client_cert_update", call.Arguments{Action: "create", URL: gemini + "/phlog/"}, "client_cert_update", `"changed":true`},
		{"gemini_client_cert_list", call.Arguments{}, "client_cert_list", gemini + "/phlog/"},
	}
}

func checkSDK(t *testing.T, calls []sdkCall, transport, where string) {
	g := NewWithT(t)
	report := runSDK(t, calls, transport, where)
	g.Expect(report.Errors).To(BeEmpty())

	published, err := shape.Published()
	g.Expect(err).NotTo(HaveOccurred())
	g.Expect(report.Tools).To(HaveLen(len(published)))
	for _, tool := range report.Tools {
		g.Expect(tool.OutputSchema).NotTo(BeEmpty(), "the client cannot validate %s", tool.Name)
		g.Expect(calls).To(ContainElement(HaveField("Name", tool.Name)), "every tool must be called")
	}

	g.Expect(report.Results).To(HaveLen(len(calls)))
	for i, made := range calls {
		result := report.Results[i]
		var union struct{ Kind string }
		g.Expect(json.Unmarshal(result.Structured, &union)).To(Succeed())
		g.Expect(string(result.Structured)).To(ContainSubstring(made.holds), "%+v", made)
		g.Expect(union.Kind).To(Equal(made.kind), "%+v", made)
		g.Expect(result.IsError).To(Equal(made.kind == "error"), "%+v", made)
	}
	g.Expect(report.Results).To(ContainElement(HaveField("Content", ContainElement(HaveField("Data", picture)))))
	g.Expect(report.Questions).To(ContainElement(ContainSubstring("127.0.0.1")), "removing a pin is confirmed by a person")
	g.Expect(report.Resources).To(HaveEach(Not(BeEmpty())))
	withURL := ContainSubstring("gemini://example.org/")
	g.Expect(report.Prompts).To(ConsistOf(withURL, withURL, ContainSubstring("smolnet_feed without urls")))
}

func runSDK(t *testing.T, calls []sdkCall, transport, where string) (report sdkReport) {
	g := NewWithT(t)
	input, err := json.Marshal(calls)
	g.Expect(err).NotTo(HaveOccurred())

	var stderr strings.Builder
	node := exec.CommandContext(t.Context(), "node", filepath.Join(*cachePath, "npm/sdk_client.mjs"), transport, where)
	// On stdio the client starts the server, and passes its own environment on.
	node.Env = server().Cmd(target.Home(t.TempDir()), settings).Env
	node.Stdin, node.Stderr = bytes.NewReader(input), &stderr
	output, err := node.Output()
	g.Expect(err).NotTo(HaveOccurred(), stderr.String)
	g.Expect(json.Unmarshal(output, &report)).To(Succeed())
	return report
}

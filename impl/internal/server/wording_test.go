package server

import (
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	. "github.com/onsi/gomega"

	"github.com/gophermcp/gopher-mcp/conformance/fake"
	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/generated/settings"
	"github.com/gophermcp/gopher-mcp/impl/internal/assert"
)

func TestACommandForTheUserHasTheURLThatWasGiven(t *testing.T) {
	const binary = "20 application/octet-stream\r\n\x00\x01"
	capsule := start(t, fake.Gemini)
	capsule.Serve("/file", binary)
	capsule.Serve("/file?secret", binary)
	capsule.Serve("/huge", binary+strings.Repeat("\x00", 4000))
	capsule.Serve("/old", "31 /file\r\n")
	session := overStdio(t, newServer(func(s *settings.Settings) { s.Gemini.MaxResponseSize = 2000 }))
	file, huge, old := capsule.URL("/file"), capsule.URL("/huge"), capsule.URL("/old")

	for _, c := range []struct {
		tool      string
		arguments any
		want      string
	}{
		{"smolnet_read", readOf(old), old},
		{"smolnet_read", readOf(huge), huge},
		{"smolnet_read", readOf(file + "?secret"), "URL"},
		{"gemini_fetch", model.GeminiFetchArguments{URL: file}, file},
		{"gemini_fetch", model.GeminiFetchArguments{URL: huge}, huge},
		{"gemini_fetch", model.GeminiFetchArguments{URL: file, Input: new("secret")}, "URL"},
		{"gemini_batch_fetch", model.BatchArguments{URLs: []string{huge, file}}, huge},
	} {
		result := assert.Must(session.CallTool(t.Context(), &mcp.CallToolParams{Name: c.tool, Arguments: c.arguments}))
		said := result.Content[0].(*mcp.TextContent).Text
		NewWithT(t).Expect(said).To(ContainSubstring("gopher-mcp get "+c.want+" -o FILE"), c.tool)
	}
}

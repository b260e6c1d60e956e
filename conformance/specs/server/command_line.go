package server

import (
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	. "github.com/gophermcp/gopher-mcp/conformance/internal/harness"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/match"
	. "github.com/gophermcp/gopher-mcp/conformance/specs/kit"
)

var _ = Describe("The command line", Standard, Section("standard/server.md#command-line"), func() {
	It("--version prints the name and the version that the handshake gives.", ID("cli/version"), func() {
		exit := RunTarget(nil, "--version")
		Expect(exit).To(Have(Fields{"Code": 0}))
		Expect(strings.TrimSpace(exit.Stdout)).To(Equal("gopher-mcp "+Client.Raw().Server.Info.Version), "output")
	})

	It("--help and --version work even when a setting is bad.", ID("cli/help"), func() {
		bad := Settings{"GOPHER_TIMEOUT_SECONDS": "soon"}
		Expect(RunTarget(bad, "--help")).To(Have(Fields{"Code": 0, "Stdout": ContainSubstring("--transport")}))
		Expect(RunTarget(bad, "--version")).To(Have(Fields{"Code": 0, "Stdout": Words}))
	})

	It("An unknown flag, such as the former --mount-path, is an error.", ID("cli/unknown-flag"), func() {
		Expect(RunTarget(nil, "--mount-path", "/x")).To(Have(Fields{
			"Code":   BeBetween(1, 255),
			"Stderr": ContainSubstring("--mount-path"),
		}))
	})

	It("The server ends with status 0 when its input does, having written nothing but MCP.",
		ID("cli/end-of-input"), func() {
			Expect(RunTarget(Settings{"GOPHER_MCP_LOG_LEVEL": "debug"})).To(Have(Fields{"Code": 0, "Stdout": ""}))
		})
})

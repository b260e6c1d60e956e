package specs

import "strings"

func init() {
	standard("cli/version", pythonServer, "--version prints the name and the version that the handshake gives.", func(t *T) {
		exit := t.Exec(nil, "--version")
		t.Value(exit).Has(Fields{"Code": 0})
		observed(t, "output", strings.TrimSpace(exit.Stdout), "gopher-mcp "+t.Client().Server.Info.Version)
	})

	standard("cli/help", pythonServer, "--help and --version work even when a setting is bad.", func(t *T) {
		bad := Settings{"GOPHER_TIMEOUT_SECONDS": "soon"}
		t.Value(t.Exec(bad, "--help")).Has(Fields{"Code": 0, "Stdout": containing("--transport")})
		t.Value(t.Exec(bad, "--version")).Has(Fields{"Code": 0, "Stdout": words})
	})

	standard("cli/unknown-flag", pythonServer, "An unknown flag, such as the former --mount-path, is an error.", func(t *T) {
		t.Value(t.Exec(nil, "--mount-path", "/x")).Has(Fields{"Code": between(1, 255), "Stderr": containing("--mount-path")})
	})

	standard("cli/end-of-input", mcpSpec+", Shutdown", "The server ends with status 0 when its input does, having written nothing but MCP.", func(t *T) {
		t.Value(t.Exec(Settings{"GOPHER_MCP_LOG_LEVEL": "debug"})).Has(Fields{"Code": 0, "Stdout": ""})
	})
}

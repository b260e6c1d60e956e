package server

import (
	"encoding/json"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	. "github.com/gophermcp/gopher-mcp/conformance/internal/harness"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/match"
	. "github.com/gophermcp/gopher-mcp/conformance/specs/kit"
)

// logsOf runs a session at the most talkative level and returns its standard error.
func logsOf(settings Settings, use func(*Session)) string {
	session := StartTarget(Settings{"GOPHER_MCP_LOG_LEVEL": "DEBUG"}, settings)
	use(session)
	session.Raw().Close()
	return session.Raw().Process.Stderr()
}

var _ = Describe("Logs", Standard, Section("standard/server.md#logs"), func() {
	fetching := func() func(*Session) {
		return func(session *Session) { Gopher.Start().Reads(session, "/a") }
	}

	It("By default each line on standard error is JSON with an event, a level and a timestamp.",
		ID("logs/json"), func() {
			logs := logsOf(nil, fetching())
			Expect(logs).To(Words, "logs")
			for line := range strings.Lines(logs) {
				ExpectThat(json.Valid([]byte(line)), "this line is JSON: %s", line)
				Expect(Exactly(line)).To(Have(Fields{"event": Present, "level": Words, "timestamp": Words}))
			}
		})

	It("GOPHER_MCP_LOG_FILE_PATH gets a copy of the log, after what it holds already.", ID("logs/file"), func() {
		WriteFile("log.txt", "earlier\n")
		logs := logsOf(Settings{"GOPHER_MCP_LOG_FILE_PATH": Home().Path("log.txt")}, fetching())
		Expect(logs).To(Words, "logs")
		Expect(ReadFile("log.txt")).To(MatchRegexp(`^earlier\n.`), "log file")
	})

	It("The answer to a prompt is never logged, whatever becomes of the request.",
		ID("logs/no-input"), func() {
			capsule := Gemini.Start()
			capsule.Serve("/broken", "junk")
			logs := logsOf(Settings{"GOPHER_MCP_LOG_LEVEL": "INFO"}, func(session *Session) {
				capsule.Reads(session, "/a", Args{"input": Secret})
				Expect(capsule.Fetch(session, "/broken", Args{"input": Secret})).To(FailWith("PROTOCOL_ERROR"))
				result := capsule.Fetch(session, "/a", Args{"input": strings.Repeat(Secret, 50)})
				Expect(result).To(FailWith("INVALID_REQUEST"))
			})
			Expect(logs).NotTo(ContainSubstring(Secret), "logs")
		})
})

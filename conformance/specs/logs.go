package specs

import (
	"encoding/json"
	"strings"
)

// logsOf runs a session at the most talkative level and returns its standard error.
func logsOf(t *T, settings Settings, use func(*Session)) string {
	session := t.Start(Settings{"GOPHER_MCP_LOG_LEVEL": "DEBUG"}, settings)
	use(session)
	session.Client().Close()
	return session.Client().Process.Stderr()
}

func init() {
	fetching := func(t *T) func(*Session) {
		return func(session *Session) { gopher.start(t).reads(session, "/a") }
	}

	standard("logs/json", docsConfiguration, "By default each line on standard error is JSON with an event, a level and a timestamp.", func(t *T) {
		logs := logsOf(t, nil, fetching(t))
		observed(t, "logs", logs, words)
		for line := range strings.Lines(logs) {
			observed(t, "is JSON: "+line, json.Valid([]byte(line)), true)
			t.Value(exactly(line)).Has(Fields{"event": present, "level": words, "timestamp": words})
		}
	})

	standard("logs/file", docsConfiguration, "GOPHER_MCP_LOG_FILE_PATH gets a copy of the log, after what it holds already.", func(t *T) {
		t.Write("log.txt", "earlier\n")
		logs := logsOf(t, Settings{"GOPHER_MCP_LOG_FILE_PATH": t.Home().Path("log.txt")}, fetching(t))
		observed(t, "logs", logs, words)
		observed(t, "log file", t.Read("log.txt"), matching(`^earlier\n.`))
	})

	standard("logs/no-input", docsSecurity, "The answer to a prompt is never logged, whatever becomes of the request.", func(t *T) {
		capsule := gemini.start(t)
		capsule.Serve("/broken", "junk")
		logs := logsOf(t, Settings{"GOPHER_MCP_LOG_LEVEL": "INFO"}, func(session *Session) {
			capsule.reads(session, "/a", Args{"input": secret})
			capsule.fetch(session, "/broken", Args{"input": secret}).Fails("PROTOCOL_ERROR")
			capsule.fetch(session, "/a", Args{"input": strings.Repeat(secret, 50)}).Fails("INVALID_REQUEST")
		})
		observed(t, "logs", logs, lacking(secret))
	})
}

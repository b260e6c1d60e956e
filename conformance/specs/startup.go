package specs

import (
	"encoding/json"
	"strings"
)

func init() {
	registerSettingsSyntax()
	registerCommandLine()
	registerLogs()
}

// refusesToStart asserts exit status 2, with every one of settings named on standard error.
func refusesToStart(t *T, settings Settings) {
	exit := t.Value(t.Exec(settings)).Has(Fields{"Code": 2, "Stdout": ""})
	for name := range settings {
		exit.Has(Fields{"Stderr": containing(name)})
	}
}

func registerSettingsSyntax() {
	for _, bad := range []struct {
		id, rule string
		settings Settings
	}{
		{"wrong-type", "A value of the wrong type stops start-up with status 2, naming its variable.", Settings{"GOPHER_TIMEOUT_SECONDS": "soon"}},
		{"all-reported", "Every value that is out of range is reported, not only the first.", Settings{"GEMINI_MAX_RESPONSE_SIZE": "1023", "GEMINI_TIMEOUT_SECONDS": "0"}},
		{"empty-allowlist", "An allowlist without entries is an error, not a licence for every host.", Settings{"GOPHER_ALLOWED_HOSTS": " , "}},
		{"port-range", "An allowed port must be a port.", Settings{"GEMINI_ALLOWED_PORTS": "1965,70000"}},
		{"log-level", "The log level must be one of the five.", Settings{"GOPHER_MCP_LOG_LEVEL": "chatty"}},
	} {
		standard("settings/"+bad.id, docsConfiguration, bad.rule, func(t *T) { refusesToStart(t, bad.settings) })
	}

	standard("settings/booleans", docsConfiguration, "A boolean may be yes or no, on or off, 1 or 0, in any case.", func(t *T) {
		session := t.With(Settings{"GOPHER_ALLOW_LOCAL_HOSTS": "Yes", "GOPHER_CACHE_ENABLED": "0", "GEMINI_ALLOW_LOCAL_HOSTS": "OFF"})
		hole := gopher.start(t)
		hole.reads(session, "/a")
		hole.reads(session, "/a")
		t.Asked(hole.Server, "/a", "/a")
		gemini.start(t).fetch(session, "/a").Fails("BLOCKED")
	})

	standard("settings/lists", docsConfiguration, "A list may be a JSON array, and an empty string is no list.", func(t *T) {
		session, hole := t.With(Settings{"GOPHER_ALLOWED_HOSTS": `["a.invalid", "127.0.0.1"]`, "GEMINI_ALLOWED_HOSTS": ""}), gopher.start(t)
		hole.reads(session, "/a")
		session.Gopher(hole.URLAt("localhost", "/")).Fails("INVALID_REQUEST")
		gemini.start(t).reads(session, "/a")
	})

	standard("settings/names", docsConfiguration, "Names may be in any case, and unknown ones are ignored.", func(t *T) {
		session, hole := t.With(Settings{"gopher_max_selector_length": "3", "GEMINI_API_KEY": "x", "GOPHER_UNHEARD_OF": "x"}), gopher.start(t)
		hole.reads(session, "/ab")
		hole.fetch(session, "/abc").Fails("INVALID_REQUEST")
	})
}

func registerCommandLine() {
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

// logsOf runs a session at the most talkative level and returns its standard error.
func logsOf(t *T, settings Settings, use func(*Session)) string {
	session := t.Start(Settings{"GOPHER_MCP_LOG_LEVEL": "DEBUG"}, settings)
	use(session)
	session.Client().Close()
	return session.Client().Process.Stderr()
}

func registerLogs() {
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

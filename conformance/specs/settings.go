package specs

// refusesToStart asserts exit status 2, with every one of settings named on standard error.
func refusesToStart(t *T, settings Settings) {
	exit := t.Value(t.Exec(settings)).Has(Fields{"Code": 2, "Stdout": ""})
	for name := range settings {
		exit.Has(Fields{"Stderr": containing(name)})
	}
}

func init() {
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

package server

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	. "github.com/gophermcp/gopher-mcp/conformance/internal/harness"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/match"
	. "github.com/gophermcp/gopher-mcp/conformance/specs/kit"
)

var _ = Describe("Settings", Standard, Section("standard/settings.md#bad-values"), func() {
	DescribeTable("A bad setting", ID("settings"),
		func(settings Settings) {
			RefusesToStart(settings)
		},
		Entry("A value of the wrong type stops start-up with status 2, naming its variable.",
			ID("wrong-type"), Settings{"GOPHER_TIMEOUT_SECONDS": "soon"}),
		Entry("Every value that is out of range is reported, not only the first.",
			ID("all-reported"), Settings{"GEMINI_MAX_RESPONSE_SIZE": "1023", "GEMINI_TIMEOUT_SECONDS": "0"}),
		Entry("An allowlist without entries is an error, not a licence for every host.",
			ID("empty-allowlist"), Settings{"GOPHER_ALLOWED_HOSTS": " , "}),
		Entry("An allowed port must be a port.", ID("port-range"), Settings{"GEMINI_ALLOWED_PORTS": "1965,70000"}),
		Entry("The log level must be one of the five.", ID("log-level"), Settings{"GOPHER_MCP_LOG_LEVEL": "chatty"}),
	)

	It("A boolean may be yes or no, on or off, 1 or 0, in any case.",
		ID("settings/booleans"), Section("standard/settings.md#syntax"), func() {
			session := WithSettings(Settings{
				"GOPHER_ALLOW_LOCAL_HOSTS": "Yes",
				"GOPHER_CACHE_ENABLED":     "0",
				"GEMINI_ALLOW_LOCAL_HOSTS": "OFF",
			})
			hole := Gopher.Start()
			hole.Reads(session, "/a")
			hole.Reads(session, "/a")
			Expect(hole).To(HaveBeenAskedFor("/a", "/a"))
			Expect(Gemini.Start().Fetch(session, "/a")).To(FailWith("BLOCKED"))
		})

	It("A list may be a JSON array, and an empty string is no list.",
		ID("settings/lists"), Section("standard/settings.md#syntax"), func() {
			session := WithSettings(Settings{
				"GOPHER_ALLOWED_HOSTS": `["a.invalid", "127.0.0.1"]`,
				"GEMINI_ALLOWED_HOSTS": "",
			})
			hole := Gopher.Start()
			hole.Reads(session, "/a")
			Expect(session.Gopher(hole.URLAt("localhost", "/"))).To(FailWith("INVALID_REQUEST"))
			Gemini.Start().Reads(session, "/a")
		})

	It("Names may be in any case, and unknown ones are ignored.",
		ID("settings/names"), Section("standard/settings.md#syntax"), func() {
			session := WithSettings(Settings{
				"gopher_max_selector_length": "3",
				"GEMINI_API_KEY":             "x",
				"GOPHER_UNHEARD_OF":          "x",
			})
			hole := Gopher.Start()
			hole.Reads(session, "/ab")
			Expect(hole.Fetch(session, "/abc")).To(FailWith("INVALID_REQUEST"))
		})
})

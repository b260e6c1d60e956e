package specs

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	. "github.com/gophermcp/gopher-mcp/conformance/internal/harness"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/match"
)

// refusesToStart asserts exit status 2, with every one of settings named on standard error.
func refusesToStart(settings Settings) {
	GinkgoHelper()
	exit := JSON(RunTarget(settings))
	Expect(exit).To(Have(Fields{"Code": 2, "Stdout": ""}))
	for name := range settings {
		Expect(exit).To(Have(Fields{"Stderr": ContainSubstring(name)}))
	}
}

var _ = Describe("Settings", standard, Section("standard/settings.md#bad-values"), func() {
	DescribeTable("A bad setting", ID("settings"),
		func(settings Settings) {
			refusesToStart(settings)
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
			hole := gopher.start()
			hole.reads(session, "/a")
			hole.reads(session, "/a")
			Expect(hole).To(HaveBeenAskedFor("/a", "/a"))
			Expect(gemini.start().fetch(session, "/a")).To(FailWith("BLOCKED"))
		})

	It("A list may be a JSON array, and an empty string is no list.",
		ID("settings/lists"), Section("standard/settings.md#syntax"), func() {
			session := WithSettings(Settings{
				"GOPHER_ALLOWED_HOSTS": `["a.invalid", "127.0.0.1"]`,
				"GEMINI_ALLOWED_HOSTS": "",
			})
			hole := gopher.start()
			hole.reads(session, "/a")
			Expect(session.Gopher(hole.URLAt("localhost", "/"))).To(FailWith("INVALID_REQUEST"))
			gemini.start().reads(session, "/a")
		})

	It("Names may be in any case, and unknown ones are ignored.",
		ID("settings/names"), Section("standard/settings.md#syntax"), func() {
			session := WithSettings(Settings{
				"gopher_max_selector_length": "3",
				"GEMINI_API_KEY":             "x",
				"GOPHER_UNHEARD_OF":          "x",
			})
			hole := gopher.start()
			hole.reads(session, "/ab")
			Expect(hole.fetch(session, "/abc")).To(FailWith("INVALID_REQUEST"))
		})
})

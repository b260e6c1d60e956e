package server

import (
	"os/exec"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	. "github.com/gophermcp/gopher-mcp/conformance/internal/harness"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/match"
	"github.com/gophermcp/gopher-mcp/conformance/internal/mcpclient"
	. "github.com/gophermcp/gopher-mcp/conformance/specs/kit"
)

// inProject prepares the target to start in a folder whose .env holds content.
func inProject(content string, args ...string) *exec.Cmd {
	WriteFile("project/.env", content)
	cmd := TargetCommand(nil, args...)
	cmd.Dir = Home().Path("project")
	return cmd
}

var _ = Describe("The .env file", Extended, Source(DocsConfiguration), func() {
	const shortSelectors = "# Ours\nGOPHER_MAX_SELECTOR_LENGTH=3\n"

	DescribeTable("A ./.env with one of our settings, in any spelling, "+
		"stops start-up with status 2 and names both flags.",
		ID("settings/env-file/stray"),
		func(content string) {
			Expect(RunCommand(inProject(content))).To(Have(Fields{
				"Code":   2,
				"Stdout": "",
				"Stderr": MatchRegexp(`(?s)--env-file.*--no-env-file|--no-env-file.*--env-file`),
			}))
		},
		Entry("plain", shortSelectors),
		Entry("exported in lower case", "export gemini_allowed_hosts=a.invalid\n"),
		Entry("after junk", "not a line of settings\n"+shortSelectors),
	)

	It("A ./.env with only other programs' names does not stop start-up.", ID("settings/env-file/foreign"), func() {
		session := Spawn(
			inProject("GEMINI_API_KEY=x\nGOPHER_MASCOT=blue\n# GOPHER_CACHE_ENABLED=0\nnot a line of settings\n"),
			mcpclient.Options{},
		)
		Gopher.Start().Reads(session, "/a")
	})

	It("With --no-env-file the file has no effect.", ID("settings/env-file/ignored"), func() {
		Gopher.Start().Reads(Spawn(inProject(shortSelectors, "--no-env-file"), mcpclient.Options{}), "/longer")
	})

	It("--env-file reads settings, and the environment wins over them.", ID("settings/env-file/read"), func() {
		session := Spawn(
			inProject(shortSelectors+"GOPHER_ALLOW_LOCAL_HOSTS=false\n", "--env-file", ".env"),
			mcpclient.Options{},
		)
		hole := Gopher.Start()
		hole.Reads(session, "/ab")
		Expect(hole.Fetch(session, "/longer")).To(FailWith("INVALID_REQUEST"))
	})

	It("An --env-file that cannot be read stops start-up with status 2.", ID("settings/env-file/missing"), func() {
		exit := RunTarget(nil, "--env-file", Home().Path("missing.env"))
		Expect(exit).To(Have(Fields{"Code": 2, "Stderr": ContainSubstring("missing.env")}))
	})
})

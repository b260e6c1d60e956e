package specs

import (
	"os/exec"

	"github.com/gophermcp/gopher-mcp/conformance/internal/mcpclient"
)

// inProject prepares the target to start in a folder whose .env holds content.
func inProject(t *T, content string, args ...string) *exec.Cmd {
	t.Write("project/.env", content)
	cmd := t.Cmd(nil, args...)
	cmd.Dir = t.Home().Path("project")
	return cmd
}

func init() {
	const shortSelectors = "# Ours\nGOPHER_MAX_SELECTOR_LENGTH=3\n"

	extended("settings/env-file/stray", docsConfiguration, "A ./.env with one of our settings, in any spelling, stops start-up with status 2 and names both flags.", func(t *T) {
		for _, content := range []string{shortSelectors, "export gemini_allowed_hosts=a.invalid\n", "not a line of settings\n" + shortSelectors} {
			t.Value(t.Run(inProject(t, content))).Has(Fields{"Code": 2, "Stdout": "", "Stderr": matching(`(?s)--env-file.*--no-env-file|--no-env-file.*--env-file`)})
		}
	})

	extended("settings/env-file/foreign", docsConfiguration, "A ./.env with only other programs' names does not stop start-up.", func(t *T) {
		session := t.Spawn(inProject(t, "GEMINI_API_KEY=x\nGOPHER_MASCOT=blue\n# GOPHER_CACHE_ENABLED=0\nnot a line of settings\n"), mcpclient.Options{})
		gopher.start(t).reads(session, "/a")
	})

	extended("settings/env-file/ignored", docsConfiguration, "With --no-env-file the file has no effect.", func(t *T) {
		gopher.start(t).reads(t.Spawn(inProject(t, shortSelectors, "--no-env-file"), mcpclient.Options{}), "/longer")
	})

	extended("settings/env-file/read", docsConfiguration, "--env-file reads settings, and the environment wins over them.", func(t *T) {
		session := t.Spawn(inProject(t, shortSelectors+"GOPHER_ALLOW_LOCAL_HOSTS=false\n", "--env-file", ".env"), mcpclient.Options{})
		hole := gopher.start(t)
		hole.reads(session, "/ab")
		hole.fetch(session, "/longer").Fails("INVALID_REQUEST")
	})

	extended("settings/env-file/missing", docsConfiguration, "An --env-file that cannot be read stops start-up with status 2.", func(t *T) {
		t.Value(t.Exec(nil, "--env-file", t.Home().Path("missing.env"))).Has(Fields{"Code": 2, "Stderr": containing("missing.env")})
	})
}

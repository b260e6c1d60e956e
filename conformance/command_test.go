package conformance_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	. "github.com/onsi/gomega"

	"github.com/gophermcp/gopher-mcp/conformance/internal/verdict"
)

func TestCommandLine(t *testing.T) {
	t.Parallel()
	for _, use := range []struct {
		args     string
		exitCode int
		says     string
	}{
		{"--version", 0, `^gopher-mcp-conformance \S+\n$`},
		{"--settings", 0, `(?m)^GOPHER_ALLOW_LOCAL_HOSTS=true$`},
		{"--list --run gemini/redirect/cross-*", 0, `^gemini/redirect/cross-host +core +cross_host .* \[.+\]\n$`},
		{"--list --run gemini/redirect/relative", 0, `^(gemini/redirect/relative/\w+ .*\n){3}$`},
		{"--list --level core --run identity/*", 2, `no spec at level core matches`},
		{"--level expert", 2, `--level must be one of`},
		{"", 2, `name one target`},
		{"--url http://127.0.0.1:0/mcp -- server", 2, `name one target`},
		{"--url http://127.0.0.1:0/mcp", 2, `Could not test: expected a session, but: MCP handshake`},
		{"-- no-such-program", 2, `Could not test: .*no-such-program`},
		{"--known-failing no-such-file -- server", 2, `Could not test: .*no-such-file`},
	} {
		cmd := exec.CommandContext(t.Context(), suite(t), strings.Fields(use.args)...)
		output, _ := cmd.CombinedOutput()
		g := NewWithT(t)
		g.Expect(string(output)).To(MatchRegexp(use.says), use.args)
		g.Expect(cmd.ProcessState.ExitCode()).To(Equal(use.exitCode), use.args)
	}
}

func TestAFailureShowsItsRuleAndBothSides(t *testing.T) {
	t.Parallel()
	junit := filepath.Join(t.TempDir(), "junit.xml")
	r := runSuite(t, slices.Concat(
		[]string{"--run", "gemini/redirect/permanent", "--junit", junit},
		mutated(t, "forgets-permanent"),
	)...)
	g := NewWithT(t)
	g.Expect(r.output).To(MatchRegexp(`(?s)FAIL gemini/redirect/permanent\s+Rule: +Status 31.*` +
		`Source: docs/specification/core/gemini.md#statuses.*` +
		`permanent\s+expected true\s+actual +false.*gemini_fetch \{"url".*returned, with isError false, \{.*` +
		`received "gemini://[^"]+/page\\r\\n" and sent "31 /new\\r\\n"; the (server|client) closed`)) // either may close first
	g.Expect(os.ReadFile(junit)).To(ContainSubstring(`<failure message="Status 31`))
}

func TestKnownFailures(t *testing.T) {
	t.Parallel()
	for list, exitCode := range map[string]int{
		"# Not yet.\ngemini/redirect/perm*\ngopher/menu/*\n": verdict.AsExpected,
		"gemini/redirect/*":                      verdict.Nonconforming,
		"gemini/redirect/permanent\ngemini/typo": verdict.Nonconforming,
	} {
		g := NewWithT(t)
		file := filepath.Join(t.TempDir(), "known")
		g.Expect(os.WriteFile(file, []byte(list), 0o600)).To(Succeed())
		flags := []string{"--run", "gemini/redirect/*", "--known-failing", file}
		r := runSuite(t, append(flags, mutated(t, "forgets-permanent")...)...)
		g.Expect(r.ExitCode).To(Equal(exitCode), r.output)
		g.Expect(r.ids(verdict.KnownFailure)).To(ConsistOf("gemini/redirect/permanent"))
	}
}

func TestAKnownFailingRuleMayHaveCasesThatPass(t *testing.T) {
	t.Parallel()
	const rule = "gemini/gemtext/language"
	g := NewWithT(t)
	file := filepath.Join(t.TempDir(), "known")
	g.Expect(os.WriteFile(file, []byte(rule), 0o600)).To(Succeed())
	flags := []string{"--run", rule, "--known-failing", file}
	r := runSuite(t, append(flags, mutated(t, "knows-no-language")...)...)
	r.mustConform(t)
	g.Expect(r.ids(verdict.KnownFailure)).To(ContainElement(rule))
	g.Expect(r.ids(verdict.Passed)).To(ContainElement(rule))
}

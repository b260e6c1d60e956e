//go:build interop && linux

package interop

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"

	. "github.com/onsi/gomega"

	"github.com/gophermcp/gopher-mcp/conformance/internal/mcpclient"
)

// The official scenarios that are not listed here call the suite's own fixture tools, prompts and
// resources, or test what the server does not advertise: logging, completion, subscriptions and tasks.
var (
	scenariosOfBothEras = []string{"tools-list", "resources-list", "prompts-list", "dns-rebinding-protection", "server-sse-multiple-streams"}
	legacyScenarios     = []string{"server-initialize", "server-session-lifecycle", "ping"}
	modernScenarios     = []string{"server-stateless", "caching", "http-header-validation", "sep-2164-resource-not-found", "input-required-result-unsupported-methods"}
)

// needFixtures lists, by scenario, the single checks that fail for want of a fixture tool.
var needFixtures = map[string][]string{
	"server-stateless": {
		"sep-2575-server-rejects-undeclared-capability",
		"sep-2575-missing-capability-http-400",
		"sep-2575-http-server-no-independent-requests-on-stream",
		"sep-2575-server-no-log-without-loglevel",
	},
}

type scenarioCheck struct {
	ID, Status, ErrorMessage string
}

func TestOfficialScenarios(t *testing.T) {
	url := listen(t, "streamable-http") + "/mcp"
	for version, own := range map[string][]string{mcpclient.Legacy: legacyScenarios, mcpclient.Modern: modernScenarios} {
		for _, scenario := range slices.Concat(scenariosOfBothEras, own) {
			t.Run(version+"/"+scenario, func(t *testing.T) {
				t.Parallel()
				g := NewWithT(t)
				checks := runScenario(t, url, version, scenario)
				g.Expect(checks).To(ContainElement(HaveField("Status", "SUCCESS")))

				var unmet []string
				for _, check := range checks {
					if check.Status == "FAILURE" || check.Status == "WARNING" {
						unmet = append(unmet, check.ID)
						g.Expect(check.ErrorMessage).To(HavePrefix("Not testable"), check.ID)
					}
				}
				g.Expect(unmet).To(ConsistOf(needFixtures[scenario]))
			})
		}
	}
}

func runScenario(t *testing.T, url, version, scenario string) (checks []scenarioCheck) {
	g := NewWithT(t)
	reports := t.TempDir()
	// Its exit status cannot tell a missing fixture from a fault; its report can.
	output, err := exec.CommandContext(t.Context(), "conformance", "server",
		"--url", url, "--spec-version", version, "--scenario", scenario, "--output-dir", reports).CombinedOutput()
	paths, _ := filepath.Glob(filepath.Join(reports, "*", "checks.json"))
	g.Expect(paths).To(HaveLen(1), "no report (%v):\n%s", err, output)

	report, err := os.ReadFile(paths[0])
	g.Expect(err).NotTo(HaveOccurred())
	g.Expect(json.Unmarshal(report, &checks)).To(Succeed())
	return checks
}

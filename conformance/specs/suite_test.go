package specs_test

import (
	"flag"
	"runtime/debug"
	"strings"
	"testing"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/gophermcp/gopher-mcp/conformance/internal/harness"
	"github.com/gophermcp/gopher-mcp/conformance/internal/target"
	"github.com/gophermcp/gopher-mcp/conformance/internal/testbuild"
)

var command = flag.String("target", "", "the command that serves MCP on stdio; by default, this module's server")

var programs testbuild.Builder

func TestMain(m *testing.M) {
	debug.SetGCPercent(400) // as the standalone program does
	programs.Run(m, "../..")
}

func TestSpecs(t *testing.T) {
	harness.Prepare()
	SynchronizedBeforeSuite(func() []byte {
		if *command != "" {
			return nil
		}
		return []byte(programs.Path(GinkgoTB(), testbuild.Server))
	}, func(ctx SpecContext, built []byte) {
		words := strings.Fields(*command)
		if len(words) == 0 {
			words = []string{string(built)}
		}
		harness.MeetTarget(ctx, harness.Config{Target: target.Target{Command: words}, Timeout: harness.DefaultTimeout})
	})
	// The standalone program reports these as checks of their own.
	AfterEach(func() {
		Expect(harness.ShapeFaults()).To(BeEmpty(), "faults of shape")
	})
	ReportAfterSuite("every tool and kind has a spec", expectEveryKind)
	RunSpecs(t, "gopher-mcp")
}

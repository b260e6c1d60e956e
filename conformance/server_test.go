package conformance_test

import (
	"testing"

	. "github.com/onsi/gomega"

	"github.com/gophermcp/gopher-mcp/conformance/internal/harness"
	"github.com/gophermcp/gopher-mcp/conformance/internal/target"
	"github.com/gophermcp/gopher-mcp/conformance/internal/verdict"
)

// The tests of the package specs run every level over stdio.
func TestServerConformsToCoreOverStdio(t *testing.T) {
	t.Parallel()
	runSuite(t, "--level", "core", "--", server(t)).mustConform(t)
}

// rulesOfTheWire are about how calls and results travel, and not about what a tool makes of a site.
const rulesOfTheWire = "mcp/*,arguments/*,batch/*,budget/*,elicitation/*,hosts/*,posting/*,*/fields,*/cache/*,*progress*,*cancel*"

func TestServerConformsOverHTTP(t *testing.T) {
	t.Parallel()
	g := NewWithT(t)
	ours := target.Target{Command: []string{server(t)}}
	listener, err := ours.Listen(t.Context(), target.Home(t.TempDir()), nil, "--transport", "streamable-http")
	g.Expect(err).NotTo(HaveOccurred())
	defer listener.Interrupt()

	flags := []string{"--level", "extended", "--timeout", harness.DefaultTimeout.String(), "--url", listener.Origin + "/mcp"}
	if testing.Short() {
		flags = append(flags, "--run", rulesOfTheWire)
	}
	r := runSuite(t, flags...)
	r.mustConform(t)
	g.Expect(r.ids(verdict.Passed)).To(ContainElements("gopher/menu/fields", "gemini/gemtext/fields"))
	g.Expect(r.ids(verdict.NotRun)).To(ContainElement("gopher/cache/disabled"))
}

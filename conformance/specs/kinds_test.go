package specs_test

import (
	"encoding/json"
	"slices"
	"testing"

	. "github.com/onsi/ginkgo/v2"
	"github.com/onsi/ginkgo/v2/types"
	. "github.com/onsi/gomega"

	"github.com/gophermcp/gopher-mcp/conformance/internal/harness"
	"github.com/gophermcp/gopher-mcp/conformance/internal/match"
	"github.com/gophermcp/gopher-mcp/conformance/internal/shape"
	"github.com/gophermcp/gopher-mcp/conformance/internal/verdict"
)

// expectEveryKind fails a whole run in which no spec got some kind of result from some tool.
func expectEveryKind(report Report) {
	if !report.SuiteSucceeded || report.PreRunStats.SpecsThatWillRun < report.PreRunStats.TotalSpecs {
		return
	}
	var seen []verdict.Shape
	for _, spec := range report.SpecReports.WithLeafNodeType(types.NodeTypeIt) {
		for _, entry := range spec.ReportEntries {
			// From a parallel process an entry arrives as plain JSON.
			var evidence harness.Evidence
			Expect(json.Unmarshal(match.Encode(entry.GetRawValue()), &evidence)).To(Succeed())
			seen = append(seen, evidence.Shapes...)
		}
	}
	Expect(kindsWithoutSpec(Default, seen)).To(BeEmpty(), "the tools and kinds that no spec has met")
}

func kindsWithoutSpec(g Gomega, seen []verdict.Shape) (missing []string) {
	tools, err := shape.Published()
	g.Expect(err).NotTo(HaveOccurred())
	for _, tool := range tools {
		kinds := []string{""}
		if output := match.JSON(tool.OutputSchema); !output.Is(match.Fields{"oneOf": match.Absent}) {
			kinds = output.Texts("oneOf.*.properties.kind.const")
		}
		for _, kind := range kinds {
			isIt := func(result verdict.Shape) bool { return result.Tool == tool.Name && result.Kind == kind }
			if !slices.ContainsFunc(seen, isIt) {
				missing = append(missing, tool.Name+" "+kind)
			}
		}
	}
	return missing
}

func TestAToolOrKindWithoutASpecIsFound(t *testing.T) {
	g := NewWithT(t)
	missing := kindsWithoutSpec(g, []verdict.Shape{{Tool: "gopher_fetch", Kind: "menu"}, {Tool: "gopher_batch_fetch"}})
	g.Expect(missing).To(ContainElements("gopher_fetch text", "gemini_batch_fetch "))
	g.Expect(missing).NotTo(ContainElement(BeElementOf("gopher_fetch menu", "gopher_batch_fetch ")))
}

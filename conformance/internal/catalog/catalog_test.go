package catalog

import (
	"slices"
	"testing"

	"github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/gophermcp/gopher-mcp/conformance/internal/verdict"
)

func labelled(text string, labels ...ginkgo.Labels) node {
	return node{text: text, labels: slices.Concat(labels...)}
}

var core = ginkgo.Label("core")

func TestACheckIsReadFromTheNodesAroundIt(t *testing.T) {
	const source = "docs/a.md#b, 100% (c & d)"
	check := checkOf([]node{
		labelled("A topic", core, Source("outer")),
		labelled("on gopher", ID("gopher")),
		labelled("The rule.", ID("text/tls-1.2"), Source(source)),
		labelled("A bare LF"),
	})
	NewWithT(t).Expect(check).To(Equal(verdict.Check{
		ID:     "gopher/text/tls-1.2/a-bare-lf",
		RuleID: "gopher/text/tls-1.2",
		Level:  verdict.Core,
		Rule:   "The rule.",
		Source: source,
	}))
}

func TestAnIncompleteSpecIsRefused(t *testing.T) {
	for lack, spec := range map[string]node{
		"needs an ID":       labelled("Rule.", core, Source("s")),
		"as a sentence":     labelled("Rule", ID("a"), core, Source("s")),
		"needs a Source":    labelled("Rule.", ID("a"), core),
		"exactly one level": labelled("Rule.", ID("a"), Source("s")),
		"one level, on":     labelled("Rule.", ID("a"), Source("s"), core, ginkgo.Label("extended")),
	} {
		lineage := []node{spec}
		NewWithT(t).Expect(validate(checkOf(lineage), lineage)).To(MatchError(ContainSubstring(lack)))
	}
}

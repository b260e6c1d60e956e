package harness

import (
	"github.com/onsi/ginkgo/v2"

	"github.com/gophermcp/gopher-mcp/conformance/internal/catalog"
)

// The specs are declared while their package is initialized, which is after this.
func init() {
	ginkgo.AddTreeConstructionNodeArgsTransformer(catalog.TagWithID)
	ginkgo.AddTreeConstructionNodeArgsTransformer(catalog.ObeyNarrow)
	ginkgo.AddTreeConstructionNodeArgsTransformer(makeInterruptible)
}

// ID names a rule, whose text is that of the node. The IDs of nested nodes are joined with slashes.
// An Entry or an It without an ID is one case of the rule above it, and its text is added to the ID:
// "A bare LF" becomes /a-bare-lf.
func ID(part string) ginkgo.Labels {
	return catalog.ID(part)
}

// Source names the document in which a rule is written. That of the innermost node counts.
func Source(document string) ginkgo.Labels {
	return catalog.Source(document)
}

// Specification is the folder, from the root of the repository, of the text that defines core and standard.
const Specification = "docs/specification"

// Section is the [Source] of a core or standard spec: a heading of the specification,
// such as "core/gopher.md#menu-lines".
func Section(anchor string) ginkgo.Labels {
	return Source(Specification + "/" + anchor)
}

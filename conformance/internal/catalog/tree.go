package catalog

import (
	"cmp"
	"runtime"
	"slices"
	"strings"
	"sync"

	"github.com/onsi/ginkgo/v2"
	"github.com/onsi/ginkgo/v2/types"

	"github.com/gophermcp/gopher-mcp/conformance/internal/verdict"
)

// Ginkgo takes far longer to order and pass over all the specs than to run a few. This file spares it both.

// tree is what is known of Ginkgo's tree, which one goroutine builds at a time.
var tree struct {
	listing bool
	checks  []verdict.Check
	// holders has the text of the outermost container of each spec, by ID.
	holders map[string]string
	// omitted has the texts of the outermost containers that are left empty.
	omitted map[string]bool
}

// Checks lists every spec of the program, by level and then by ID.
func Checks() []verdict.Check {
	return slices.Clone(listed())
}

var listed = sync.OnceValue(func() []verdict.Check {
	tree.holders = map[string]string{}
	tree.listing = true
	buildTree()
	tree.listing = false
	slices.SortFunc(tree.checks, func(a, b verdict.Check) int {
		byLevel := slices.Index(verdict.Levels, a.Level) - slices.Index(verdict.Levels, b.Level)
		return cmp.Or(byLevel, strings.Compare(a.ID, b.ID))
	})
	return tree.checks
})

// buildTree has Ginkgo enter every container. It does so only to begin a run, so the last container ends that run.
func buildTree() {
	ginkgo.Describe("the end of the list", func() {
		if tree.listing {
			runtime.Goexit()
		}
	})
	var preview sync.WaitGroup
	preview.Go(func() { ginkgo.PreviewSpecs("") })
	preview.Wait()
}

// list notes a spec that is being declared.
func list(check verdict.Check) {
	if tree.listing {
		tree.checks = append(tree.checks, check)
		tree.holders[check.ID] = outermost()
	}
}

// outermost is the text of the outermost container that is being entered. The root before it has none.
func outermost() string {
	return cmp.Or(ginkgo.CurrentTreeConstructionNodeReport().ContainerHierarchyTexts...)
}

// Narrow leaves empty, in the next tree, each outermost container that holds none of selected.
func Narrow(selected []verdict.Check) {
	tree.omitted = map[string]bool{}
	for _, holder := range tree.holders {
		tree.omitted[holder] = true
	}
	for _, check := range selected {
		delete(tree.omitted, tree.holders[check.ID])
	}
}

// ObeyNarrow is a [ginkgo.NodeArgsTransformer]. It has a container do as [Narrow] says.
func ObeyNarrow(nodeType types.NodeType, _ ginkgo.Offset, text string, args []any) (string, []any, []error) {
	if nodeType != types.NodeTypeContainer {
		return text, args, nil
	}
	args = slices.Clone(args)
	for i, arg := range args {
		if body, is := arg.(func()); is {
			args[i] = unlessOmitted(body)
		}
	}
	return text, args, nil
}

func unlessOmitted(body func()) func() {
	return func() {
		if !tree.omitted[outermost()] {
			body()
		}
	}
}

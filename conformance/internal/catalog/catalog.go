package catalog

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/onsi/ginkgo/v2"
	"github.com/onsi/ginkgo/v2/types"

	"github.com/gophermcp/gopher-mcp/conformance/internal/verdict"
)

// CheckOf is the check that a spec makes.
func CheckOf(spec ginkgo.SpecReport) verdict.Check {
	text := spec.LeafNodeText[:strings.LastIndex(spec.LeafNodeText, " [")]
	leaf := node{text: text, labels: spec.LeafNodeLabels}
	return checkOf(append(nodes(spec.ContainerHierarchyTexts, spec.ContainerHierarchyLabels), leaf))
}

// Focus is the Ginkgo focus that selects the spec with id.
func Focus(id string) string {
	return regexp.QuoteMeta(tag(id)) + "$"
}

func tag(id string) string {
	return " [" + id + "]"
}

// TagWithID is a [ginkgo.NodeArgsTransformer]. It ends each spec's text with its ID, so that
// --focus finds it, and refuses a spec that lacks an ID, a source or its one level.
func TagWithID(nodeType types.NodeType, _ ginkgo.Offset, text string, args []any) (string, []any, []error) {
	if nodeType != types.NodeTypeIt {
		return text, args, nil
	}
	leaf := node{text: text}
	for _, arg := range args {
		if labels, is := arg.(ginkgo.Labels); is {
			leaf.labels = append(leaf.labels, labels...)
		}
	}
	parents := ginkgo.CurrentTreeConstructionNodeReport()
	lineage := append(nodes(parents.ContainerHierarchyTexts, parents.ContainerHierarchyLabels), leaf)
	check := checkOf(lineage)
	if err := validate(check, lineage); err != nil {
		return text, args, []error{fmt.Errorf("the spec %q %w", check.ID+" "+text, err)}
	}
	list(check)
	return text + tag(check.ID), args, nil
}

func validate(check verdict.Check, lineage []node) error {
	switch {
	case check.Rule == "":
		return errors.New("needs an ID")
	case !strings.HasSuffix(check.Rule, "."):
		return fmt.Errorf("needs its rule as a sentence on the innermost node with an ID, not %q", check.Rule)
	case check.Source == "":
		return errors.New("needs a Source")
	case len(levels(lineage)) != 1:
		return errors.New("needs exactly one level, on itself or on a container")
	}
	return nil
}

func nodes(texts []string, labels [][]string) []node {
	all := make([]node, len(texts))
	for i, text := range texts {
		all[i] = node{text: text, labels: labels[i]}
	}
	return all
}

// checkOf reads a spec's nodes, from the outermost. The innermost with an ID states the rule,
// and any below that one name a case of it.
func checkOf(lineage []node) verdict.Check {
	var check verdict.Check
	var cases []string
	for _, n := range lineage {
		check.Source = cmp.Or(n.value(sourceKey), check.Source)
		if part := n.value(idKey); part != "" {
			check.RuleID = path.Join(check.RuleID, part)
			check.Rule = n.text
			cases = nil
		} else {
			cases = append(cases, slug(n.text))
		}
	}
	check.ID = path.Join(check.RuleID, path.Join(cases...))
	check.Level = cmp.Or(levels(lineage)...)
	return check
}

func levels(lineage []node) []verdict.Level {
	var found []verdict.Level
	for _, level := range verdict.Levels {
		if slices.ContainsFunc(lineage, func(n node) bool { return slices.Contains(n.labels, string(level)) }) {
			found = append(found, level)
		}
	}
	return found
}

// slug makes "A bare LF" into "a-bare-lf".
func slug(text string) string {
	isSeparator := func(r rune) bool { return r > unicode.MaxASCII || !unicode.IsLetter(r) && !unicode.IsDigit(r) }
	return strings.Join(strings.FieldsFunc(strings.ToLower(text), isSeparator), "-")
}

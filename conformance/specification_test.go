package conformance_test

import (
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	. "github.com/onsi/gomega"

	"github.com/gophermcp/gopher-mcp/conformance/internal/harness"
	"github.com/gophermcp/gopher-mcp/conformance/internal/verdict"
)

// These tests tie docs/specification to the specs. Paths are from the root of the repository, as in a report.

var specifiedLevels = []verdict.Level{verdict.Core, verdict.Standard}

var (
	heading    = regexp.MustCompile(`(?m)^##+ (.+)$`)
	notInSlug  = regexp.MustCompile(`[^a-z0-9 _-]`)
	linkTarget = regexp.MustCompile(`\]\(([^)]+)\)`)
)

func TestEverySourceInTheRepositoryExists(t *testing.T) {
	for _, check := range everyCheck() {
		if strings.HasPrefix(check.Source, "docs/") && !exists(t, check.Source) {
			t.Errorf("%s cites %s, which does not exist", check.ID, check.Source)
		}
	}
}

func TestCoreAndStandardSpecsCiteARuleOfTheirLevel(t *testing.T) {
	for _, level := range specifiedLevels {
		rules := rulesOf(t, level)
		for _, check := range everyCheck() {
			if check.Level == level && !slices.Contains(rules, check.Source) {
				t.Errorf(`%s cites %q, and needs a Section("%s/PAGE.md#RULE")`, check.ID, check.Source, level)
			}
		}
	}
}

func TestEveryRuleHasASpecOfItsLevel(t *testing.T) {
	for _, level := range specifiedLevels {
		for _, rule := range rulesOf(t, level) {
			cites := func(check verdict.Check) bool { return check.Level == level && check.Source == rule }
			if !slices.ContainsFunc(everyCheck(), cites) {
				t.Errorf("no %s spec cites %s", level, rule)
			}
		}
	}
}

func TestEveryLinkInTheSpecificationLeadsSomewhere(t *testing.T) {
	for _, page := range everyPage(t) {
		for _, link := range linkTarget.FindAllStringSubmatch(readPage(t, page), -1) {
			target := path.Join(path.Dir(page), link[1])
			if strings.HasPrefix(link[1], "#") {
				target = page + link[1]
			}
			if !exists(t, target) {
				t.Errorf("%s links to %s, which does not exist", page, target)
			}
		}
	}
}

func everyPage(t *testing.T) []string {
	return append(pagesIn(t, "."), pagesIn(t, "*")...)
}

// pagesIn lists the pages in the folders of the specification that match a pattern.
func pagesIn(t *testing.T, folders string) []string {
	pages, err := fs.Glob(os.DirFS(".."), path.Join(harness.Specification, folders, "*.md"))
	NewWithT(t).Expect(pages, err).NotTo(BeEmpty())
	return pages
}

func readPage(t *testing.T, page string) string {
	text, err := os.ReadFile(filepath.Join("..", page))
	NewWithT(t).Expect(err).NotTo(HaveOccurred())
	return strings.ReplaceAll(string(text), "\r\n", "\n")
}

// rulesOf lists the headings on a level's pages, each as page#anchor.
func rulesOf(t *testing.T, level verdict.Level) []string {
	var rules []string
	for _, page := range pagesIn(t, string(level)) {
		for _, anchor := range anchorsIn(readPage(t, page)) {
			rules = append(rules, page+"#"+anchor)
		}
	}
	return rules
}

// anchorsIn names the headings below the title as GitHub does.
func anchorsIn(text string) []string {
	var anchors []string
	for _, found := range heading.FindAllStringSubmatch(text, -1) {
		words := notInSlug.ReplaceAllString(strings.ToLower(found[1]), "")
		anchors = append(anchors, strings.ReplaceAll(words, " ", "-"))
	}
	return anchors
}

// exists reports whether a file is there, with the heading that any #anchor names.
func exists(t *testing.T, target string) bool {
	file, anchor, hasAnchor := strings.Cut(target, "#")
	if _, err := os.Stat(filepath.Join("..", file)); err != nil {
		return false
	}
	return !hasAnchor || slices.Contains(anchorsIn(readPage(t, file)), anchor)
}

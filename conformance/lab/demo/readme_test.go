package main

import (
	"os"
	"regexp"
	"strings"
	"testing"

	. "github.com/onsi/gomega"

	"github.com/gophermcp/gopher-mcp/conformance/internal/target"
	"github.com/gophermcp/gopher-mcp/conformance/internal/testbuild"
)

var programs testbuild.Builder

func TestMain(m *testing.M) { programs.Run(m, "../../..") }

func TestTheREADMEShowsWhatTheDemoPrints(t *testing.T) {
	g := NewWithT(t)
	readme, err := os.ReadFile("../../../README.md")
	g.Expect(err).NotTo(HaveOccurred())
	example := regexp.MustCompile("(?s)`make demo`:\n\n```text\n(.+?)```").FindSubmatch(readme)
	g.Expect(example).NotTo(BeNil(), "the README has no example from make demo")

	var printed strings.Builder
	g.Expect(run(target.Target{Command: []string{programs.Path(t, testbuild.Server)}}, &printed)).To(Succeed())

	// The example is one whole call, which an empty line ends.
	g.Expect(withoutPorts(printed.String())).To(ContainSubstring("\n" + withoutPorts(string(example[1])) + "\n"))
}

func withoutPorts(text string) string {
	return regexp.MustCompile(`127\.0\.0\.1:\d+`).ReplaceAllString(text, "127.0.0.1")
}

func TestTheREADMELinksToFilesThatExist(t *testing.T) {
	g := NewWithT(t)
	readme, err := os.ReadFile("../../../README.md")
	g.Expect(err).NotTo(HaveOccurred())
	links := regexp.MustCompile(`\]\((docs/[^)#]*)`).FindAllStringSubmatch(string(readme), -1)
	g.Expect(links).NotTo(BeEmpty())
	for _, link := range links {
		g.Expect("../../../" + link[1]).To(BeAnExistingFile())
	}
}

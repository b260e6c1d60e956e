package terminal

import (
	"regexp"
	"testing"

	. "github.com/onsi/gomega"
	"github.com/onsi/gomega/gbytes"
)

func TestBashCompletes(t *testing.T) {
	p := newPerson(t)
	bash := p.start("touch feeds.opml; PS1='ready> ' exec bash --norc")
	p.Eventually(bash.shown).Should(gbytes.Say("ready> "))
	// Ctrl-A and "echo got" have bash print the line that it has completed, in place of running it.
	bash.press("source <(gopher-mcp completion bash)\n")
	for typed, want := range map[string]string{
		"li\tunf\t":                    "library unfollow",
		"help id\tex\t":                "help identity export",
		"serve --transport str\t":      "serve --transport streamable-http",
		"search nex://a/ 緑茶 --max-p\t": "search nex://a/ 緑茶 --max-pages",
		"library import fee\t":         "library import feeds.opml",
	} {
		p.Eventually(bash.shown).Should(gbytes.Say("ready> "))
		bash.press("gopher-mcp " + typed + "\x01echo got \n")
		p.Eventually(bash.shown).Should(gbytes.Say("%s", regexp.QuoteMeta("\ngot gopher-mcp "+want+"\r\n")))
	}
	bash.press("exit\n")
	_, status := bash.wait()
	p.Expect(status).To(BeZero())
}

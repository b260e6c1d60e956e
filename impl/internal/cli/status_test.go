package cli

import (
	"os"
	"testing"

	. "github.com/onsi/gomega"

	"github.com/gophermcp/gopher-mcp/impl/internal/assert"
)

func TestABadArgumentGivesStatus2AndIsNamedAsInTheHelp(t *testing.T) {
	u := newUser(t)
	for line, complaint := range map[string]string{
		"read":                                   `"<url>" \(see gopher-mcp help read\)`,
		"read $SITE/ --offset=-1 --max-chars 0":  `^gopher-mcp: --(offset|max-chars): .*; --(offset|max-chars): `,
		"read $SITE/ --as-of then":               `^gopher-mcp: --as-of: `,
		"search $SITE/ --max-depth 101":          `^gopher-mcp: --max-depth: .*100`,
		"feed $SITE/ --until then":               `^gopher-mcp: --until: `,
		"library export -o site":                 `^gopher-mcp: --output: needs the URL`,
		"--env-file a.env --no-env-file":         `--env-file and --no-env-file can't be used together`,
		"serve --transport pigeon":               `--transport must be one of .*\(see gopher-mcp help\)`,
		"--port 65536":                           `^gopher-mcp: --port: `,
		"library save $SITE/ --max-pages 100001": `^gopher-mcp: --max-pages: .*100000`,
	} {
		u.Expect(u.run(line)).To(endWith(2, "", MatchRegexp(complaint)), line)
	}
	u.Expect(u.site.Requests()).To(BeEmpty())
}

func TestArgumentsAreNamedAsFlags(t *testing.T) {
	NewWithT(t).Expect(inFlagNames("urls[2]: too long; query: empty; max_pages: too small; in all: too much; odd")).
		To(Equal("URL: too long; WORDS: empty; --max-pages: too small; in all: too much; odd"))
}

func TestAFailureGivesStatus1AndOnlyJSONGoesToStdout(t *testing.T) {
	u := newUser(t)
	u.capsule.Serve("/ask", "10 Name?\r\n")
	u.capsule.Serve("/web", "31 https://example.invalid/\r\n")
	u.capsule.Serve("/club", "60 Members only\r\n")
	for line, kind := range map[string]string{
		"read $CAPSULE/ask":        "input",
		"read $CAPSULE/web":        "redirect",
		"get $CAPSULE/club -o out": "certificate",
		"search $SITE/ tea":        "error",
		"library save $SITE/":      "error",
		"library follow $SITE/":    "error",
	} {
		u.Expect(u.run(line)).To(endWith(1, "", HavePrefix("gopher-mcp: ")), line)
		u.Expect(u.run(line+" --json")).To(endWith(1, MatchRegexp(`\A\{"kind":"%s".*\}\n\z`, kind), ""), line)
	}
	u.Expect("out").NotTo(BeAnExistingFile())
}

func TestACommandFailsIfItsOutputIsLost(t *testing.T) {
	u := newUser(t)
	u.publish("/", "=> /a 2026-01-02 Tea\n")
	u.does("library follow $SITE/")
	u.does("library save $SITE/")
	u.does("identity create $CAPSULE/")
	u.publish("/", "=> /a 2026-01-02 Tea\n=> /b 2026-01-03 Cake\n")
	u.write("none.opml", "<opml><body></body></opml>")

	readOnly := assert.Must(os.Open("none.opml"))
	defer readOnly.Close()
	u.stdout = readOnly
	for _, line := range []string{
		"read $SITE/", "get $SITE/", "get $SITE/ -o .", "feed", "settings", "identity export $CAPSULE/",
		"library sync", "library export", "library export $SITE/ --json", "library import none.opml",
	} {
		u.Expect(u.run(line)).To(endWith(1, "", ContainSubstring("gopher-mcp: ")), line)
	}

	u.stdout = nil
	u.Expect(linksIn(u.does("feed"))).To(Equal([]string{"$SITE/b"}), "what could not be printed stays unread")
}

func TestALibraryThatCannotBeUsedFailsEachOfItsCommands(t *testing.T) {
	const notes = "These are notes on tea, and are no database at all.\n"
	u := newUser(t)
	u.write("notes.txt", notes)
	u.write("one.opml", `<opml><body><outline xmlUrl="$SITE/"/></body></opml>`)
	t.Setenv("GOPHER_MCP_LIBRARY_PATH", "~/notes.txt")
	for _, line := range []string{
		"library list", "library sync", "library backup copy.db", "library export", "library import one.opml", "feed",
	} {
		u.Expect(u.run(line)).To(endWith(1, "", ContainSubstring("[LIBRARY_UNAVAILABLE]")), line)
	}
	u.Expect(u.read("notes.txt")).To(Equal(notes))
	u.Expect("copy.db").NotTo(BeAnExistingFile())
}

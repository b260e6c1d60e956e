package terminal

import (
	"strings"
	"testing"

	. "github.com/onsi/gomega"
)

func TestProseIsWrappedOnATerminalAndNeverInAPipe(t *testing.T) {
	p := newPerson(t)
	prose := strings.Repeat("Steep it well. ", 9) + "Then pour."
	p.hole.Serve("/tea", prose+"\r\n")

	shown, _ := p.run("gopher-mcp read $HOLE/0/tea 2>/dev/null")
	row := "Steep it well. Steep it well. Steep it well. Steep it well.\n"
	p.Expect(shown).To(Equal(row + row + "Steep it well. Then pour.\n"))

	shown, _ = p.run("gopher-mcp read $HOLE/0/tea 2>/dev/null | cat")
	p.Expect(shown).To(Equal(prose + "\n"))
	shown, _ = p.run("gopher-mcp read $HOLE/0/tea --json")
	p.Expect(shown).To(ContainSubstring(prose))
}

func TestACommandInAHintCanBeCopied(t *testing.T) {
	p := newPerson(t)
	p.hole.Serve("/tool", "\x00\x01\x02")
	command := "gopher-mcp get " + p.hole.URL("/9/tool") + " -o FILE"

	shown, _ := p.run("gopher-mcp read $HOLE/9/tool")
	p.Expect(shown).To(ContainSubstring("with:\n    " + command + "\n"))
	shown, _ = p.run("gopher-mcp read $HOLE/9/tool 2>&1 | cat")
	p.Expect(shown).To(ContainSubstring("with: " + command + "\n"))
}

func TestGetShowsATerminalCleanTextAndNoBinary(t *testing.T) {
	p := newPerson(t)
	p.hole.Serve("/text", "\x1b]0;a title\x07\x1b[2Jcaf\xe9\r\nend\r\n")
	p.hole.Serve("/picture", "GIF89a\x01\x00\x01\x00\x80\x00\x00")

	shown, status := p.run("gopher-mcp get $HOLE/0/text 2>/dev/null")
	p.Expect(status).To(BeZero())
	p.Expect(shown).To(Equal("café\nend\n"))

	shown, status = p.run("gopher-mcp get $HOLE/g/picture 2>complaint")
	p.Expect(status).To(Equal(1))
	p.Expect(shown).To(BeEmpty())
	shown, _ = p.run("cat complaint")
	p.Expect(shown).To(ContainSubstring("--output"))
}

package terminal

import (
	"regexp"
	"testing"

	. "github.com/onsi/gomega"
	"github.com/onsi/gomega/gbytes"

	"github.com/gophermcp/gopher-mcp/conformance/fake"
	"github.com/gophermcp/gopher-mcp/conformance/lab/internal/corpus"
)

// interrupt presses Ctrl-C while a command waits for the last of three pages. That page answers from then on.
func (p *person) interrupt(line string) (shown string) {
	p.hole.Serve("/", corpus.Item(p.hole, '1', "Green", "/green/")+corpus.Terminator)
	p.hole.Serve("/green/", corpus.Item(p.hole, 'i', "Sencha is steamed.", "")+
		corpus.Item(p.hole, '0', "More", "/green/more.txt")+corpus.Terminator)
	p.hole.On("/green/more.txt", fake.HoldOpen())
	earlier := len(p.hole.Paths())

	command := p.start("exec " + line)
	p.Eventually(func() []string { return p.hole.Paths()[earlier:] }).Should(ContainElement("/green/more.txt"))
	command.press("\x03")
	shown, status := command.wait()
	p.Expect(status).To(Equal(1), shown)
	p.hole.Serve("/green/more.txt", "Sencha is no oolong.\r\n")
	return shown
}

func TestCtrlCPrintsTheHitsSoFar(t *testing.T) {
	p := newPerson(t)
	shown := p.interrupt("gopher-mcp search $HOLE/1/ sencha oolong")
	p.Expect(shown).To(ContainSubstring("=> " + p.hole.URL("/1/green/")))
	p.Expect(shown).To(ContainSubstring("Sencha is steamed."))
	p.Expect(shown).To(MatchRegexp(`(?s)interrupted.*--max-pages`))

	shown, status := p.run("gopher-mcp search $HOLE/1/ sencha oolong --max-pages 9")
	p.Expect(status).To(BeZero())
	p.Expect(shown).To(ContainSubstring("Sencha is no oolong."))
}

func TestCtrlCNamesTheCommandThatFinishesASave(t *testing.T) {
	p := newPerson(t)
	command := regexp.MustCompile(`(?m)^    (gopher-mcp .*)$`)
	advice := command.FindStringSubmatch(p.interrupt("gopher-mcp library save $HOLE/1/"))
	p.Expect(advice).To(ContainElement("gopher-mcp library save " + p.hole.URL("/1/")))
	p.Expect(p.interrupt("gopher-mcp library sync")).To(HaveSuffix("\n    gopher-mcp library sync\n"))
	p.Expect(p.interrupt("gopher-mcp library save $HOLE/1/ --json")).To(ContainSubstring(`"state":"paused"`))

	shown, status := p.run(advice[1])
	p.Expect(status).To(BeZero())
	p.Expect(shown).To(ContainSubstring("complete, pages: 3"))
}

func TestCtrlCPrintsThePostsSoFar(t *testing.T) {
	p := newPerson(t)
	p.hole.Serve("/quick/", corpus.Item(p.hole, '0', "2026-01-12 New", "/quick/new.txt")+
		corpus.Item(p.hole, '0', "2026-01-11 Old", "/quick/old.txt")+corpus.Terminator)
	p.hole.On("/slow/", fake.HoldOpen())
	command := p.start("exec gopher-mcp feed $HOLE/1/quick/ $HOLE/1/slow/")
	p.Eventually(command.shown).Should(gbytes.Say("1 of 2 feeds"))
	command.press("\x03")
	shown, status := command.wait()
	p.Expect(status).To(Equal(1))
	p.Expect(shown).To(ContainSubstring(p.hole.URL("/0/quick/old.txt")))
}

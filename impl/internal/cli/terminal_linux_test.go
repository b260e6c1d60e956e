package cli

import (
	"fmt"
	"io"
	"os"
	"strings"
	"testing"

	. "github.com/onsi/gomega"
	"golang.org/x/sys/unix"

	"github.com/gophermcp/gopher-mcp/impl/internal/assert"
)

// screen is a terminal of 40 columns. A command gets the inside, and the outside is the keyboard.
type screen struct {
	inside, outside *os.File
	output          chan []byte
}

func newScreen() *screen {
	s := &screen{outside: assert.Must(os.OpenFile("/dev/ptmx", os.O_RDWR|unix.O_NOCTTY, 0)), output: make(chan []byte)}
	fd := int(s.outside.Fd())
	assert.Must(0, unix.IoctlSetPointerInt(fd, unix.TIOCSPTLCK, 0))
	assert.Must(0, unix.IoctlSetWinsize(fd, unix.TIOCSWINSZ, &unix.Winsize{Row: 24, Col: 40}))
	number := assert.Must(unix.IoctlGetUint32(fd, unix.TIOCGPTN))
	s.inside = assert.Must(os.OpenFile(fmt.Sprint("/dev/pts/", number), os.O_RDWR|unix.O_NOCTTY, 0))
	go func() {
		all, _ := io.ReadAll(s.outside) // it ends with an error once the inside is closed
		s.output <- all
	}()
	return s
}

func (s *screen) close() (shown string) {
	defer s.outside.Close()
	s.inside.Close()
	return strings.ReplaceAll(string(<-s.output), "\r\n", "\n")
}

// watches returns what a command shows on a terminal at stderr.
func (u *user) watches(line string) string {
	s := newScreen()
	u.stderr = s.inside
	u.does(line)
	u.stderr = nil
	return s.close()
}

func TestOnlyRemarksAreWrappedIfOnlyStderrIsATerminal(t *testing.T) {
	u := newUser(t)
	u.Expect(u.watches("library sync")).To(Equal("No site is saved, or each is being saved\nalready.\n"))

	const prose = "Steep the leaves for two minutes, and then pour.\n"
	u.publish("/", prose)
	u.watches("read $SITE/")
	u.Expect(u.read(".stdout")).To(Equal(prose))
}

func TestATerminalShowsProgressWhichIsClearedAtTheEnd(t *testing.T) {
	u := newUser(t)
	u.publish("/", threePosts)
	u.write("one.opml", `<opml><body><outline xmlUrl="$SITE/"/></body></opml>`)
	for _, c := range []struct{ line, progress string }{
		{"search $SITE/ --max-pages 2", `1 of at most 2 pages`},
		{"library save $SITE/", `\d pages read, \d known to be left`},
		{"library import one.opml", `1 of 1 feeds`},
		{"feed", `1 of 1 feeds`},
	} {
		u.Expect(u.watches(c.line+" --json")).To(MatchRegexp(`%s[^\n]*\r +\r\z`, c.progress), c.line)
	}
	u.Expect(u.watches("library sync")).NotTo(ContainSubstring("No site"))
}

func TestAPersonWhoStartsTheServerIsToldOfTheCommands(t *testing.T) {
	u := newUser(t)
	u.Expect(u.run("")).To(endWith(0, "", Not(ContainSubstring("waiting"))))

	s := newScreen()
	defer s.close()
	u.stdin = s.inside
	assert.Must(s.outside.WriteString("\x04")) // Ctrl-D
	u.Expect(u.run("")).To(endWith(0, "", MatchRegexp(`waiting for an MCP host.*gopher-mcp help\n`)))
}

func TestAnInterruptedCommandGoesOnBelowTheEchoOfCtrlC(t *testing.T) {
	u := newUser(t)
	s := newScreen()
	u.stderr = s.inside
	u.interruptAt("/", "search $SITE/ tea")
	u.Expect(s.close()).To(MatchRegexp(`\A[^\n]*\nurl: `))
}

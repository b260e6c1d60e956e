package terminal

import (
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	. "github.com/onsi/gomega"
	"github.com/onsi/gomega/gbytes"
	"golang.org/x/sys/unix"

	"github.com/gophermcp/gopher-mcp/conformance/fake"
	"github.com/gophermcp/gopher-mcp/conformance/internal/testbuild"
)

const width = 60

// person has a home, gopher-mcp on the PATH, and a hole to visit.
type person struct {
	*WithT
	t    *testing.T
	home string
	hole *fake.Server
}

func newPerson(t *testing.T) *person {
	p := &person{WithT: NewWithT(t), t: t, home: t.TempDir(), hole: must(fake.Start(fake.Config{Protocol: fake.Gopher}))}
	t.Cleanup(p.hole.Close)
	p.Expect(os.Symlink(programs.Path(t, testbuild.Server), filepath.Join(p.home, "gopher-mcp"))).To(Succeed())
	return p
}

// screen is a terminal that runs one command line.
type screen struct {
	keyboard io.Writer
	shown    *gbytes.Buffer
	shell    *exec.Cmd
	closed   chan struct{}
}

// start gives a command line to bash, on a new terminal. $HOLE is the hole's URL.
func (p *person) start(line string) *screen {
	outside, inside := p.openTerminal()
	defer inside.Close()
	shell := exec.CommandContext(p.t.Context(), "bash", "-c", line)
	shell.Dir = p.home
	shell.Env = []string{
		"HOME=" + p.home, "PATH=" + p.home + ":" + os.Getenv("PATH"), "LANG=C.UTF-8", "TERM=dumb",
		"HOLE=" + p.hole.URL(""), "GOPHER_ALLOW_LOCAL_HOSTS=true", "GOPHER_REQUESTS_PER_MINUTE=0",
		"GOCOVERDIR=" + os.Getenv("GOCOVERDIR"),
	}
	shell.Stdin, shell.Stdout, shell.Stderr = inside, inside, inside
	shell.SysProcAttr = &syscall.SysProcAttr{Setsid: true, Setctty: true} // so that Ctrl-C is a signal
	p.Expect(shell.Start()).To(Succeed())

	s := &screen{keyboard: outside, shown: gbytes.NewBuffer(), shell: shell, closed: make(chan struct{})}
	go func() {
		defer close(s.closed)
		_, _ = io.Copy(s.shown, outside) // it ends with an error once nothing has the terminal open
	}()
	return s
}

func (p *person) openTerminal() (outside, inside *os.File) {
	outside = must(os.OpenFile("/dev/ptmx", os.O_RDWR|unix.O_NOCTTY, 0))
	p.t.Cleanup(func() { outside.Close() })
	fd := int(outside.Fd())
	p.Expect(unix.IoctlSetPointerInt(fd, unix.TIOCSPTLCK, 0)).To(Succeed())
	p.Expect(unix.IoctlSetWinsize(fd, unix.TIOCSWINSZ, &unix.Winsize{Row: 24, Col: width})).To(Succeed())
	number := must(unix.IoctlGetUint32(fd, unix.TIOCGPTN))
	return outside, must(os.OpenFile(fmt.Sprint("/dev/pts/", number), os.O_RDWR|unix.O_NOCTTY, 0))
}

func (p *person) run(line string) (shown string, status int) { return p.start(line).wait() }

func (s *screen) press(keys string) { must(io.WriteString(s.keyboard, keys)) }

func (s *screen) wait() (shown string, status int) {
	_ = s.shell.Wait() // the status tells
	<-s.closed
	return strings.ReplaceAll(string(s.shown.Contents()), "\r\n", "\n"), s.shell.ProcessState.ExitCode()
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

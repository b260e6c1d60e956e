package cli

import (
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"testing"

	. "github.com/onsi/gomega"
	"golang.org/x/sys/unix"

	"github.com/gophermcp/gopher-mcp/conformance/fake"
)

// onTerminal runs a command whose stdout is a new pseudo-terminal, and returns what that shows.
func onTerminal(t *testing.T, args ...string) (shown, stderr string, err error) {
	screen := must(os.OpenFile("/dev/ptmx", os.O_RDWR|unix.O_NOCTTY, 0))
	defer screen.Close()
	NewWithT(t).Expect(unix.IoctlSetPointerInt(int(screen.Fd()), unix.TIOCSPTLCK, 0)).To(Succeed())
	number := must(unix.IoctlGetUint32(int(screen.Fd()), unix.TIOCGPTN))
	device := must(os.OpenFile(fmt.Sprint("/dev/pts/", number), os.O_WRONLY|unix.O_NOCTTY, 0))

	var complaints strings.Builder
	command := exec.CommandContext(t.Context(), "gopher-mcp", args...)
	command.Dir = t.TempDir()
	command.Env = []string{"HOME=" + command.Dir, "GOPHER_ALLOW_LOCAL_HOSTS=true", "GOCOVERDIR=" + os.Getenv("GOCOVERDIR")}
	command.Stdout = device
	command.Stderr = &complaints
	err = command.Run()
	device.Close()
	output, _ := io.ReadAll(screen) // it ends with an error once the device is closed
	return strings.ReplaceAll(string(output), "\r\n", "\n"), complaints.String(), err
}

func TestGetShowsATerminalCleanTextAndNoBinary(t *testing.T) {
	g := NewWithT(t)
	hole := must(fake.Start(fake.Config{Protocol: fake.Gopher}))
	defer hole.Close()
	hole.Serve("/text", "\x1b]0;a title\x07\x1b[2Jcaf\xe9\r\nend\r\n")
	hole.Serve("/picture", "GIF89a\x01\x00\x01\x00\x80\x00\x00")

	shown, stderr, err := onTerminal(t, "get", hole.URL("/0/text"))
	g.Expect(err).NotTo(HaveOccurred(), stderr)
	g.Expect(shown).To(Equal("café\nend\n"))

	shown, stderr, err = onTerminal(t, "get", hole.URL("/g/picture"))
	g.Expect(err).To(MatchError("exit status 1"))
	g.Expect(shown).To(BeEmpty())
	g.Expect(stderr).To(ContainSubstring("--output"))
}

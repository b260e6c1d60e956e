package robustness

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	. "github.com/onsi/gomega"

	"github.com/gophermcp/gopher-mcp/conformance/fake"
	"github.com/gophermcp/gopher-mcp/conformance/internal/mcpclient"
	"github.com/gophermcp/gopher-mcp/conformance/internal/target"
	"github.com/gophermcp/gopher-mcp/conformance/lab/internal/usage"
)

// piped is the binary on three pipes, which a test may neglect.
type piped struct {
	*exec.Cmd
	stdin          *os.File
	stdout, stderr *os.File
	done           chan struct{}
}

func startPiped(t *testing.T, cmd *exec.Cmd) piped {
	g := NewWithT(t)
	newPipe := func() (reader, writer *os.File) {
		reader, writer, err := os.Pipe()
		g.Expect(err).NotTo(HaveOccurred())
		t.Cleanup(func() {
			_ = reader.Close()
			_ = writer.Close()
		})
		return reader, writer
	}
	p := piped{Cmd: cmd, done: make(chan struct{})}
	cmd.Stdin, p.stdin = newPipe()
	p.stdout, cmd.Stdout = newPipe()
	p.stderr, cmd.Stderr = newPipe()
	g.Expect(cmd.Start()).To(Succeed())
	g.Expect(cmd.Stdout.(*os.File).Close()).To(Succeed())
	g.Expect(p.stdout.SetReadDeadline(time.Now().Add(2 * patience))).To(Succeed())
	go func() {
		_ = cmd.Wait()
		close(p.done)
	}()
	t.Cleanup(func() {
		_ = cmd.Process.Kill()
		<-p.done
	})
	return p
}

// send writes the handshake and that many calls, in the background.
func (p piped) send(count int, params mcpclient.Params) (sent <-chan struct{}) {
	done := make(chan struct{})
	go func() {
		defer close(done)
		encoded, _ := json.Marshal(params)
		_, _ = io.WriteString(p.stdin, handshake)
		for id := range count {
			fmt.Fprintf(p.stdin, `{"jsonrpc":"2.0","id":"%d","method":"tools/call","params":%s}`+"\n", id, encoded)
		}
	}()
	return done
}

// countResults reads stdout until it has seen that many results, or something else.
func (p piped) countResults(want int) (count int) {
	lines := bufio.NewScanner(p.stdout)
	lines.Buffer(nil, maxLine)
	lines.Scan() // the handshake
	for count < want && lines.Scan() && strings.Contains(lines.Text(), `"structuredContent"`) {
		count++
	}
	return count
}

var readGopher = route{"smolnet_read", fake.Gopher}

func TestAClientThatIsSlowToReadCostsLittleAndLosesNothing(t *testing.T) {
	t.Parallel()
	g := NewWithT(t)
	const calls = 5000
	hole := readGopher.site(t, func(listing string) fake.Script { return promptly(strings.Repeat(listing, 400)) })
	p := startPiped(t, command(t, newHome(t)))
	sent := p.send(calls, readGopher.to(hole, "a"))
	g.Consistently(sent, 2*time.Second).ShouldNot(BeClosed())
	g.Expect(p.countResults(calls)).To(Equal(calls))

	used, err := usage.Of(p.Process.Pid)
	g.Expect(err).NotTo(HaveOccurred())
	t.Logf("peak: %d MB", used.Peak/1e6)
	g.Expect(used.Peak / 1e6).To(BeNumerically("<", 200))
}

func TestALogThatIsNotReadOrIsClosedStopsNoCall(t *testing.T) {
	t.Parallel()
	g := NewWithT(t)
	const calls = 1000
	hole := readGopher.site(t, promptly)
	for _, closed := range []bool{false, true} {
		settings := target.Settings{"GOPHER_MCP_LOG_LEVEL": "DEBUG", "GOPHER_CACHE_ENABLED": "false"}
		p := startPiped(t, command(t, newHome(t), settings))
		if closed {
			g.Expect(p.stderr.Close()).To(Succeed())
		} else {
			go p.Stderr.Write(make([]byte, 1<<20)) //nolint:errcheck // it fills the pipe
		}
		sent := p.send(calls, readGopher.to(hole, "a"))
		g.Expect(p.countResults(calls)).To(Equal(calls))
		<-sent
		g.Expect(p.stdin.Close()).To(Succeed())
		g.Eventually(p.done).Should(BeClosed())
		g.Expect(p.ProcessState.ExitCode()).To(BeZero())
	}
}

func TestNothingFollowsACancellation(t *testing.T) {
	t.Parallel()
	for _, tool := range []string{"gopher_batch_fetch", "smolnet_search", "smolnet_feed"} {
		g := NewWithT(t)
		r := route{tool, fake.Gopher}
		hole := r.site(t, silently)
		params, err := json.Marshal(r.to(hole, "a"))
		g.Expect(err).NotTo(HaveOccurred())
		p := startPiped(t, command(t, newHome(t), target.Both("TIMEOUT_SECONDS", "300")))
		const call = `{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"_meta":{"progressToken":1},%s}` + "\n"
		fmt.Fprintf(p.stdin, handshake+call, params[1:])
		g.Eventually(hole.Connections).Should(Equal(1))

		fmt.Fprintln(p.stdin, `{"jsonrpc":"2.0","method":"notifications/cancelled","params":{"requestId":1}}`)
		g.Eventually(abandoned).WithArguments(hole).Should(BeTrue())
		time.Sleep(100 * time.Millisecond) // for whatever would follow
		g.Expect(p.stdin.Close()).To(Succeed())
		g.Expect(io.ReadAll(p.stdout)).To(MatchRegexp(`\A.*"id":"hello".*\n\z`), tool)
	}
}

func TestAStalledCallDoesNotKeepTheProcessAfterItsInputEnds(t *testing.T) {
	t.Parallel()
	g := NewWithT(t)
	hole := readGopher.site(t, silently)
	p := startPiped(t, command(t, newHome(t), target.Both("TIMEOUT_SECONDS", "300")))
	<-p.send(1, readGopher.to(hole, "a"))
	g.Expect(p.stdin.Close()).To(Succeed())
	g.Eventually(p.done).Should(BeClosed())
	g.Expect(p.ProcessState.ExitCode()).To(BeZero())
	g.Expect(io.ReadAll(p.stdout)).To(ContainSubstring("the input ended"))
}

func startGet(t *testing.T, script fake.Script, flags ...string) piped {
	hole := startFake(t, fake.Gopher)
	hole.On("/a", script...)
	cmd := command(t, newHome(t), target.Both("TIMEOUT_SECONDS", "300"))
	cmd.Args = append(cmd.Args, "get", hole.URL("/9/a"))
	cmd.Args = append(cmd.Args, flags...)
	p := startPiped(t, cmd)
	NewWithT(t).Eventually(hole.Connections).Should(Equal(1))
	return p
}

func TestASignalLeavesNoPartialFile(t *testing.T) {
	t.Parallel()
	g := NewWithT(t)
	for _, sent := range []syscall.Signal{syscall.SIGHUP, syscall.SIGINT, syscall.SIGTERM} {
		if sent == syscall.SIGHUP && signal.Ignored(sent) { // under nohup, which the command inherits
			continue
		}
		folder := t.TempDir()
		p := startGet(t, fake.Script{fake.Send("start"), fake.HoldOpen()}, "-o", filepath.Join(folder, "a"))
		g.Expect(os.ReadDir(folder)).To(HaveLen(1))
		g.Expect(p.Process.Signal(sent)).To(Succeed())
		g.Eventually(p.done).Should(BeClosed())
		g.Expect(p.ProcessState.ExitCode()).To(Equal(1), "%s", sent)
		g.Expect(os.ReadDir(folder)).To(BeEmpty(), "%s", sent)
	}
}

func TestASignalEndsADownloadIntoAStalledPipe(t *testing.T) {
	t.Parallel()
	g := NewWithT(t)
	p := startGet(t, fake.Script{fake.Send(strings.Repeat("\x00", 1<<20)), fake.HoldOpen()})
	g.Expect(p.stdout.Read(make([]byte, 1))).To(Equal(1))
	time.Sleep(200 * time.Millisecond) // for the pipe to fill
	g.Expect(p.Process.Signal(syscall.SIGTERM)).To(Succeed())
	g.Eventually(p.done).Should(BeClosed())
	g.Expect(p.ProcessState.ExitCode()).To(Equal(1))
}

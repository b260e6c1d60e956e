package conformance_test

import (
	"io"
	"net"
	"strings"
	"sync/atomic"
	"testing"

	. "github.com/onsi/gomega"

	"github.com/gophermcp/gopher-mcp/conformance/internal/verdict"
)

func TestEmptyTargetsPassNoSpecThatCallsATool(t *testing.T) {
	t.Parallel()
	// The stub that comes closest to passing meets every spec, and the others those that they could pass.
	for name, selection := range map[string]string{
		"error:INVALID_REQUEST": "--level extended",
		"empty-text":            "--level standard",
		"error:FETCH_ERROR":     "--run */error/*,*limit/*,*guard/*,*/robots/*",
		"error:BLOCKED":         "--run *guard/*,settings/*",
		"no-tools":              "--run mcp/tools/*,mcp/server/*,mcp/policy/*,cli/*,logs/*,gopher/text/*",
	} {
		t.Run(name, func(t *testing.T) {
			g := NewWithT(t)
			r := runSuite(t, append(strings.Fields(selection), stub(t, name)...)...)
			g.Expect(r.ExitCode).To(Equal(verdict.Nonconforming))
			var passed []string
			for _, spec := range r.Specs {
				g.Expect(spec.Detail).NotTo(ContainSubstring("panicked"), spec.ID)
				if spec.Status == verdict.Passed && (spec.ToolCalls > 0 || name == "no-tools") {
					passed = append(passed, spec.ID)
				}
			}
			g.Expect(passed).To(BeEmpty())
			g.Expect(r.ids(verdict.Failed)).NotTo(ContainElement("shape/gopher_fetch"), "the stub must answer validly")
		})
	}
}

// lifelines counts the processes that have connected, and those that still live.
// A connection ends with its process on every system, and is not fooled by a zombie.
type lifelines struct {
	address        string
	started, alive atomic.Int32
}

func watchProcesses(t *testing.T) *lifelines {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	NewWithT(t).Expect(err).NotTo(HaveOccurred())
	t.Cleanup(func() { listener.Close() })
	l := &lifelines{address: listener.Addr().String()}
	go func() {
		for {
			conn, err := listener.Accept()
			if err != nil {
				return
			}
			l.alive.Add(1)
			l.started.Add(1)
			go func() {
				defer conn.Close()
				_, _ = io.Copy(io.Discard, conn)
				l.alive.Add(-1)
			}()
		}
	}()
	return l
}

// stub is the command of a stub that is watched.
func (l *lifelines) stub(t *testing.T, name string) []string {
	return stub(t, name, "lifeline", l.address)
}

func (l *lifelines) mustAllEnd(t *testing.T) {
	t.Helper()
	g := NewWithT(t)
	g.Eventually(l.started.Load, "10s").Should(BeNumerically(">=", 2), "the target and its child")
	g.Eventually(l.alive.Load, "10s").Should(BeZero(), "processes left behind")
}

func TestBrokenTargetsGetAVerdictAndLeaveNoProcess(t *testing.T) {
	t.Parallel()
	for _, broken := range []struct {
		name, timeout string
		exitCode      int
		says          string
	}{
		{"hang@initialize", "2s", verdict.CouldNotTest, "MCP handshake: no answer within 2s"},
		{"crash@initialize", "20s", verdict.CouldNotTest, `out of \x1b[31mcheese`},
		{"junk@initialize", "20s", verdict.CouldNotTest, "not JSON-RPC"},
		{"crash@tools/list", "20s", verdict.CouldNotTest, "tools/list: the server ended (exit status 3)"},
		{"hang@tools/call", "1s", verdict.CouldNotTest, "no answer within 1s"},
		{"crash@tools/call", "20s", verdict.Nonconforming, "the server ended (exit status 3)"},
		{"junk@tools/call", "20s", verdict.Nonconforming, "not JSON-RPC"},
	} {
		t.Run(broken.name, func(t *testing.T) {
			g := NewWithT(t)
			processes := watchProcesses(t)
			specs := "gopher/binary/fields,gopher/text/fields"
			if broken.name == "hang@tools/call" {
				specs = "gopher/menu/*"
			}
			flags := []string{"--timeout", broken.timeout, "--run", specs}
			r := runSuite(t, append(flags, processes.stub(t, broken.name)...)...)
			g.Expect(r.ExitCode).To(Equal(broken.exitCode), r.output)
			g.Expect(r.output).To(And(ContainSubstring(broken.says), Not(ContainSubstring("\x1b"))))
			g.Expect(r.ids(verdict.Passed)).To(BeEmpty())
			processes.mustAllEnd(t)
		})
	}
}

//go:build unix

package conformance_test

import (
	"os"
	"os/exec"
	"testing"

	. "github.com/onsi/gomega"

	"github.com/gophermcp/gopher-mcp/conformance/internal/verdict"
)

func TestAnInterruptLeavesNoProcess(t *testing.T) {
	t.Parallel()
	// Two processes mean that the handshake is under way. Four mean a restart, so the specs are.
	for name, started := range map[string]int32{"hang@initialize": 2, "crash@tools/call": 4} {
		t.Run(name, func(t *testing.T) {
			g := NewWithT(t)
			processes := watchProcesses(t)
			cmd := exec.CommandContext(t.Context(), suite(t), processes.stub(t, name)...)
			g.Expect(cmd.Start()).To(Succeed())
			g.Eventually(processes.started.Load, "20s").Should(BeNumerically(">=", started))
			g.Expect(cmd.Process.Signal(os.Interrupt)).To(Succeed())
			g.Expect(cmd.Wait()).To(HaveOccurred())
			g.Expect(cmd.ProcessState.ExitCode()).To(Equal(verdict.CouldNotTest))
			processes.mustAllEnd(t)
		})
	}
}

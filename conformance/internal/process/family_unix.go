//go:build unix

package process

import (
	"os/exec"
	"syscall"
)

// family is a process group.
type family int

func startFamily(cmd *exec.Cmd) (family, error) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	if err := cmd.Start(); err != nil {
		return 0, err
	}
	return family(cmd.Process.Pid), nil
}

// Signalling fails only when the group is already gone.
func (f family) terminate() { _ = syscall.Kill(-int(f), syscall.SIGTERM) }
func (f family) kill()      { _ = syscall.Kill(-int(f), syscall.SIGKILL) }

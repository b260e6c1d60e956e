package process

import (
	"errors"
	"os/exec"

	"golang.org/x/sys/windows"
)

// family is a job object. Its handle stays open, so that a late kill cannot hit a reused one.
type family windows.Handle

func startFamily(cmd *exec.Cmd) (family, error) {
	job, err := windows.CreateJobObject(nil, nil)
	if err != nil {
		return 0, err
	}
	if err := cmd.Start(); err != nil {
		return 0, errors.Join(err, windows.CloseHandle(job))
	}
	var assigned error
	err = cmd.Process.WithHandle(func(process uintptr) {
		assigned = windows.AssignProcessToJobObject(job, windows.Handle(process))
	})
	if err := errors.Join(err, assigned); err != nil {
		return 0, errors.Join(err, cmd.Process.Kill(), windows.CloseHandle(job))
	}
	return family(job), nil
}

// Windows has no signal that asks a program without a console to end.
func (f family) terminate() { f.kill() }
func (f family) kill()      { _ = windows.TerminateJobObject(windows.Handle(f), 1) }

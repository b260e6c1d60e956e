//go:build unix

package stdio

import (
	"io/fs"
	"os"
	"syscall"
)

// Stdin returns standard input, and what undoes any change to it.
//
// A read that blocks a thread keeps the scheduler polling, and makes each request wake a second thread:
// about a quarter of a cached call. So a pipe or socket that is ours alone is read through the runtime's poller.
func Stdin() (in *os.File, restore func()) {
	if !isPrivatePipe() || syscall.SetNonblock(syscall.Stdin, true) != nil {
		return os.Stdin, func() {}
	}
	restore = func() { _ = syscall.SetNonblock(syscall.Stdin, false) }
	return os.NewFile(uintptr(syscall.Stdin), "stdin"), restore
}

// isPrivatePipe reports whether stdin is a pipe or socket that stdout and stderr do not share.
func isPrivatePipe() bool {
	input, err := os.Stdin.Stat()
	if err != nil || input.Mode()&(fs.ModeNamedPipe|fs.ModeSocket) == 0 {
		return false
	}
	for _, stream := range []*os.File{os.Stdout, os.Stderr} {
		output, err := stream.Stat()
		if err != nil || os.SameFile(input, output) {
			return false
		}
	}
	return true
}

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
	info, err := os.Stdin.Stat()
	sharedWith := func(out *os.File) bool {
		other, err := out.Stat()
		return err != nil || os.SameFile(info, other)
	}
	if err != nil || info.Mode()&(fs.ModeNamedPipe|fs.ModeSocket) == 0 || sharedWith(os.Stdout) || sharedWith(os.Stderr) ||
		syscall.SetNonblock(syscall.Stdin, true) != nil {
		return os.Stdin, func() {}
	}
	return os.NewFile(uintptr(syscall.Stdin), "stdin"), func() { _ = syscall.SetNonblock(syscall.Stdin, false) }
}

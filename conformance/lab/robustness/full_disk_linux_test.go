package robustness

import (
	"testing"

	. "github.com/onsi/gomega"
	"golang.org/x/sys/unix"
)

// Only Linux lets one process limit another.

// fullDisk lets a write begin, and fails it after a few bytes.
func fullDisk(t *testing.T, s server, _ string) func() {
	g := NewWithT(t)
	var original unix.Rlimit
	g.Expect(unix.Prlimit(s.Process.PID(), unix.RLIMIT_FSIZE, nil, &original)).To(Succeed())
	g.Expect(unix.Prlimit(s.Process.PID(), unix.RLIMIT_FSIZE, &unix.Rlimit{Cur: 100, Max: original.Max}, nil)).To(Succeed())
	return func() { g.Expect(unix.Prlimit(s.Process.PID(), unix.RLIMIT_FSIZE, &original, nil)).To(Succeed()) }
}

func TestAFullDiskLeavesTheStoreWhole(t *testing.T) {
	survives(t, fullDisk)
}

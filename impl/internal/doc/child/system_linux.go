package child

import (
	"fmt"
	"os"
	"syscall"
	"time"
)

// ownBinary names the running binary, even after its file has been replaced or removed.
func ownBinary() (string, error) { return "/proc/self/exe", nil }

// limitProcessorTime has the kernel end a child that is too stuck to notice the death of its parent.
func limitProcessorTime(deadline time.Duration) {
	seconds := 4 * uint64(deadline.Seconds()+1) // the collector's threads count too
	_ = syscall.Setrlimit(syscall.RLIMIT_CPU, &syscall.Rlimit{Cur: seconds, Max: seconds})
}

// residentBytes returns the memory that the kernel says a process holds, or 0 if it has ended.
func residentBytes(process *os.Process) int {
	var totalPages, residentPages int
	sizes, _ := os.ReadFile(fmt.Sprintf("/proc/%d/statm", process.Pid))
	_, _ = fmt.Sscan(string(sizes), &totalPages, &residentPages)
	return residentPages * os.Getpagesize()
}

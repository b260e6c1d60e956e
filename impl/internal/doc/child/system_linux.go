package child

import (
	"fmt"
	"os"
	"syscall"
	"time"
)

// ownPath names the running binary, even after its file has been replaced or removed.
func ownPath() string { return "/proc/self/exe" }

// limitProcessorTime has the kernel end a child that is too stuck to notice the death of its parent.
func limitProcessorTime(deadline time.Duration) {
	var used syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &used)
	allowed := 4 * (deadline + time.Second) // the collector's threads count too
	seconds := uint64((time.Duration(used.Utime.Nano()+used.Stime.Nano()) + allowed).Seconds())
	_ = syscall.Setrlimit(syscall.RLIMIT_CPU, &syscall.Rlimit{Cur: seconds, Max: seconds})
}

// residentBytes returns the memory that the kernel says a process holds, or 0 if it has ended.
func residentBytes(process *os.Process) int {
	var totalPages, residentPages int
	sizes, _ := os.ReadFile(fmt.Sprintf("/proc/%d/statm", process.Pid))
	_, _ = fmt.Sscan(string(sizes), &totalPages, &residentPages)
	return residentPages * os.Getpagesize()
}

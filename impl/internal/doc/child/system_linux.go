package child

import (
	"runtime/debug"
	"slices"
	"syscall"
	"time"
)

// ownBinary names the running binary, even after its file has been replaced or removed.
func ownBinary() (string, error) { return "/proc/self/exe", nil }

// setKernelLimits backs up the watchers with limits that hold whatever the process does.
// Setting one fails only if a stricter one is in force.
func setKernelLimits(deadline time.Duration) {
	seconds := 4 * uint64(deadline.Seconds()+1) // the collector's threads count too
	_ = syscall.Setrlimit(syscall.RLIMIT_CPU, &syscall.Rlimit{Cur: seconds, Max: seconds})

	// The kernel also counts static buffers and tables of the runtime that are never touched.
	const writable = maxMemory + 64<<20
	if !hasRaceDetector() {
		_ = syscall.Setrlimit(syscall.RLIMIT_DATA, &syscall.Rlimit{Cur: writable, Max: writable})
	}
}

// hasRaceDetector reports a build that maps several times the memory that it uses.
func hasRaceDetector() bool {
	build, ok := debug.ReadBuildInfo()
	return ok && slices.Contains(build.Settings, debug.BuildSetting{Key: "-race", Value: "true"})
}

package usage

import (
	"errors"
	"fmt"
	"os"
	"strings"
	"time"

	"golang.org/x/sys/unix"
)

// Available says whether [Of] has figures.
const Available = true

// Of reads the usage of the process with this ID.
func Of(pid int) (Usage, error) {
	// This is the clock that clock_getcpuclockid(3) names. /proc counts only hundredths of a second.
	var cpu unix.Timespec
	errCPU := unix.ClockGettime(int32(^pid<<3|2), &cpu)
	status, errStatus := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid))
	descriptors, errDescriptors := os.ReadDir(fmt.Sprintf("/proc/%d/fd", pid))
	resident, errResident := size(string(status), "VmRSS:")
	peak, errPeak := size(string(status), "VmHWM:")
	return Usage{CPU: time.Duration(cpu.Nano()), Resident: resident, Peak: peak, Descriptors: len(descriptors)},
		errors.Join(errCPU, errStatus, errDescriptors, errResident, errPeak)
}

func size(status, label string) (int, error) {
	_, rest, _ := strings.Cut(status, label)
	var kibibytes int
	if _, err := fmt.Sscan(rest, &kibibytes); err != nil {
		return 0, fmt.Errorf("reading %s %w", label, err)
	}
	return kibibytes << 10, nil
}

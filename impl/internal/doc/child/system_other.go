//go:build !linux

package child

import (
	"os"
	"time"
)

func ownBinary() (string, error) { return os.Executable() }

// setKernelLimits leaves the limits to the watchers.
func setKernelLimits(time.Duration) {}

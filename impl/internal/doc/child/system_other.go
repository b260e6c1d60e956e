//go:build !linux

package child

import (
	"os"
	"time"
)

func ownPath() string {
	path, _ := os.Executable() // without one, no child starts
	return path
}

func limitProcessorTime(time.Duration) {}

// residentBytes leaves it to the child to watch its memory.
func residentBytes(*os.Process) int { return 0 }

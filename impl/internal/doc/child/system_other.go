//go:build !linux

package child

import (
	"os"
	"time"
)

func ownBinary() (string, error) { return os.Executable() }

func limitProcessorTime(time.Duration) {}

// residentBytes leaves it to the child to watch its memory.
func residentBytes(*os.Process) int { return 0 }

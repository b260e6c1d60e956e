package library

import (
	"math"

	"golang.org/x/sys/windows"
)

// freeBytes returns the room on the disk of a folder. A disk that does not tell has no limit.
func freeBytes(folder string) int64 {
	var free uint64
	name, err := windows.UTF16PtrFromString(folder)
	if err != nil || windows.GetDiskFreeSpaceEx(name, &free, nil, nil) != nil {
		return math.MaxInt64
	}
	return int64(free)
}

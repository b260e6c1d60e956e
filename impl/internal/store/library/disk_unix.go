//go:build unix

package library

import (
	"math"

	"golang.org/x/sys/unix"
)

// freeBytes returns the room on the disk of a folder. A disk that does not tell has no limit.
func freeBytes(folder string) int64 {
	var disk unix.Statfs_t
	if unix.Statfs(folder, &disk) != nil || disk.Blocks == 0 {
		return math.MaxInt64
	}
	return int64(disk.Bavail) * int64(disk.Bsize) //nolint:unconvert // the types differ between systems
}

// Package usage reads what a running process consumes. It has figures only on Linux.
package usage

import "time"

// Usage describes one process, without its children.
type Usage struct {
	// CPU is user and system time so far.
	CPU time.Duration
	// Resident and Peak are bytes of resident memory, now and at most.
	Resident, Peak int
	Descriptors    int
}

// Package port finds loopback ports that stay free while nothing listens on them.
package port

import (
	"fmt"
	"math/rand/v2"
	"net"
)

// Spare is a free port below the range that systems hand out by themselves.
// One from that range could go to any other program as soon as it is released.
func Spare() (int, error) {
	const first, count, tries = 12000, 4000, 100
	var err error
	for range tries {
		candidate := first + rand.IntN(count)
		var probe net.Listener
		if probe, err = net.Listen("tcp", fmt.Sprint("127.0.0.1:", candidate)); err == nil {
			return candidate, probe.Close()
		}
	}
	return 0, fmt.Errorf("finding a spare port: %w", err)
}

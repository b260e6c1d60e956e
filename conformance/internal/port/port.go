// Package port finds loopback ports that stay free while nothing listens on them.
package port

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"net"
	"sync"
)

// claims stay open until the process ends. Each is the UDP port of the same number as a spare one,
// which keeps the processes of a parallel run from choosing the same.
var claims struct {
	sync.Mutex
	held []net.PacketConn
}

// Spare is a free port below the range that systems hand out by themselves.
// One from that range could go to any other program as soon as it is released.
func Spare() (int, error) {
	const first, count, tries = 12000, 4000, 100
	var err error
	for range tries {
		candidate := first + rand.IntN(count)
		if err = claim(fmt.Sprint("127.0.0.1:", candidate)); err == nil {
			return candidate, nil
		}
	}
	return 0, fmt.Errorf("finding a spare port: %w", err)
}

func claim(address string) error {
	held, err := net.ListenPacket("udp", address)
	if err != nil {
		return err
	}
	probe, err := net.Listen("tcp", address)
	if err != nil {
		return errors.Join(err, held.Close())
	}
	claims.Lock()
	defer claims.Unlock()
	claims.held = append(claims.held, held)
	return probe.Close()
}

// Package loopback prepares the network namespace in which the lab runs other people's programs.
package loopback

import (
	"errors"
	"net"

	"golang.org/x/sys/unix"
)

// Raise brings loopback up in a new network namespace, and refuses any other network.
// In it nothing is exposed, nothing else can be reached, and every well-known port is free.
func Raise() error {
	interfaces, err := net.Interfaces()
	if err != nil {
		return err
	}
	for _, each := range interfaces {
		if each.Flags&net.FlagUp != 0 {
			return errors.New("these tests need a new network namespace: start them with the script run, beside them")
		}
	}
	socket, err := unix.Socket(unix.AF_INET, unix.SOCK_DGRAM, 0)
	if err != nil {
		return err
	}
	defer unix.Close(socket)
	request, err := unix.NewIfreq("lo")
	if err != nil {
		return err
	}
	request.SetUint16(unix.IFF_UP)
	return unix.IoctlIfreq(socket, unix.SIOCSIFFLAGS, request)
}

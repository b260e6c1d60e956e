//go:build interop && linux

// Package interop tests the built server against programs that this project did not write:
// three real servers, the official TypeScript client and the official MCP conformance scenarios.
// The script run, beside this file, installs them and starts the tests.
package interop

import (
	"errors"
	"flag"
	"log"
	"net"
	"testing"

	"golang.org/x/sys/unix"
)

var (
	serverPath = flag.String("server", "", "the gopher-mcp binary")
	cachePath  = flag.String("cache", "", "where the script run installed the other programs")
)

func TestMain(m *testing.M) {
	if err := raiseLoopback(); err != nil {
		log.Fatal(err)
	}
	// The servers refuse files that are not world-readable.
	unix.Umask(0o022)
	m.Run()
}

// raiseLoopback prepares a new network namespace, and refuses any other network.
// In it nothing is exposed, and every well-known port is free.
func raiseLoopback() error {
	interfaces, err := net.Interfaces()
	if err != nil {
		return err
	}
	for _, each := range interfaces {
		if each.Flags&net.FlagUp != 0 {
			return errors.New("these tests need a new network namespace: start them with conformance/lab/interop/run")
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

//go:build unix

package child

import (
	"context"
	"errors"
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/gophermcp/gopher-mcp/impl/internal/fault"
)

type report struct {
	File        string
	Environment []string
}

var echo = Job[string, report]{
	Name:     "echo",
	Deadline: time.Minute,
	Work: func(file []byte, suffix string, begin func()) (report, error) {
		begin()
		if suffix == "panic" {
			panic("as asked")
		}
		return report{File: string(file) + suffix, Environment: os.Environ()}, nil
	},
}

// linger connects to an address and never ends, so the connection shows how long the process lives.
var linger = Job[string, bool]{
	Name:     "linger",
	Deadline: time.Minute,
	Work: func(_ []byte, address string, begin func()) (bool, error) {
		begin()
		conn, err := net.Dial("tcp", address)
		if err != nil {
			return false, err
		}
		_, err = conn.Read(make([]byte, 1))
		return true, err
	},
}

// prepare connects to an address, and begins when it is sent a byte, which it sends back. It then never ends.
var prepare = Job[string, bool]{
	Name:     "prepare",
	Deadline: time.Millisecond,
	Work: func(_ []byte, address string, begin func()) (bool, error) {
		conn, err := net.Dial("tcp", address)
		if err != nil {
			return false, err
		}
		_, _ = io.CopyN(conn, conn, 1)
		begin()
		_, err = conn.Read(make([]byte, 1))
		return true, err
	},
}

type appetite struct{ Blocks, BlockSize int }

var hoard = Job[appetite, int]{
	Name:     "hoard",
	Deadline: time.Minute,
	Work: func(_ []byte, wanted appetite, begin func()) (int, error) {
		begin()
		var blocks [][]byte
		for range wanted.Blocks {
			blocks = append(blocks, make([]byte, wanted.BlockSize))
		}
		if wanted.Blocks*wanted.BlockSize > maxGoMemory {
			time.Sleep(time.Minute) // it is about to be ended
		}
		runtime.KeepAlive(blocks)
		return len(blocks), nil
	},
}

// hoardUnseen takes memory that the Go runtime does not count.
var hoardUnseen = Job[int, bool]{
	Name:     "unseen",
	Deadline: time.Minute,
	Work: func(_ []byte, size int, begin func()) (bool, error) {
		begin()
		block, err := syscall.Mmap(-1, 0, size, syscall.PROT_WRITE, syscall.MAP_ANON|syscall.MAP_PRIVATE)
		for at := 0; at < len(block); at += 4096 {
			block[at] = 1
		}
		time.Sleep(time.Minute) // it is about to be ended
		return true, err
	},
}

func init() {
	echo.ServeIfChild()
	linger.ServeIfChild()
	prepare.ServeIfChild()
	hoard.ServeIfChild()
	hoardUnseen.ServeIfChild()
}

// The tests start this binary again in these roles, to have a parent that can be killed or replaced.
func TestMain(m *testing.M) {
	var err error
	switch os.Getenv("ROLE") {
	case "parent":
		_, err = linger.Run(context.Background(), "", os.Getenv("ADDRESS"))
	case "removed":
		_ = os.Remove(os.Args[0])
		_, err = echo.Run(context.Background(), "", "")
	default:
		os.Exit(m.Run())
	}
	if err != nil {
		quit(err.Error())
	}
}

func listen(t *testing.T) *net.TCPListener {
	listener, err := net.ListenTCP("tcp", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1)})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { listener.Close() })
	return listener
}

func awaitChild(t *testing.T, listener *net.TCPListener) net.Conn {
	_ = listener.SetDeadline(time.Now().Add(time.Minute))
	conn, err := listener.Accept()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { conn.Close() })
	return conn
}

func awaitExit(t *testing.T, conn net.Conn) {
	_ = conn.SetDeadline(time.Now().Add(30 * time.Second))
	if _, err := io.ReadAll(conn); errors.Is(err, os.ErrDeadlineExceeded) {
		t.Error("the child is still running")
	}
}

func TestAChildGetsItsFileAndNoSettings(t *testing.T) {
	t.Setenv("GOPHER_MCP_AUTH_TOKEN", "secret")
	file := strings.Repeat("more than a pipe holds ", 10_000)
	got, err := echo.Run(t.Context(), file, "!")
	if err != nil || got.File != file+"!" {
		t.Errorf("got %d bytes and %v", len(got.File), err)
	}
	if strings.Contains(strings.Join(got.Environment, " "), "secret") {
		t.Errorf("the child saw %v", got.Environment)
	}
}

func TestACrashIsAnError(t *testing.T) {
	_, err := echo.Run(t.Context(), "", "panic")
	if err == nil || !strings.Contains(err.Error(), "as asked") {
		t.Errorf("got %v", err)
	}
}

func TestMemoryIsLimited(t *testing.T) {
	for wanted, want := range map[appetite]error{
		{Blocks: 3, BlockSize: 100e6}:  nil,
		{Blocks: 1, BlockSize: 390e6}:  ErrTooLarge,
		{Blocks: 1, BlockSize: 2000e6}: ErrTooLarge,
		{Blocks: 1000, BlockSize: 1e6}: ErrTooLarge,
	} {
		if _, err := hoard.Run(t.Context(), "", wanted); !errors.Is(err, want) {
			t.Errorf("%+v: got %v, want %v", wanted, err, want)
		}
	}
}

func TestOnLinuxAllMemoryCounts(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("elsewhere only the runtime's own memory is watched")
	}
	if _, err := hoardUnseen.Run(t.Context(), "", maxMemory); !errors.Is(err, ErrTooLarge) {
		t.Errorf("got %v", err)
	}
}

func TestTheDeadlineEndsAChild(t *testing.T) {
	hasty := linger
	hasty.Deadline = 50 * time.Millisecond
	_, err := hasty.Run(t.Context(), "", listen(t).Addr().String())
	if !fault.IsTemporary(err) || !strings.Contains(err.Error(), "0.05 seconds") {
		t.Errorf("got %v", err)
	}
}

func TestOneRunsAtATimeUntilItIsCancelled(t *testing.T) {
	listener := listen(t)
	ctx, cancel := context.WithCancel(t.Context())
	ended := make(chan error)
	go func() {
		_, err := linger.Run(ctx, "", listener.Addr().String())
		ended <- err
	}()
	conn := awaitChild(t, listener)

	impatient, stop := context.WithTimeout(t.Context(), 300*time.Millisecond)
	defer stop()
	if _, err := echo.Run(impatient, "", ""); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("a second job did not wait: %v", err)
	}

	cancel()
	if err := <-ended; !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
	awaitExit(t, conn)
}

func TestPreparingOutlastsTheDeadlineAndTheCaller(t *testing.T) {
	listener := listen(t)
	ctx, cancel := context.WithCancel(t.Context())
	ended := make(chan error)
	go func() {
		_, err := prepare.Run(ctx, "", listener.Addr().String())
		ended <- err
	}()
	conn := awaitChild(t, listener)
	cancel()
	if err := <-ended; !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
	time.Sleep(50 * prepare.Deadline)
	_, _ = conn.Write([]byte{1})
	if _, err := conn.Read(make([]byte, 1)); err != nil {
		t.Errorf("the child was ended while it prepared: %v", err)
	}
	awaitExit(t, conn)
}

func TestAChangedBinaryAsksForARestart(t *testing.T) {
	path := filepath.Join(t.TempDir(), "gopher-mcp")
	defer func(real binary) { ownBinary = real }(ownBinary)
	for name, change := range map[string]func() error{
		"upgraded": func() error { return os.WriteFile(path, []byte("a later version"), 0o600) },
		"removed":  func() error { return os.Remove(path) },
	} {
		_ = os.WriteFile(path, nil, 0o600)
		ownBinary = binaryAt(path)
		if err := change(); err != nil {
			t.Fatal(err)
		}
		if _, err := echo.Run(t.Context(), "", ""); !strings.Contains(fault.From(err).NextStep, "restart") {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func TestAChildDiesWithItsParent(t *testing.T) {
	listener := listen(t)
	parent := exec.Command(os.Args[0])
	parent.Env = append(os.Environ(), "ROLE=parent", "ADDRESS="+listener.Addr().String())
	if err := parent.Start(); err != nil {
		t.Fatal(err)
	}
	conn := awaitChild(t, listener)
	_ = parent.Process.Kill()
	_ = parent.Wait()
	awaitExit(t, conn)
}

func TestTheBinaryMayBeGoneFromDisk(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("only Linux can start a removed binary")
	}
	copied := filepath.Join(t.TempDir(), "copy")
	if err := exec.Command("cp", os.Args[0], copied).Run(); err != nil {
		t.Fatal(err)
	}
	parent := exec.Command(copied)
	parent.Env = []string{"ROLE=removed"}
	if output, err := parent.CombinedOutput(); err != nil {
		t.Errorf("%v: %s", err, output)
	}
}

package target

import (
	"context"
	"fmt"
	"net"
	"strconv"
	"time"

	"github.com/gophermcp/gopher-mcp/conformance/internal/port"
	"github.com/gophermcp/gopher-mcp/conformance/internal/process"
)

// Listener is a target that serves HTTP.
type Listener struct {
	*process.Process
	// Origin is http://127.0.0.1:port.
	Origin string
}

// Listen starts the target with args and --port, and waits until that port accepts connections.
func (t Target) Listen(ctx context.Context, home Home, settings Settings, args ...string) (*Listener, error) {
	spare, err := port.Spare()
	if err != nil {
		return nil, err
	}
	address := fmt.Sprint("127.0.0.1:", spare)

	cmd := t.Cmd(home, settings, args...)
	cmd.Args = append(cmd.Args, "--port", strconv.Itoa(spare))
	server, err := process.Start(cmd)
	if err != nil {
		return nil, err
	}
	for {
		if conn, err := net.Dial("tcp", address); err == nil {
			conn.Close()
			return &Listener{Process: server, Origin: "http://" + address}, nil
		}
		select {
		case <-server.Done():
			return nil, fmt.Errorf("the server ended (%s) without listening: %.1000s", server.State(), server.Stderr())
		case <-ctx.Done():
			server.Kill()
			return nil, fmt.Errorf("waiting for the server to listen: %w", context.Cause(ctx))
		case <-time.After(10 * time.Millisecond):
		}
	}
}

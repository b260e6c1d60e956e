package server

import (
	"context"
	"io"

	"github.com/gophermcp/gopher-mcp/impl/internal/server/stdio"
)

// ServeStdio serves one host until its input ends and every call is answered, or until ctx is done.
func (s *Server) ServeStdio(ctx context.Context, in io.Reader, out io.Writer) error {
	session, err := s.mcp.Connect(ctx, stdio.New(in, out), nil)
	if err != nil {
		return err
	}
	ended := make(chan error, 1)
	go func() { ended <- session.Wait() }()
	select {
	case err := <-ended:
		return err
	case <-ctx.Done():
		return nil
	}
}

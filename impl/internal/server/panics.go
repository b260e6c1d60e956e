package server

import (
	"context"
	"log/slog"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/gophermcp/gopher-mcp/impl/internal/fault"
)

// surviving keeps a panic outside the tools from ending the process.
func surviving(next mcp.MethodHandler) mcp.MethodHandler {
	return func(ctx context.Context, method string, request mcp.Request) (result mcp.Result, err error) {
		var panicked error
		defer func() {
			if panicked != nil {
				slog.Error("unexpected failure", "method", method, "error", panicked)
				err = &jsonrpc.Error{Code: jsonrpc.CodeInternalError, Message: "internal error"}
			}
		}()
		defer fault.Recover(&panicked)
		return next(ctx, method, request)
	}
}

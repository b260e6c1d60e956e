package server

import (
	"context"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// growingStack has a call's new stack copied once, while it is shallow, instead of twice when it is deep.
// That is a tenth of a cached call.
func growingStack(next mcp.MethodHandler) mcp.MethodHandler {
	return func(ctx context.Context, method string, request mcp.Request) (mcp.Result, error) {
		useStack(0)
		return next(ctx, method, request)
	}
}

//go:noinline
func useStack(at int) byte {
	var room [12 << 10]byte
	return room[at]
}

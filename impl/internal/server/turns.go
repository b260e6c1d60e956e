package server

import (
	"context"
	"strings"
	"sync/atomic"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"golang.org/x/sync/semaphore"
)

const (
	maxToolCalls = 256
	// The other requests have their own turns, so that a ping is answered however slow the tools are.
	maxOtherCalls = 32
	// A call adds 1 to the load, and 1 more for each loadBytes of arguments.
	loadBytes = 16 << 10
)

// turns bounds the calls that run at once, over every session. The transports bound those that wait.
type turns struct {
	tools  *semaphore.Weighted
	others *semaphore.Weighted
	load   atomic.Int64 // of the calls that run or wait, which the HTTP transport bounds
}

func newTurns() *turns {
	return &turns{tools: semaphore.NewWeighted(maxToolCalls), others: semaphore.NewWeighted(maxOtherCalls)}
}

// taking makes each call wait for its turn. A turn lasts until the answer has been written,
// so a client that does not read its answers cannot make them pile up.
func (t *turns) taking(next mcp.MethodHandler) mcp.MethodHandler {
	return func(ctx context.Context, method string, request mcp.Request) (mcp.Result, error) {
		if strings.HasPrefix(method, "notifications/") || method == "subscriptions/listen" {
			return next(ctx, method, request)
		}
		room, load := t.others, int64(1)
		if call, ok := request.(*mcp.CallToolRequest); ok {
			room = t.tools
			load += int64(len(call.Params.Arguments)) / loadBytes
		}
		t.load.Add(load)
		if err := room.Acquire(ctx, 1); err != nil {
			t.load.Add(-load)
			return nil, err
		}
		// The SDK ends a call's context when it has written the answer.
		defer context.AfterFunc(ctx, func() {
			room.Release(1)
			t.load.Add(-load)
		})
		return next(ctx, method, request)
	}
}

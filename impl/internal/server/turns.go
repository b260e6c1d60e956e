package server

import (
	"context"
	"strings"
	"sync/atomic"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"golang.org/x/sync/semaphore"
)

const (
	// Tool calls of this much weight run at once. One weighs 1, and 1 more for each weightBytes of arguments.
	maxToolCalls = 256
	weightBytes  = 16 << 10
	// The other requests have their own turns, so that a ping is answered however slow the tools are.
	maxOtherCalls = 32
)

// turns bounds the calls that run at once, over every session. The transports bound those that wait.
type turns struct {
	tools  *semaphore.Weighted
	others *semaphore.Weighted
	load   atomic.Int64 // the weight of the calls that run or wait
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
		room, weight := t.roomFor(request)
		t.load.Add(weight)
		if err := room.Acquire(ctx, weight); err != nil {
			t.load.Add(-weight)
			return nil, err
		}
		// The SDK ends a call's context when it has written the answer.
		defer context.AfterFunc(ctx, func() {
			room.Release(weight)
			t.load.Add(-weight)
		})
		return next(ctx, method, request)
	}
}

func (t *turns) roomFor(request mcp.Request) (room *semaphore.Weighted, weight int64) {
	call, ok := request.(*mcp.CallToolRequest)
	if !ok {
		return t.others, 1
	}
	weight = 1 + int64(len(call.Params.Arguments))/weightBytes
	return t.tools, min(weight, maxToolCalls)
}

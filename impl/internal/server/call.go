package server

import (
	"context"
	"fmt"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/gophermcp/gopher-mcp/gen/runtime/mcptool"
	"github.com/gophermcp/gopher-mcp/impl/internal/tool"
)

// newCall returns what a tool needs to know of an MCP request.
func (s *Server) newCall(ctx context.Context, request *mcptool.Call) tool.Call {
	return tool.Call{
		Budget:   s.usualBudget(request),
		Deadline: time.Now().Add(tool.CallTime),
		Word:     word,
		Progress: func(done, total int) { notifyProgress(ctx, request, done, total) },
		Confirm:  func(question string) (bool, error) { return s.consent.confirm(ctx, request, question) },
		Approve:  func(post tool.Posting) error { return s.approvePost(ctx, request, post) },
		Offsets:  s.offsets,
	}
}

// notifyProgress tells a caller who sent a token and has not cancelled.
// A notice that is lost does not fail the call.
func notifyProgress(ctx context.Context, request *mcptool.Call, done, total int) {
	token := request.Params.GetProgressToken()
	if token == nil || ctx.Err() != nil {
		return
	}
	_ = request.Session.NotifyProgress(ctx, &mcp.ProgressNotificationParams{
		ProgressToken: token,
		Progress:      float64(done),
		Total:         float64(total),
		Message:       fmt.Sprintf("%d of %d", done, total),
	})
}

// isModern reports whether a call uses the protocol without sessions. The session cannot say:
// a client that asks initialize for that version is given an earlier one.
func isModern(request *mcp.CallToolRequest) bool {
	version, _ := request.Params.Meta[mcp.MetaKeyProtocolVersion].(string)
	return version >= modernProtocol
}

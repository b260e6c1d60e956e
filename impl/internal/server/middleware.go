package server

import (
	"context"
	"log/slog"
	"os"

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

// flatResult is mcp.CallToolResult without its MarshalJSON methods.
// encoding/json scans the output of each such method again, which for a large result is most of the call.
type flatResult struct {
	mcp.ResultBase
	Content           []flatContent `json:"content"`
	StructuredContent any           `json:"structuredContent"`
	IsError           bool          `json:"isError"`
	ResultType        string        `json:"resultType,omitempty"`
}

type flatContent struct {
	Type     string  `json:"type"`
	Text     *string `json:"text,omitempty"`
	MIMEType string  `json:"mimeType,omitempty"`
	Data     []byte  `json:"data,omitempty"`
}

// flattening swaps the result of a tool for a flatResult.
func flattening(next mcp.MethodHandler) mcp.MethodHandler {
	return func(ctx context.Context, method string, request mcp.Request) (mcp.Result, error) {
		growStack()
		result, err := next(ctx, method, request)
		called, ok := result.(*mcp.CallToolResult)
		if err != nil || !ok || called.InputRequests != nil {
			return result, err
		}
		flat := &flatResult{
			Content:           []flatContent{},
			StructuredContent: called.StructuredContent,
			IsError:           called.IsError,
		}
		if isModern(request.(*mcp.CallToolRequest)) {
			flat.ResultType = "complete"
		}
		for _, block := range called.Content {
			switch block := block.(type) {
			case *mcp.TextContent:
				flat.Content = append(flat.Content, flatContent{Type: "text", Text: &block.Text})
			case *mcp.ImageContent:
				image := flatContent{Type: "image", MIMEType: block.MIMEType, Data: block.Data}
				flat.Content = append(flat.Content, image)
			default:
				return result, nil
			}
		}
		return flat, nil
	}
}

// isModern reports whether a call uses the protocol without sessions. The session cannot say:
// a client that asks initialize for that version is given an earlier one.
func isModern(request *mcp.CallToolRequest) bool {
	version, _ := request.Params.Meta[mcp.MetaKeyProtocolVersion].(string)
	return version >= modernProtocol
}

// growStack has the stack copied once, while it is shallow, instead of several times deep inside encoding/json.
//
//go:noinline
func growStack() byte {
	var room [12 << 10]byte
	return room[len(os.Args)]
}

package mcptool

import (
	"cmp"
	"context"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// Call is one request to a tool.
type Call struct {
	*mcp.CallToolRequest
	// Attachments is content, such as an image, that a handler sends beside its result.
	Attachments []mcp.Content
}

// Run validates a call's arguments and returns what the typed handler returns.
type Run func(context.Context, *Call) (result any, err error)

// Serve decides how the results and errors of one tool reach the client.
type Serve func(*mcp.Tool, Run) mcp.ToolHandler

// Binding is a tool with its handler.
type Binding struct {
	declaration *mcp.Tool
	run         Run
}

// Bind pairs a tool with a handler that takes its arguments.
func Bind[In, Out any](t Tool[In], handle func(context.Context, *Call, In) (Out, error)) Binding {
	return Binding{t.Tool, func(ctx context.Context, call *Call) (any, error) {
		in, err := t.Decode(call.Params.Arguments)
		if err != nil {
			return nil, err
		}
		return handle(ctx, call, in)
	}}
}

// Register adds tools to server. The SDK would decode each output schema and then not use it,
// which takes a third of start-up, so the schemas join their tools only when those are listed.
func Register(server *mcp.Server, serve Serve, bindings ...Binding) {
	declarations := map[*mcp.Tool]*mcp.Tool{}
	for _, binding := range bindings {
		bare := *binding.declaration
		bare.OutputSchema = nil
		declarations[&bare] = binding.declaration
		server.AddTool(&bare, serve(binding.declaration, binding.run))
	}
	server.AddReceivingMiddleware(func(next mcp.MethodHandler) mcp.MethodHandler {
		return func(ctx context.Context, method string, request mcp.Request) (mcp.Result, error) {
			result, err := next(ctx, method, request)
			if list, ok := result.(*mcp.ListToolsResult); ok && err == nil {
				for i, listed := range list.Tools {
					list.Tools[i] = cmp.Or(declarations[listed], listed)
				}
			}
			return result, err
		}
	})
}

package mcptool

import (
	"cmp"
	"context"
	"encoding/json"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// Call is one request to a tool.
type Call struct {
	*mcp.CallToolRequest
	// Ignored names the first few arguments that the tool does not have.
	Ignored []string
	// Attachments is content, such as an image, that a handler sends beside its result.
	Attachments []mcp.Content
}

// Binding is a tool with its handler. Failure is the type of the error result.
type Binding[Failure any] struct {
	Declaration *mcp.Tool
	// Run reads the call's arguments and answers with the handler's result.
	Run func(context.Context, *Call) (Answer, error)
	// Fail answers with a failure, wherever the tool's output has room for one.
	Fail func(Failure) Answer
}

// Bind pairs a tool with a handler that takes its arguments.
func Bind[In, Out, Failure any](
	tool Tool[In],
	handle func(context.Context, *Call, In) (Out, error),
	answer func(Out) Answer,
	wrap func(Failure) Out,
) Binding[Failure] {
	run := func(ctx context.Context, call *Call) (Answer, error) {
		in, ignored, err := tool.decode(call.Params.Arguments)
		call.Ignored = ignored
		if err != nil {
			return Answer{}, err
		}
		out, err := handle(ctx, call, in)
		if err != nil {
			return Answer{}, err
		}
		answered := answer(out)
		_, answered.IsError = answered.Result.(Failure)
		return answered, nil
	}
	fail := func(failure Failure) Answer {
		answered := answer(wrap(failure))
		answered.IsError = true
		return answered
	}
	return Binding[Failure]{Declaration: tool.Tool, Run: run, Fail: fail}
}

// Register adds tools to server; serve decides how each one's answers and errors reach the client.
//
// The SDK would decode each schema at start-up and then not use it, so the schemas join their
// tools only when those are listed.
func Register[Failure any](
	server *mcp.Server,
	serve func(Binding[Failure]) mcp.ToolHandler,
	bindings ...Binding[Failure],
) {
	declarations := map[*mcp.Tool]*mcp.Tool{}
	for _, binding := range bindings {
		bare := &mcp.Tool{Name: binding.Declaration.Name, InputSchema: json.RawMessage(`{"type":"object"}`)}
		declarations[bare] = binding.Declaration
		server.AddTool(bare, serve(binding))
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

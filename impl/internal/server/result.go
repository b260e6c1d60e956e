package server

import (
	"context"
	"errors"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/gophermcp/gopher-mcp/gen/runtime/mcptool"
	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/generated/tools"
	"github.com/gophermcp/gopher-mcp/impl/internal/fault"
	"github.com/gophermcp/gopher-mcp/impl/internal/server/parcel"
	"github.com/gophermcp/gopher-mcp/impl/internal/tool"
)

// serve returns the handler of one tool. Whatever goes wrong, the caller gets a result that fits its output schema.
func (s *Server) serve(binding tools.Binding) mcp.ToolHandler {
	safely := func(ctx context.Context, call *mcptool.Call) (answer mcptool.Answer, err error) {
		defer fault.Recover(&err)
		return binding.Run(ctx, call)
	}
	return func(ctx context.Context, request *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
		call := &mcptool.Call{CallToolRequest: request}
		answer, err := safely(ctx, call)
		if asked, ok := errors.AsType[inputRequired](err); ok {
			return asked.CallToolResult, nil
		}
		if err != nil {
			answer = binding.Fail(errorResult(s.newCall(ctx, call), err))
		}
		encoded := parcel.New()
		encoded.Members, err = appendAnswer(encoded.Members, answer, call, s.hasStructure(request.Params.Name))
		return &mcp.CallToolResult{StructuredContent: encoded}, err
	}
}

func errorResult(call tool.Call, err error) *model.ErrorResult {
	if bad, ok := errors.AsType[mcptool.ArgumentError](err); ok {
		err = fault.Invalid("The arguments do not fit the tool: %s.", call.Budget.Quote(bad.Error()))
	}
	return call.ErrorResult(err)
}

// ticketing swaps each parcel that serve returns for its ticket, which a tool's handler cannot return itself.
// The SDK would answer a cancelled call, so that gets a ticket too, for which a transport writes nothing.
func ticketing(next mcp.MethodHandler) mcp.MethodHandler {
	return func(ctx context.Context, method string, request mcp.Request) (mcp.Result, error) {
		result, err := next(ctx, method, request)
		if method == "tools/call" && ctx.Err() != nil {
			return parcel.New().Ticket(ctx), nil //nolint:nilerr // nor is an error written
		}
		if called, ok := result.(*mcp.CallToolResult); ok && err == nil {
			if encoded, isParcel := called.StructuredContent.(*parcel.Parcel); isParcel {
				return encoded.Ticket(ctx), nil
			}
		}
		return result, err
	}
}

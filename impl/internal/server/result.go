package server

import (
	"context"
	"errors"
	"strings"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/gophermcp/gopher-mcp/gen/runtime/mcptool"
	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/generated/tools"
	"github.com/gophermcp/gopher-mcp/impl/internal/fault"
	"github.com/gophermcp/gopher-mcp/impl/internal/tool/plaintext"
	"github.com/gophermcp/gopher-mcp/impl/internal/window"
)

// serve is mcptool.Serve. Whatever goes wrong, the caller gets a result that fits the tool's output schema.
func (s *Server) serve(declaration *mcp.Tool, run mcptool.Run) mcp.ToolHandler {
	safely := func(ctx context.Context, call *mcptool.Call) (result any, err error) {
		defer fault.Recover(&err)
		return run(ctx, call)
	}
	return func(ctx context.Context, request *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
		s.calls.Add(1)
		defer s.calls.Add(-1)

		call := &mcptool.Call{CallToolRequest: request}
		result, err := safely(ctx, call)
		if asked, ok := errors.AsType[question](err); ok {
			return asked.CallToolResult, nil
		}
		if bad, ok := errors.AsType[mcptool.ArgumentError](err); ok {
			err = fault.Invalid("The arguments do not fit the tool: %s.", s.Budget.Echo(bad.Error()))
		}
		if err != nil {
			result = failed(declaration, s.Budget.Failure(err, model.RequestInfo{Timestamp: model.InstantOf(time.Now())}))
		}
		_, isError := result.(*model.ErrorResult)
		blocks, errText := textBlocks(declaration, result)
		return &mcp.CallToolResult{StructuredContent: result, Content: append(blocks, call.Attachments...), IsError: isError || err != nil}, errText
	}
}

// failed wraps the failure of a whole batch, whose schema has no other place for it.
func failed(declaration *mcp.Tool, failure *model.ErrorResult) any {
	switch declaration {
	case tools.GopherBatchFetch.Tool:
		return &model.GopherBatch{Result: []model.GopherResult{failure}}
	case tools.GeminiBatchFetch.Tool:
		return &model.GeminiBatch{Result: []model.GeminiResult{failure}}
	}
	return failure
}

// textBlocks repeats the result for the hosts that show a model only text.
func textBlocks(declaration *mcp.Tool, result any) ([]mcp.Content, error) {
	switch declaration {
	case tools.SmolnetRead.Tool, tools.SmolnetSearch.Tool, tools.SmolnetFeed.Tool:
		return []mcp.Content{&mcp.TextContent{Text: plaintext.Of(result).String()}}, nil
	}
	switch batch := result.(type) {
	case *model.GopherBatch:
		return jsonBlocks(batch.Result...)
	case *model.GeminiBatch:
		return jsonBlocks(batch.Result...)
	}
	return jsonBlocks(result)
}

func jsonBlocks[T any](results ...T) (blocks []mcp.Content, err error) {
	for _, result := range results {
		var text strings.Builder
		err = errors.Join(err, window.Encode(&text, result))
		blocks = append(blocks, &mcp.TextContent{Text: strings.TrimSuffix(text.String(), "\n")})
	}
	return blocks, err
}

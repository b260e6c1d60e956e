package server

import (
	"context"
	"errors"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/gophermcp/gopher-mcp/gen/runtime/mcptool"
	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/generated/tools"
	"github.com/gophermcp/gopher-mcp/impl/internal/fault"
	"github.com/gophermcp/gopher-mcp/impl/internal/tool"
	"github.com/gophermcp/gopher-mcp/impl/internal/tool/budget"
	"github.com/gophermcp/gopher-mcp/impl/internal/tool/plaintext"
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
		if asked, ok := errors.AsType[inputRequired](err); ok {
			return asked.CallToolResult, nil
		}
		if err != nil {
			result = failed(declaration, errorResult(s.newCall(ctx, call), err))
		}
		_, isError := result.(*model.ErrorResult)
		blocks, errText := textBlocks(declaration, result)
		return &mcp.CallToolResult{StructuredContent: result, Content: append(blocks, call.Attachments...), IsError: isError || err != nil}, errText
	}
}

func errorResult(call tool.Call, err error) *model.ErrorResult {
	if bad, ok := errors.AsType[mcptool.ArgumentError](err); ok {
		err = fault.Invalid("The arguments do not fit the tool: %s.", call.Budget.Quote(bad.Error()))
	}
	return call.ErrorResult(err)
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
	case tools.SmolnetRead.Tool:
		return plainBlock(plain.ReadResult(result.(model.ReadResult))), nil
	case tools.SmolnetSearch.Tool:
		return plainBlock(plain.SearchResult(result.(model.SearchResult))), nil
	case tools.SmolnetFeed.Tool:
		return plainBlock(plain.FeedResult(result.(model.FeedResult))), nil
	}
	switch batch := result.(type) {
	case *model.GopherBatch:
		return jsonBlocks(batch.Result...)
	case *model.GeminiBatch:
		return jsonBlocks(batch.Result...)
	}
	return jsonBlocks(result)
}

var plain = plaintext.Writer{Word: word}

func plainBlock(form *plaintext.Form) []mcp.Content {
	return []mcp.Content{&mcp.TextContent{Text: form.String()}}
}

func jsonBlocks[T any](results ...T) (blocks []mcp.Content, err error) {
	for _, result := range results {
		var text strings.Builder
		err = errors.Join(err, budget.Encode(&text, result))
		blocks = append(blocks, &mcp.TextContent{Text: strings.TrimSuffix(text.String(), "\n")})
	}
	return blocks, err
}

package server

import (
	"context"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/gophermcp/gopher-mcp/gen/runtime/mcptool"
	"github.com/gophermcp/gopher-mcp/generated/settings"
	"github.com/gophermcp/gopher-mcp/impl/internal/tool/budget"
)

// A result has two forms, JSON and text. A host shows its model one of them, or both.

// isSmolnet tells the tools that are made for a model to read from those that keep the Python server's contract.
func isSmolnet(tool string) bool { return strings.HasPrefix(tool, "smolnet_") }

// hasStructure reports whether a tool's results have their JSON form.
func (s *Server) hasStructure(tool string) bool { return !s.options.TextResults || !isSmolnet(tool) }

// listingOnlyWhatIsSent takes the output schema from the tools that send no JSON, since a host would insist on it.
func (s *Server) listingOnlyWhatIsSent(next mcp.MethodHandler) mcp.MethodHandler {
	return func(ctx context.Context, method string, request mcp.Request) (mcp.Result, error) {
		result, err := next(ctx, method, request)
		if list, ok := result.(*mcp.ListToolsResult); ok && err == nil {
			for i, tool := range list.Tools {
				if !s.hasStructure(tool.Name) {
					textOnly := *tool
					textOnly.OutputSchema = nil
					list.Tools[i] = &textOnly
				}
			}
		}
		return result, err
	}
}

// usualBudget is a call's budget unless it asks for more. A smolnet result then fits every host.
func (s *Server) usualBudget(request *mcptool.Call) budget.Budget {
	most := s.Settings.GopherMCP.MaxResultBytes
	isRaised := most == 0 || most > settings.Defaults().GopherMCP.MaxResultBytes
	if isRaised || !isSmolnet(request.Params.Name) {
		return s.fullBudget(request)
	}
	forms := 1
	if s.hasStructure(request.Params.Name) {
		forms = 2
	}
	return besideRemarks(min(budget.Budget(most), budget.ForEveryHost(forms)), request)
}

// fullBudget is all that the settings allow.
func (s *Server) fullBudget(request *mcptool.Call) budget.Budget {
	return besideRemarks(budget.Budget(s.Settings.GopherMCP.MaxResultBytes), request)
}

func besideRemarks(whole budget.Budget, request *mcptool.Call) budget.Budget {
	if remarks := remarksOn(request); remarks != nil {
		return whole.Less(remarks)
	}
	return whole
}

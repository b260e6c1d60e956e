package server

import (
	"github.com/gophermcp/gopher-mcp/gen/runtime/mcptool"
	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/impl/internal/text"
	"github.com/gophermcp/gopher-mcp/impl/internal/tool/budget"
)

// remarksOn returns what a result has to say about the call itself, or nil.
func remarksOn(request *mcptool.Call) *model.Remarks {
	if request.Ignored == nil {
		return nil
	}
	const longestName = 48
	remarks := new(model.Remarks)
	for _, name := range request.Ignored {
		name = text.SanitizeField(text.Prefix(name, longestName))
		remarks.IgnoredArguments = append(remarks.IgnoredArguments, name)
	}
	return remarks
}

// budgetOf returns the budget that a call's tool has, beside the remarks.
func (s *Server) budgetOf(request *mcptool.Call) budget.Budget {
	whole := s.Settings.GopherMCP.MaxResultBytes
	remarks := remarksOn(request)
	if remarks == nil || whole == 0 {
		return budget.Budget(whole)
	}
	return budget.Budget(max(whole-budget.Size(remarks), 1))
}

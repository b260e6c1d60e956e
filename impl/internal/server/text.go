package server

import (
	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/impl/internal/tool/plaintext"
)

// These methods are the part of tools.Handler that a manifest asks for with "text": "plain".

var plain = plaintext.Writer{Word: word}

func (*Server) ReadResultText(result model.ReadResult) string {
	return plain.ReadResult(result).String()
}

func (*Server) SearchResultText(result model.SearchResult) string {
	return plain.SearchResult(result).String()
}

func (*Server) FeedResultText(result model.FeedResult) string {
	return plain.FeedResult(result).String()
}

func (*Server) LibraryListResultText(result model.LibraryListResult) string {
	return plain.LibraryListResult(result).String()
}

func (*Server) LibraryUpdateResultText(result model.LibraryUpdateResult) string {
	return plain.LibraryUpdateResult(result).String()
}

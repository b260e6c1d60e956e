package server

import (
	"context"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/gophermcp/gopher-mcp/gen/runtime/mcptool"
	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/generated/tools"
)

// These methods are tools.Handler. Each hands a request to its tool.

func (s *Server) GopherFetch(
	ctx context.Context, request *mcptool.Call, args model.GopherFetchArguments,
) (model.GopherResult, error) {
	return s.Gopher.Fetch(ctx, s.newCall(ctx, request), args)
}

func (s *Server) GeminiFetch(
	ctx context.Context, request *mcptool.Call, args model.GeminiFetchArguments,
) (model.GeminiResult, error) {
	return s.Gemini.Fetch(ctx, s.newCall(ctx, request), args)
}

func (s *Server) GopherBatchFetch(
	ctx context.Context, request *mcptool.Call, args model.BatchArguments,
) (*model.GopherBatch, error) {
	return s.Gopher.Batch(ctx, s.newCall(ctx, request), args)
}

func (s *Server) GeminiBatchFetch(
	ctx context.Context, request *mcptool.Call, args model.BatchArguments,
) (*model.GeminiBatch, error) {
	return s.Gemini.Batch(ctx, s.newCall(ctx, request), args)
}

func (s *Server) GeminiTrustList(
	ctx context.Context, request *mcptool.Call, args model.ListArguments,
) (model.TrustListResult, error) {
	return s.Keyring.ListPins(s.newCall(ctx, request), args)
}

func (s *Server) GeminiTrustUpdate(
	ctx context.Context, request *mcptool.Call, args model.TrustUpdateArguments,
) (model.TrustUpdateResult, error) {
	return s.Keyring.UpdatePin(ctx, s.newCall(ctx, request), args)
}

func (s *Server) GeminiClientCertList(
	ctx context.Context, request *mcptool.Call, args model.ListArguments,
) (model.IdentityListResult, error) {
	return s.Keyring.ListIdentities(s.newCall(ctx, request), args)
}

func (s *Server) GeminiClientCertUpdate(
	ctx context.Context, request *mcptool.Call, args model.IdentityUpdateArguments,
) (model.IdentityUpdateResult, error) {
	return s.Keyring.UpdateIdentity(ctx, s.newCall(ctx, request), args)
}

func (s *Server) SmolnetRead(
	ctx context.Context, request *mcptool.Call, args model.ReadArguments,
) (model.ReadResult, error) {
	call := s.newCall(ctx, request)
	if args.MaxChars > defaultsOf(tools.SmolnetRead).MaxChars {
		call.Budget = s.fullBudget(request)
	}
	answer, err := s.Reader.Read(ctx, call, args)
	if picture := answer.Picture; picture != nil {
		request.Attachments = append(request.Attachments, &mcp.ImageContent{MIMEType: picture.Type, Data: picture.Data})
		context.AfterFunc(ctx, answer.Release) // the SDK ends ctx when it has written the answer
	}
	return answer.Result, err
}

func (s *Server) SmolnetSearch(
	ctx context.Context, request *mcptool.Call, args model.SearchArguments,
) (model.SearchResult, error) {
	return s.Search.Search(ctx, s.newCall(ctx, request), args)
}

func (s *Server) SmolnetFeed(
	ctx context.Context, request *mcptool.Call, args model.FeedArguments,
) (model.FeedResult, error) {
	call := s.newCall(ctx, request)
	const usualExcerpt = 500
	if args.Limit > defaultsOf(tools.SmolnetFeed).Limit || args.ExcerptChars > usualExcerpt {
		call.Budget = s.fullBudget(request)
	}
	return s.Feeds.Feed(ctx, call, args)
}

func (s *Server) SmolnetLibraryList(
	ctx context.Context, request *mcptool.Call, _ model.LibraryListArguments,
) (model.LibraryListResult, error) {
	return s.Librarian.List(ctx, s.newCall(ctx, request))
}

func (s *Server) SmolnetLibraryUpdate(
	ctx context.Context, request *mcptool.Call, args model.LibraryUpdateArguments,
) (model.LibraryUpdateResult, error) {
	return s.Librarian.Update(ctx, s.newCall(ctx, request), args)
}

func defaultsOf[Arguments any](declared mcptool.Tool[Arguments]) (defaults Arguments) {
	declared.Arguments(&defaults)
	return defaults
}

package server

import (
	"context"
	"fmt"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/gophermcp/gopher-mcp/gen/runtime/mcptool"
	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/impl/internal/crawl"
	"github.com/gophermcp/gopher-mcp/impl/internal/fanout"
	"github.com/gophermcp/gopher-mcp/impl/internal/tool/feed"
	"github.com/gophermcp/gopher-mcp/impl/internal/tool/read"
	"github.com/gophermcp/gopher-mcp/impl/internal/window"
)

// These methods are tools.Handler.

func (s *Server) GopherFetch(ctx context.Context, _ *mcptool.Call, args model.GopherFetchArguments) (model.GopherResult, error) {
	return s.Gopher.Fetch(ctx, args).Cut(s.Budget), nil
}

func (s *Server) GeminiFetch(ctx context.Context, _ *mcptool.Call, args model.GeminiFetchArguments) (model.GeminiResult, error) {
	return s.Gemini.Fetch(ctx, args).Cut(s.Budget), nil
}

func (s *Server) GopherBatchFetch(ctx context.Context, call *mcptool.Call, args model.BatchArguments) (*model.GopherBatch, error) {
	results, err := batch(args.URLs, s.Budget, progress(ctx, call, "URLs"), func(url string) window.Download[model.GopherResult] {
		return s.Gopher.Fetch(ctx, model.GopherFetchArguments{URL: url, Refresh: args.Refresh})
	}, model.UnmarshalGopherResult)
	return &model.GopherBatch{Result: results}, err
}

func (s *Server) GeminiBatchFetch(ctx context.Context, call *mcptool.Call, args model.BatchArguments) (*model.GeminiBatch, error) {
	results, err := batch(args.URLs, s.Budget, progress(ctx, call, "URLs"), func(url string) window.Download[model.GeminiResult] {
		return s.Gemini.Fetch(ctx, model.GeminiFetchArguments{URL: url, Refresh: args.Refresh})
	}, model.UnmarshalGeminiResult)
	return &model.GeminiBatch{Result: results}, err
}

func (s *Server) GeminiTrustList(_ context.Context, _ *mcptool.Call, args model.ListArguments) (model.TrustListResult, error) {
	return s.Keyring.ListPins(args), nil
}

func (s *Server) GeminiTrustUpdate(ctx context.Context, call *mcptool.Call, args model.TrustUpdateArguments) (model.TrustUpdateResult, error) {
	asker := s.consent.asker(ctx, call, args)
	result := s.Keyring.UpdatePin(ctx, args, asker.confirm)
	return result, asker.pending
}

func (s *Server) GeminiClientCertList(_ context.Context, _ *mcptool.Call, args model.ListArguments) (model.IdentityListResult, error) {
	return s.Keyring.ListIdentities(args), nil
}

func (s *Server) GeminiClientCertUpdate(ctx context.Context, call *mcptool.Call, args model.IdentityUpdateArguments) (model.IdentityUpdateResult, error) {
	asker := s.consent.asker(ctx, call, args)
	result := s.Keyring.UpdateIdentity(ctx, args, asker.confirm)
	return result, asker.pending
}

func (s *Server) SmolnetRead(ctx context.Context, call *mcptool.Call, args model.ReadArguments) (model.ReadResult, error) {
	result, picture := read.Reader{Schemes: s.Schemes, Budget: s.Budget}.Read(ctx, args)
	if picture != nil {
		call.Attachments = append(call.Attachments, &mcp.ImageContent{MIMEType: picture.MIMEType, Data: picture.Data})
	}
	return result, nil
}

func (s *Server) SmolnetSearch(ctx context.Context, call *mcptool.Call, args model.SearchArguments) (model.SearchResult, error) {
	return s.crawler.Search(ctx, args, crawl.Call{Budget: s.Budget, Progress: progress(ctx, call, "pages")}), nil
}

func (s *Server) SmolnetFeed(ctx context.Context, call *mcptool.Call, args model.FeedArguments) (model.FeedResult, error) {
	return feed.Merger{Schemes: s.Schemes, Budget: s.Budget}.Merge(ctx, args, progress(ctx, call, "feeds"))
}

// progress notifies a caller who sent a token. A notice that is lost does not fail the call.
func progress(ctx context.Context, call *mcptool.Call, things string) fanout.Progress {
	token := call.Params.GetProgressToken()
	return func(done, total int) {
		if token != nil {
			_ = call.Session.NotifyProgress(ctx, &mcp.ProgressNotificationParams{
				ProgressToken: token, Progress: float64(done), Total: float64(total), Message: fmt.Sprintf("%d of %d %s", done, total, things),
			})
		}
	}
}

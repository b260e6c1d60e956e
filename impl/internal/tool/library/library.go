// Package library is smolnet_library_list and smolnet_library_update: what is kept, and the saving of whole sites.
package library

import (
	"context"

	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/impl/internal/crawl"
	"github.com/gophermcp/gopher-mcp/impl/internal/tool"
	"github.com/gophermcp/gopher-mcp/impl/internal/tool/feed"
	"github.com/gophermcp/gopher-mcp/impl/internal/uri"
)

// Tool lists and changes the library.
type Tool struct {
	Crawler *crawl.Crawler
	Feeds   *feed.Tool
	// Go runs work that outlives a call.
	Go func(work func(context.Context))

	jobs *jobs
}

// New returns a tool that is saving nothing.
func New(crawler *crawl.Crawler, feeds *feed.Tool, background func(work func(context.Context))) *Tool {
	return &Tool{Crawler: crawler, Feeds: feeds, Go: background, jobs: newJobs()}
}

// Update is smolnet_library_update.
func (t *Tool) Update(
	ctx context.Context, call tool.Call, args model.LibraryUpdateArguments,
) (update *model.LibraryUpdate, err error) {
	switch args.Action {
	case model.LibraryActionSave:
		update, err = t.saveInBackground(ctx, call, args)
	case model.LibraryActionStop:
		update, err = t.stop(ctx, call, args.URL)
	case model.LibraryActionForget:
		update, err = t.forget(ctx, call, args.URL)
	case model.LibraryActionFollow:
		update, err = t.Feeds.Follow(ctx, call, args.URL)
	case model.LibraryActionUnfollow:
		update, err = t.Feeds.Unfollow(ctx, call, args.URL)
	case model.LibraryActionMarkRead:
		update, err = t.Feeds.MarkRead(ctx, args.Mark)
	}
	if err != nil {
		return nil, call.FailedAt(uri.Public(args.URL), err)
	}
	update.Action = args.Action
	return update, nil
}

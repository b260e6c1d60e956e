// Package library is smolnet_library_list and smolnet_library_update: what is kept, and the saving of whole sites.
package library

import (
	"context"

	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/impl/internal/fault"
	"github.com/gophermcp/gopher-mcp/impl/internal/site"
	"github.com/gophermcp/gopher-mcp/impl/internal/store/pin"
	"github.com/gophermcp/gopher-mcp/impl/internal/tool"
	"github.com/gophermcp/gopher-mcp/impl/internal/tool/feed"
	"github.com/gophermcp/gopher-mcp/impl/internal/uri"
)

// Tool lists and changes the library.
type Tool struct {
	Sites *site.Sites
	Feeds *feed.Tool
	Pins  *pin.Store // nil when pinning is off
}

// Update is smolnet_library_update.
func (t *Tool) Update(
	ctx context.Context, call tool.Call, args model.LibraryUpdateArguments,
) (update *model.LibraryUpdate, err error) {
	if args.URL == "" && args.Action != model.LibraryActionMarkRead {
		return nil, fault.Invalid("This action needs a URL.")
	}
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

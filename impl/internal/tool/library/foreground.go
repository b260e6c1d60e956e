package library

import (
	"context"

	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/impl/internal/fault"
	store "github.com/gophermcp/gopher-mcp/impl/internal/store/library"
	"github.com/gophermcp/gopher-mcp/impl/internal/tool"
	"github.com/gophermcp/gopher-mcp/impl/internal/uri"
)

var errNoFile = fault.New(model.CodeLibraryUnavailable,
	"The library is in memory, so a copy would end with this command.").
	Then("Set GOPHER_MCP_LIBRARY_PATH to a file.")

// SaveNow is the action save for a command: it returns when the save has ended.
func (t *Tool) SaveNow(
	ctx context.Context, call tool.Call, args model.LibraryUpdateArguments,
) (*model.LibraryUpdate, error) {
	if err := t.saveNow(ctx, call, args); err != nil {
		return nil, call.FailedAt(uri.Public(args.URL), err)
	}
	update, err := t.report(ctx, call, args.URL)
	if err == nil {
		update.Action = model.LibraryActionSave
	}
	return update, err
}

func (t *Tool) saveNow(ctx context.Context, call tool.Call, args model.LibraryUpdateArguments) error {
	s, err := t.newSave(ctx, args)
	if err != nil {
		return err
	}
	if s.kept.InMemory() {
		return errNoFile
	}
	s.progress = call.Progress
	if err := s.claim(ctx, s.site); err != nil {
		return err
	}
	return s.run(ctx, func() {})
}

// Saves returns the arguments that bring each saved site up to date, within the limit that it has.
// It leaves out the sites that are being saved, and those that the settings rule out.
func (t *Tool) Saves(ctx context.Context) (saves []model.LibraryUpdateArguments, err error) {
	kept, err := t.Crawler.Library.Open(ctx)
	if err != nil {
		return nil, err
	}
	sites, err := kept.Sites(ctx)
	for _, site := range sites {
		if site.State != store.Searched && site.State != store.Saving && t.Crawler.Allows(site.Server, "") {
			saves = append(saves, model.LibraryUpdateArguments{URL: site.URL, MaxPages: site.MaxPages})
		}
	}
	return saves, err
}

package read

import (
	"cmp"
	"context"

	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/impl/internal/crawl"
	"github.com/gophermcp/gopher-mcp/impl/internal/resource"
	"github.com/gophermcp/gopher-mcp/impl/internal/tool"
)

// savedCopy returns the library's copy of a page whose server gave no answer at all, or nil.
// That copy was read with no identity, and cannot be decoded in another charset.
func (t *Tool) savedCopy(
	ctx context.Context, call tool.Call, args model.ReadArguments, wanted selection,
	trail resource.Trail, failure error,
) *model.Page {
	wantsAnotherCopy := args.Refresh || args.Charset != "" || trail.Target.Identity != nil
	if wantsAnotherCopy || !crawl.IsUnreachable(failure) || trail.Response.Reply != nil {
		return nil
	}
	saved, found := t.Crawler.SavedCopy(ctx, trail.Target)
	if !found {
		return nil
	}
	document := saved.Document
	result := &model.Page{
		Origin:     call.Origin(trail),
		Title:      cmp.Or(document.Title(), saved.Title),
		TotalChars: document.Text.Chars(),
		SavedAt:    model.InstantOf(saved.Read),
		SiteError:  &call.ErrorResult(failure).Error,
	}
	result.URL = call.Budget.Quote(saved.URL)
	if document.CharsetAssumed {
		result.Warnings = []model.Warning{model.WarningCharsetAssumed}
	}
	wanted.fill(ctx, result, document, call.Budget)
	return result
}

package read

import (
	"cmp"
	"context"
	"errors"
	"strings"
	"time"

	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/impl/internal/doc/feed/date"
	"github.com/gophermcp/gopher-mcp/impl/internal/fault"
	"github.com/gophermcp/gopher-mcp/impl/internal/proto"
	"github.com/gophermcp/gopher-mcp/impl/internal/resource"
	"github.com/gophermcp/gopher-mcp/impl/internal/site"
	"github.com/gophermcp/gopher-mcp/impl/internal/store/library"
	"github.com/gophermcp/gopher-mcp/impl/internal/tool"
)

// wantsSaved reports whether the arguments ask for the library's copy, and of what time.
func wantsSaved(args model.ReadArguments) (wanted bool, at date.Range, err error) {
	if at, err = date.ParsePeriod("as_of", args.AsOf); err != nil {
		return false, at, err
	}
	at.Until = at.Until.Truncate(time.Second).Add(time.Second - 1) // a saved_at stands for its whole second
	wanted = args.Saved || !at.Since.IsZero()
	if wanted && (args.Refresh || args.Charset != "" || args.Input != nil) {
		err = fault.Invalid("A saved copy is read as it was stored, so it takes no refresh, charset or input.")
	}
	return wanted, at, err
}

// readSaved makes no request.
func (t *Tool) readSaved(
	ctx context.Context, call tool.Call, target *proto.Target, at date.Range, wanted selection,
) (*model.Page, error) {
	if err := t.Loader.PipelineOf(target).Admit(target.Endpoint); err != nil {
		return nil, err
	}
	pass := t.Loader.Memory.Work.NewPass()
	defer pass.Release()
	saved, versions, err := t.Sites.Version(ctx, pass, target, at)
	if err != nil {
		return nil, err
	}
	if saved.URL == "" {
		return nil, fault.Invalid("The library has no copy of that page.").WithHint(fault.ListLibrary)
	}
	result := savedPage(call, saved, versions)
	wanted.fill(ctx, result, saved.Document, call.Budget)
	return result, nil
}

// standIn returns the library's copy for a page that its server did not give, or else the failure to report.
// Any copy stands in when there was no answer at all, and a saved one when the answer was anything but the page.
func (t *Tool) standIn(
	ctx context.Context, call tool.Call, args model.ReadArguments, wanted selection,
	loaded resource.Loaded, failure error,
) (*model.Page, error) {
	why := site.WhyNoPage(loaded, failure)
	// The copy was read with no identity.
	if why == nil || loaded.Target.Identity != nil || errors.Is(ctx.Err(), context.Canceled) {
		return nil, failure
	}
	ctx = context.WithoutCancel(ctx) // the request may have used up the call's time
	// A load that succeeded still has its pass, and a second one could wait for that one's place.
	pass := loaded.Response.Pass
	if failure != nil {
		pass = t.Loader.Memory.Work.NewPass()
		defer pass.Release()
	}
	saved, versions, _ := t.Sites.Version(ctx, pass, loaded.Start(), date.Range{})
	if saved.URL == "" && loaded.Redirects != nil {
		saved, versions, _ = t.Sites.Version(ctx, pass, loaded.Target, date.Range{})
	}
	hasAnswered := loaded.Response.Reply != nil
	if saved.URL == "" || !saved.Saved && (hasAnswered || !fault.IsUnreachable(why)) {
		return nil, failure
	}
	// A changed certificate and robots.txt must not go unnoticed.
	if args.Refresh || args.Charset != "" || !hasAnswered && !fault.IsTemporary(why) {
		return nil, namingCopy(call, failure)
	}
	result := savedPage(call, saved, versions)
	result.TOFUWarning = call.Origin(loaded.Trail).TOFUWarning
	result.SiteError = &call.ErrorResult(why).Error
	wanted.fill(ctx, result, saved.Document, call.Budget)
	return result, nil
}

// namingCopy adds to a failure's next step that the library has the page.
func namingCopy(call tool.Call, failure error) error {
	if !fault.Is(failure) {
		return failure
	}
	detail := fault.From(failure).Detail(call.Word)
	detail.NextStep = strings.TrimSpace(detail.NextStep + " " + call.Word(fault.ReadSavedCopy))
	return &fault.Fault{ErrorDetail: detail}
}

func savedPage(call tool.Call, saved library.Page, versions []library.Page) *model.Page {
	document := saved.Document
	result := &model.Page{
		Title:      cmp.Or(document.Title(), saved.Title),
		TotalChars: document.Text.Chars(),
		Incomplete: saved.Cutoff,
		SavedAt:    model.InstantOf(saved.Read),
		Note:       document.Note,
	}
	result.URL = call.Budget.Quote(saved.URL)
	if !saved.GoneSince.IsZero() {
		result.GoneSince = model.InstantOf(saved.GoneSince)
	}
	if len(versions) > 1 {
		result.Versions = datesOf(versions)
	}
	if document.CharsetAssumed {
		result.Warnings = []model.Warning{model.WarningCharsetAssumed}
	}
	return result
}

func datesOf(versions []library.Page) (dates []model.Instant) {
	for _, version := range versions {
		dates = append(dates, model.InstantOf(version.Read))
	}
	return dates
}

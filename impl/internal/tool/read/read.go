// Package read is smolnet_read: any URL as one compact page.
package read

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/impl/internal/doc"
	"github.com/gophermcp/gopher-mcp/impl/internal/fault"
	"github.com/gophermcp/gopher-mcp/impl/internal/pipeline"
	"github.com/gophermcp/gopher-mcp/impl/internal/proto"
	"github.com/gophermcp/gopher-mcp/impl/internal/resource"
	"github.com/gophermcp/gopher-mcp/impl/internal/site"
	"github.com/gophermcp/gopher-mcp/impl/internal/store/library"
	"github.com/gophermcp/gopher-mcp/impl/internal/text"
	"github.com/gophermcp/gopher-mcp/impl/internal/tool"
	"github.com/gophermcp/gopher-mcp/impl/internal/uri"
)

// Tool reads one URL at a time.
type Tool struct {
	Loader *resource.Loader
	Sites  *site.Sites
}

// Answer is a result, and the picture that goes with one of kind image.
type Answer struct {
	Result  model.ReadResult
	Picture *doc.Picture
	// Release comes with a picture. No budget bounds one, so its memory is counted until it has been sent.
	Release func()
}

// Read is smolnet_read.
func (t *Tool) Read(ctx context.Context, call tool.Call, args model.ReadArguments) (answer Answer, _ error) {
	start, errURL := t.Loader.Open(args.URL, args.Input)
	charset, errCharset := text.Requested(args.Charset)
	wanted, errSelection := parseSelection(args)
	isSaved, asOf, errSaved := wantsSaved(args)
	if err := cmp.Or(errURL, errCharset, errSelection, errSaved); err != nil {
		return Answer{}, call.FailedAt(uri.Public(args.URL), err)
	}
	if isSaved {
		saved, err := t.readSaved(ctx, call, start, asOf, wanted)
		if err != nil {
			return Answer{}, call.FailedAt(start.URL, err)
		}
		return Answer{Result: saved}, nil
	}

	mode := cacheMode(call, start, args.Refresh, wanted)
	if err := call.CheckPost(t.Loader, start, mode); err != nil {
		return Answer{}, call.FailedAt(start.URL, err)
	}
	call = call.ForOneURL(t.Loader.PipelineOf(start).Timeout())
	ctx, stop := call.UntilDeadline(ctx)
	defer stop()

	opts := resource.Options{Cache: mode, Charset: charset, StartBy: call.StartBy()}
	if call.ForPerson {
		opts.Purpose = pipeline.ForPerson
	}
	loaded, err := t.Loader.Load(ctx, start, opts)
	defer func() {
		if answer.Release == nil {
			loaded.Release()
		}
	}()
	var versions []library.Page
	if args.Charset == "" { // a save takes the charset that a page declares
		versions = t.Sites.Keep(ctx, loaded, err)
	}
	saved, err := t.standIn(ctx, call, args, wanted, loaded, err)
	unreadable, isUnreadable := errors.AsType[*doc.Unreadable](err)
	switch {
	case saved != nil:
		return Answer{Result: saved}, nil
	case isUnreadable:
		return Answer{Result: file(call.About(start), loaded.Trail, unreadable)}, nil
	case err != nil:
		return Answer{}, failed(call, loaded.Trail, err)
	case loaded.Document == nil:
		return Answer{Result: notContent(call, loaded.Trail)}, nil
	case loaded.Document.Picture != nil:
		const copiesToSend = 3 // two in base64
		picture := loaded.Document.Picture
		if err := loaded.Reserve(ctx, copiesToSend*len(picture.Data)); err != nil {
			return Answer{}, failed(call, loaded.Trail, err)
		}
		return Answer{Result: image(call.About(start), loaded), Picture: picture, Release: loaded.Release}, nil
	}
	return Answer{Result: page(ctx, call, loaded, wanted, charset, versions)}, ctx.Err()
}

func cacheMode(call tool.Call, start *proto.Target, refresh bool, wanted selection) pipeline.CacheMode {
	if call.ForPerson { // a command has no earlier download to go on from
		return pipeline.Fresh
	}
	mode := tool.CacheMode(start, refresh, wanted.offset)
	if mode == pipeline.Fresh && wanted.narrows() {
		return pipeline.OtherPart
	}
	return mode
}

func page(
	ctx context.Context, call tool.Call, loaded resource.Loaded, wanted selection, requested text.Charset,
	versions []library.Page,
) *model.Page {
	document := loaded.Document
	response := loaded.Response
	result := &model.Page{
		Origin:     call.Origin(loaded.Trail),
		Title:      cmp.Or(document.Title(), document.Caption()),
		TotalChars: document.Text.Chars(),
		Warnings:   tool.Warnings(response, document.CharsetAssumed),
		Versions:   datesOf(versions),
		Note:       document.Note,
	}
	if document.CharsetAssumed && result.Note == "" {
		result.Note = charsetNote(call, loaded.Trail, requested)
	}
	if versions != nil && loaded.Redirects != nil {
		result.Note = "The page now redirects to another text. " + call.Word(fault.ReadSavedCopy)
	}
	if document.Clipped {
		result.Incomplete = model.CutoffSizeCap
	} else if response.Incomplete != nil {
		result.Incomplete = response.Incomplete.Cause
	}
	if response.Cached {
		result.CacheAgeSeconds = new(int(time.Since(response.Received).Seconds()))
	}
	version := tool.Version{Key: loaded.Start().Key, Body: response.Version}
	if call.Offsets.HasChanged(version, wanted.offset) {
		result.Warnings = append(result.Warnings, model.WarningPageChanged)
		result.Note = "The page has changed since that offset was given, so this does not continue the earlier text. " +
			"Read it again from the start."
	}
	wanted.fill(ctx, result, document, call.Budget)
	call.Offsets.Give(version, result.NextOffset)
	return result
}

func image(call tool.Call, loaded resource.Loaded) *model.Image {
	picture := loaded.Document.Picture
	return &model.Image{
		Origin:   call.Origin(loaded.Trail),
		MIMEType: picture.OriginalType,
		Size:     picture.OriginalSize,
		Width:    picture.Width,
		Height:   picture.Height,
		Note:     call.Word(fault.LookAtImage),
	}
}

func file(call tool.Call, trail resource.Trail, unreadable *doc.Unreadable) *model.File {
	described := &model.File{
		Origin:   call.Origin(trail),
		MIMEType: trail.Response.Media.Type,
		Size:     len(trail.Response.Body),
		Note:     unreadable.Reason + " " + call.Word(fault.SaveFile),
	}
	if member := unreadable.Member; member != nil {
		described.MIMEType = member.MediaType
		described.Size = member.Size
		described.Note = unreadable.Reason + " " + call.Word(fault.SaveArchive)
	}
	return described
}

// failed keeps the news about a certificate, which is given only once.
func failed(call tool.Call, trail resource.Trail, err error) error {
	info := call.InfoAt(trail.Target.URL)
	if notices := tool.PinNotices(trail); notices != "" {
		info.TOFUWarning = model.NullableOf(notices)
	}
	return call.About(trail.Start()).Failed(err, info)
}

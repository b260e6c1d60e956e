package fetch

import (
	"context"
	"strings"

	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/generated/settings"
	"github.com/gophermcp/gopher-mcp/impl/internal/doc/gophermap"
	"github.com/gophermcp/gopher-mcp/impl/internal/fault"
	"github.com/gophermcp/gopher-mcp/impl/internal/pipeline"
	"github.com/gophermcp/gopher-mcp/impl/internal/proto/gopher"
	"github.com/gophermcp/gopher-mcp/impl/internal/resource"
	"github.com/gophermcp/gopher-mcp/impl/internal/text"
	"github.com/gophermcp/gopher-mcp/impl/internal/tool"
	"github.com/gophermcp/gopher-mcp/impl/internal/uri"
)

// Gopher is gopher_fetch and gopher_batch_fetch.
type Gopher struct {
	Loader   *resource.Loader
	Protocol gopher.Protocol
	Settings settings.GopherSettings
}

// Fetch is gopher_fetch.
func (g *Gopher) Fetch(
	ctx context.Context, call tool.Call, args model.GopherFetchArguments,
) (model.GopherResult, error) {
	d := g.download(ctx, call, args, nil)
	defer d.release()
	return d.result(call)
}

// Batch is gopher_batch_fetch.
func (g *Gopher) Batch(ctx context.Context, call tool.Call, args model.BatchArguments) (*model.GopherBatch, error) {
	b := batch[model.GopherResult]{
		call: call,
		held: g.Loader.Memory.Held,
		download: func(url string, share *pipeline.Share) finished[model.GopherResult] {
			return g.download(ctx, call, model.GopherFetchArguments{URL: url, Refresh: args.Refresh}, share)
		},
		asResult:  func(failure *model.ErrorResult) model.GopherResult { return failure },
		unmarshal: model.UnmarshalGopherResult,
	}
	results, err := b.run(args.URLs)
	return &model.GopherBatch{Result: results}, err
}

type gopherDownload struct {
	download
	settings      *settings.GopherSettings
	url           gopher.URL
	shownURL      string // as the caller wrote it
	searchIgnored bool
}

func (g *Gopher) download(
	ctx context.Context, call tool.Call, args model.GopherFetchArguments, share *pipeline.Share,
) *gopherDownload {
	d := &gopherDownload{settings: &g.Settings}
	d.download = download{offset: args.Offset, refresh: args.Refresh, share: share}
	d.err = d.parse(args)
	if d.err == nil {
		d.target, d.err = g.Protocol.Target(d.url)
	}
	if d.err == nil {
		d.err = d.fetch(ctx, call, g.Loader)
	}
	if d.err == nil && d.response.Outcome == pipeline.Refusal {
		d.err = d.response.Fault
	}
	return d
}

func (d *gopherDownload) parse(args model.GopherFetchArguments) (err error) {
	written := uri.Split(uri.Unwrap(args.URL))
	d.shownURL = written.String()
	if written.Scheme != uri.Gopher.Name { // in another scheme, the query may be a secret
		d.shownURL = uri.Public(args.URL)
	}
	if d.url, err = gopher.ParseURL(uri.Gopher, args.URL); err != nil {
		return err
	}
	d.searchIgnored = args.Search != "" && d.url.Type != gophermap.Search
	if args.Search != "" && !d.searchIgnored {
		if d.url, err = d.url.WithSearch(args.Search); err != nil {
			return err
		}
		written.Query = "?" + uri.EscapeQuery(args.Search)
		written.Fragment = ""
		d.shownURL = written.String()
		if strings.Contains(args.URL, "%09") {
			d.shownURL = d.url.String()
		}
	}
	d.charset, err = text.Requested(args.Charset)
	return err
}

func (d *gopherDownload) result(call tool.Call) (model.GopherResult, error) {
	call = call.About(d.target)
	info := d.info(call)
	if d.err != nil {
		return nil, call.Failed(d.err, info)
	}
	switch {
	case d.menu != nil:
		return d.menuResult(call, info), nil
	case d.text != nil:
		return d.textResult(call, info), nil
	}
	return &model.GopherBinary{
		Bytes:      d.bodySize(),
		MIMEType:   new(d.response.Media.Type),
		Note:       binaryNote(call),
		Provenance: d.provenance(info, false),
	}, nil
}

// info tells more the further the request got.
func (d *gopherDownload) info(call tool.Call) model.RequestInfo {
	info := call.InfoAt(d.shownURL)
	if d.err != nil && !fault.Has(d.err, model.CodeNotFetchable) {
		return info
	}
	info.Host = model.NullableOf(d.url.Host)
	info.Port = new(d.url.Port)
	info.Type = call.Budget.Quote(string(d.url.Type))
	info.Selector = new(call.Budget.Quote(d.url.Selector))
	if d.err != nil {
		return info
	}
	info.Timestamp = d.timestamp()
	if d.searchIgnored {
		info.SearchIgnored = new(true)
	}
	return info
}

func (d *gopherDownload) textResult(call tool.Call, info model.RequestInfo) *model.GopherText {
	body := d.text
	result := &model.GopherText{
		Charset:    body.charset,
		Bytes:      d.bodySize(),
		TextWindow: body.lastWindow(),
		Provenance: d.provenance(info, body.charsetAssumed),
	}
	room := call.Budget.RoomAfter(result)
	result.Text, result.TextWindow = body.window(d.offset, d.settings.MaxRenderedChars, room)
	d.noteOffset(call, result.NextOffset)
	return result
}

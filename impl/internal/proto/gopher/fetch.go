package gopher

import (
	"context"
	"strings"
	"time"

	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/impl/internal/fault"
	"github.com/gophermcp/gopher-mcp/impl/internal/pipeline"
	"github.com/gophermcp/gopher-mcp/impl/internal/resource"
	content "github.com/gophermcp/gopher-mcp/impl/internal/text"
	"github.com/gophermcp/gopher-mcp/impl/internal/uri"
	"github.com/gophermcp/gopher-mcp/impl/internal/window"
)

// call is one gopher_fetch, once its download is over.
type call struct {
	Client
	args     model.GopherFetchArguments
	echo     string // the URL as the caller wrote it
	url      URL
	charset  content.Charset
	response pipeline.Response
	err      error
}

// Fetch downloads a URL for gopher_fetch.
func (c Client) Fetch(ctx context.Context, args model.GopherFetchArguments) window.Download[model.GopherResult] {
	f := &call{Client: c, args: args, echo: uri.Public(args.URL)}
	f.err = f.download(ctx)
	return window.Download[model.GopherResult]{Cut: f.result, Bytes: f.response.Size()}
}

func (f *call) download(ctx context.Context) (err error) {
	written := uri.Split(strings.TrimSpace(f.args.URL))
	if written.Scheme == Plain.Name {
		f.echo = written.String()
	}
	if f.url, err = ParseURL(Plain, f.args.URL); err != nil {
		return err
	}
	if f.args.Search != "" && f.url.Type == Search {
		if f.url, err = f.url.WithSearch(f.args.Search); err != nil {
			return err
		}
		written.Query, written.Fragment = "?"+uri.EscapeQuery(f.args.Search), ""
		if f.echo = written.String(); strings.Contains(f.args.URL, "%09") {
			f.echo = f.url.String()
		}
	}
	if f.charset, err = content.Requested(f.args.Charset); err != nil {
		return err
	}
	r, err := f.open(f.url)
	if err != nil {
		return err
	}
	if f.response, err = r.Fetch(ctx, pipeline.Options{Refresh: f.args.Refresh, Continues: f.args.Offset > 0}); err != nil {
		return err
	}
	if f.response.Outcome == pipeline.Refusal {
		return f.response.Fault
	}
	return nil
}

func (f *call) result(budget window.Budget) model.GopherResult {
	info := model.RequestInfo{URL: new(budget.Echo(f.echo)), Timestamp: model.InstantOf(time.Now())}
	if f.err == nil || fault.Has(f.err, model.CodeNotFetchable) {
		info.Host, info.Port = model.NullableOf(f.url.Host), &f.url.Port
		info.Type, info.Selector = budget.Echo(string(f.url.Type)), new(budget.Echo(f.url.Selector))
	}
	if f.err != nil {
		return budget.Failure(f.err, info)
	}
	info.Timestamp = f.response.Timestamp()
	if f.args.Search != "" && f.url.Type != Search {
		info.SearchIgnored = new(true)
	}

	switch media := f.response.Media; {
	case media.Type == menuMedia:
		return f.menu(budget, info)
	case media.IsText():
		return f.text(budget, info)
	default:
		return &model.GopherBinary{Bytes: len(f.response.Body), MIMEType: &media.Type, Note: resource.BinaryNote, Provenance: f.response.Provenance(info, false)}
	}
}

func (f *call) text(budget window.Budget, info model.RequestInfo) *model.GopherText {
	text := resource.Text(f.response, f.charset, decodeText)
	result := &model.GopherText{
		Charset: text.Charset, Bytes: len(f.response.Body),
		TextWindow: model.TextWindow{TotalChars: new(text.Chars())}, Provenance: f.response.Provenance(info, text.Assumed),
	}
	result.Text, result.TextWindow = window.Text(text.Text, f.args.Offset, f.Settings.MaxRenderedChars, budget.Beside(result))
	return result
}

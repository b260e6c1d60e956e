package gemini

import (
	"cmp"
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

// call is one gemini_fetch, once its download is over.
type call struct {
	Client
	args     model.GeminiFetchArguments
	url      URL
	page     string // the canonical URL, without its query
	charset  content.Charset
	response pipeline.Response
	err      error
}

// Fetch downloads a URL for gemini_fetch.
func (c Client) Fetch(ctx context.Context, args model.GeminiFetchArguments) window.Download[model.GeminiResult] {
	f := &call{Client: c, args: args}
	f.err = f.download(ctx)
	return window.Download[model.GeminiResult]{Cut: f.result, Bytes: f.response.Size()}
}

func (f *call) download(ctx context.Context) (err error) {
	if f.url, err = ParseURL(f.args.URL, f.args.Input); err != nil {
		return err
	}
	if f.charset, err = content.Requested(f.args.Charset); err != nil {
		return err
	}
	r := f.open(f.url)
	if err := r.SignIn(); err != nil {
		return err
	}
	f.page = r.URL
	f.response, err = r.Fetch(ctx, pipeline.Options{Refresh: f.args.Refresh, Continues: f.args.Offset > 0})
	return err
}

func (f *call) result(budget window.Budget) model.GeminiResult {
	info, reply := f.info(budget), f.response
	if f.err != nil {
		return budget.Failure(f.err, info)
	}
	switch status := model.Status(reply.Status); reply.Outcome {
	case pipeline.Refusal:
		return budget.Failure(reply.Fault, info)
	case pipeline.Prompt:
		return &model.GeminiInput{Prompt: budget.Echo(reply.Meta), Sensitive: reply.Sensitive, RequestInfo: info}
	case pipeline.NeedsIdentity:
		return &model.GeminiCertificate{
			Message: budget.Echo(reply.Meta), Status: reply.Status, Required: status == model.StatusCertificateRequired,
			NextStep: reply.Advice, RequestInfo: info,
		}
	case pipeline.Redirect:
		target := uri.Split(reply.Target)
		host, _ := target.Hostname()
		return &model.GeminiRedirect{
			NewURL: reply.Target, Permanent: status == model.StatusPermanentRedirect,
			CrossHost: new(target.Authority != "" && host != f.url.Host), Scheme: &target.Scheme, RequestInfo: info,
		}
	}
	return f.content(budget, info)
}

// info tells more the further the request got. It never holds the query.
func (f *call) info(budget window.Budget) model.RequestInfo {
	info := model.RequestInfo{Timestamp: model.InstantOf(time.Now())}
	if f.err != nil && !fault.Has(f.err, model.CodeBlockedByRobots, model.CodeRobotsUnavailable) {
		info.URL = new(budget.Echo(uri.Public(f.args.URL)))
		return info
	}
	info.URL, info.Path = new(budget.Echo(f.page)), budget.Echo(f.url.CleanPath())
	info.Host, info.Port = model.NullableOf(f.url.Host), &f.url.Port
	if f.err == nil {
		security := f.response.Security
		info.Timestamp, info.HasQuery = f.response.Timestamp(), new(f.url.Query != "")
		info.TLSVersion, info.Cipher = model.NullableOf(security.Version), model.NullableOf(security.Cipher)
		info.CertFingerprint = model.NullableOf(security.Fingerprint.Prefixed())
		info.TOFUWarning, info.ClientCertWarning = model.NullableOf(security.Notice), security.IdentityWarning
	}
	return info
}

func (f *call) content(budget window.Budget, info model.RequestInfo) model.GeminiResult {
	media, size := f.response.Media, len(f.response.Body)
	mimeType := model.MIMEType{Charset: cmp.Or(media.Charset, "utf-8"), Lang: model.NullableOf(media.Lang).Value}
	mimeType.Type, mimeType.Subtype, _ = strings.Cut(media.Type, "/")
	if !media.IsText() {
		return &model.GeminiBinary{MIMEType: mimeType, Size: size, Note: resource.BinaryNote, Provenance: f.response.Provenance(info, false)}
	}

	text := resource.Text(f.response, f.charset, func(body string, charset content.Charset) content.Decoded { return charset.Decode(body) })
	position, provenance := model.TextWindow{TotalChars: new(text.Chars())}, f.response.Provenance(info, text.Assumed)
	offset, maxChars := f.args.Offset, f.Settings.MaxRenderedChars
	if media.Type == content.Gemtext {
		result := &model.GeminiGemtext{Charset: text.Charset, Lang: mimeType.Lang, Size: size, TextWindow: position, Provenance: provenance}
		lines := text.Gemtext.Window(uri.Split(f.page), offset, maxChars, budget.Beside(result))
		result.Document, result.PartialLine, result.TextWindow = lines.GemtextDocument, lines.Partial, lines.TextWindow
		return result
	}
	mimeType.Charset = text.Charset
	result := &model.GeminiSuccess{MIMEType: mimeType, Size: size, TextWindow: position, Provenance: provenance}
	result.Content, result.TextWindow = window.Text(text.Text, offset, maxChars, budget.Beside(result))
	return result
}

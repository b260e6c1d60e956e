package fetch

import (
	"cmp"
	"context"
	"strings"

	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/generated/settings"
	"github.com/gophermcp/gopher-mcp/impl/internal/fault"
	"github.com/gophermcp/gopher-mcp/impl/internal/pipeline"
	"github.com/gophermcp/gopher-mcp/impl/internal/proto/gemini"
	"github.com/gophermcp/gopher-mcp/impl/internal/resource"
	"github.com/gophermcp/gopher-mcp/impl/internal/text"
	"github.com/gophermcp/gopher-mcp/impl/internal/tool"
	"github.com/gophermcp/gopher-mcp/impl/internal/uri"
)

// Gemini is gemini_fetch and gemini_batch_fetch.
type Gemini struct {
	Loader   *resource.Loader
	Settings settings.GeminiSettings
}

// Fetch is gemini_fetch.
func (g *Gemini) Fetch(
	ctx context.Context, call tool.Call, args model.GeminiFetchArguments,
) (model.GeminiResult, error) {
	d := g.download(ctx, call, args, nil)
	defer d.release()
	return d.result(call)
}

// Batch is gemini_batch_fetch.
func (g *Gemini) Batch(ctx context.Context, call tool.Call, args model.BatchArguments) (*model.GeminiBatch, error) {
	b := batch[model.GeminiResult]{
		call: call,
		held: g.Loader.Memory.Held,
		download: func(url string, share *pipeline.Share) finished[model.GeminiResult] {
			return g.download(ctx, call, model.GeminiFetchArguments{URL: url, Refresh: args.Refresh}, share)
		},
		asResult:  func(failure *model.ErrorResult) model.GeminiResult { return failure },
		unmarshal: model.UnmarshalGeminiResult,
	}
	results, err := b.run(args.URLs)
	return &model.GeminiBatch{Result: results}, err
}

type geminiDownload struct {
	download
	maxChars int
	written  string // the URL as the caller wrote it, which may hold a secret
}

func (g *Gemini) download(
	ctx context.Context, call tool.Call, args model.GeminiFetchArguments, share *pipeline.Share,
) *geminiDownload {
	d := &geminiDownload{maxChars: g.Settings.MaxRenderedChars, written: args.URL}
	d.download = download{offset: args.Offset, refresh: args.Refresh, share: share}
	_, d.err = gemini.ParseURL(args.URL, args.Input) // the loader would take any scheme
	if d.err == nil {
		d.target, d.err = g.Loader.Open(args.URL, args.Input)
	}
	if d.err == nil {
		d.charset, d.err = text.Requested(args.Charset)
	}
	if d.err == nil {
		d.err = d.fetch(ctx, call, g.Loader)
	}
	return d
}

func (d *geminiDownload) result(call tool.Call) (model.GeminiResult, error) {
	call = call.About(d.target)
	info := d.info(call)
	if d.err != nil {
		return nil, call.Failed(d.err, info)
	}
	head := d.response.Head
	switch head.Outcome {
	case pipeline.Refusal:
		return nil, call.Failed(head.Fault, info)
	case pipeline.Prompt:
		return &model.GeminiInput{
			Prompt:      call.Budget.Quote(head.Meta),
			Sensitive:   head.Sensitive,
			RequestInfo: info,
		}, nil
	case pipeline.NeedsIdentity:
		return &model.GeminiCertificate{
			Message:     call.Budget.Quote(head.Meta),
			Status:      head.Status,
			Required:    model.Status(head.Status) == model.StatusCertificateRequired,
			NextStep:    call.Word(head.Hint),
			RequestInfo: info,
		}, nil
	case pipeline.Redirect:
		return d.redirect(call, info), nil
	default:
		return d.content(call, info), nil
	}
}

// info tells more the further the request got. It never holds the query.
func (d *geminiDownload) info(call tool.Call) model.RequestInfo {
	if d.err != nil && !fault.Has(d.err, model.CodeBlockedByRobots, model.CodeRobotsUnavailable) {
		return call.InfoAt(uri.Public(d.written))
	}
	info := call.InfoAt(d.target.URL)
	info.Host = model.NullableOf(d.target.Host)
	info.Port = new(d.target.Port)
	info.Path = call.Budget.Quote(d.target.Scope.Path)
	if d.err != nil {
		return info
	}
	security := d.response.Security
	info.Timestamp = d.timestamp()
	info.HasQuery = new(d.target.HasQuery)
	info.TLSVersion = model.NullableOf(security.Version)
	info.Cipher = model.NullableOf(security.Cipher)
	info.CertFingerprint = model.NullableOf(security.Fingerprint.Prefixed())
	info.TOFUWarning = model.NullableOf(security.PinNotice)
	info.ClientCertWarning = security.IdentityWarning
	return info
}

func (d *geminiDownload) redirect(call tool.Call, info model.RequestInfo) *model.GeminiRedirect {
	shown, queryDropped := d.target.Conceal(d.response.Location)
	location := uri.Split(shown)
	host, _ := location.Hostname()
	result := &model.GeminiRedirect{
		NewURL:      shown,
		Permanent:   model.Status(d.response.Status) == model.StatusPermanentRedirect,
		CrossHost:   new(location.Authority != "" && host != d.target.Host),
		Scheme:      &location.Scheme,
		RequestInfo: info,
	}
	if queryDropped {
		result.NextStep = call.Word(fault.SendInputAgain)
	}
	return result
}

func (d *geminiDownload) content(call tool.Call, info model.RequestInfo) model.GeminiResult {
	media := d.response.Media
	mimeType := model.MIMEType{Charset: cmp.Or(media.Charset, "utf-8"), Lang: model.NullableOf(media.Lang).Value}
	mimeType.Type, mimeType.Subtype, _ = strings.Cut(media.Type, "/")
	if !media.IsText() {
		return &model.GeminiBinary{
			MIMEType:   mimeType,
			Size:       d.bodySize(),
			Note:       binaryNote(call),
			Provenance: d.provenance(info, false),
		}
	}

	body := d.text
	if media.Type == text.Gemtext {
		result := &model.GeminiGemtext{
			Charset:    body.charset,
			Lang:       mimeType.Lang,
			Size:       d.bodySize(),
			TextWindow: body.lastWindow(),
			Provenance: d.provenance(info, body.charsetAssumed),
		}
		lines := body.gemtextWindow(uri.Split(d.target.URL), d.offset, d.maxChars, call.Budget.RoomAfter(result))
		result.Document = lines.GemtextDocument
		result.PartialLine = lines.partial
		result.TextWindow = lines.TextWindow
		d.noteOffset(call, result.NextOffset)
		return result
	}
	mimeType.Charset = body.charset
	result := &model.GeminiSuccess{
		MIMEType:   mimeType,
		Size:       d.bodySize(),
		TextWindow: body.lastWindow(),
		Provenance: d.provenance(info, body.charsetAssumed),
	}
	result.Content, result.TextWindow = body.window(d.offset, d.maxChars, call.Budget.RoomAfter(result))
	d.noteOffset(call, result.NextOffset)
	return result
}

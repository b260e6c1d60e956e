// Package read is smolnet_read: any URL as one compact page.
package read

import (
	"cmp"
	"context"
	"time"

	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/impl/internal/pipeline"
	"github.com/gophermcp/gopher-mcp/impl/internal/resource"
	content "github.com/gophermcp/gopher-mcp/impl/internal/text"
	"github.com/gophermcp/gopher-mcp/impl/internal/uri"
	"github.com/gophermcp/gopher-mcp/impl/internal/window"
)

// Reader reads the URLs of its schemes.
type Reader struct {
	Schemes resource.Schemes
	Budget  window.Budget
	// ForPerson is for one page asked for at a terminal, which robots.txt does not govern.
	ForPerson bool
}

// Read returns the result, and the picture that goes with one of kind image.
func (r Reader) Read(ctx context.Context, args model.ReadArguments) (model.ReadResult, *Picture) {
	wanted, errSelection := parseSelection(args)
	charset, errCharset := content.Requested(args.Charset)
	start, errURL := r.Schemes.Open(args.URL, args.Input)
	if err := cmp.Or(errURL, errCharset, errSelection); err != nil {
		return r.Budget.FailureAt(uri.Public(args.URL), err), nil
	}

	// A command has no earlier download to go on from.
	opts := pipeline.Options{Refresh: args.Refresh, Continues: args.Offset > 0 && !r.ForPerson, Revisits: wanted.narrows(), AcceptCut: true, IgnoreRobots: r.ForPerson}
	trail, err := r.Schemes.Fetch(ctx, start, opts)
	if err != nil {
		failure := r.Budget.FailureAt(trail.URL, err)
		if notice := trail.Origin.TOFUWarning; notice != "" {
			failure.RequestInfo.TOFUWarning = model.NullableOf(notice)
		}
		return failure, nil
	}

	trail.Origin.URL = r.Budget.Echo(trail.Origin.URL)
	for i, url := range trail.Origin.Redirects {
		trail.Origin.Redirects[i] = r.Budget.Echo(url)
	}
	if answer := NotContent(trail, r.Budget); answer != nil {
		return answer, nil
	}
	reply := trail.Response
	if !reply.Media.IsText() {
		return file(ctx, trail.Origin, reply)
	}

	document := trail.Page(reply, charset)
	result := &model.Page{
		Origin: trail.Origin, Title: cmp.Or(document.Title(), document.Caption()), TotalChars: document.Text.Chars(),
		Incomplete: reply.Cutoff, Warnings: reply.Warnings(document.Assumed),
	}
	if document.Clipped {
		result.Incomplete = model.CutoffSizeCap
	}
	if reply.Cached {
		result.CacheAgeSeconds = new(int(time.Since(reply.Received).Seconds()))
	}
	wanted.fill(result, document, r.Budget)
	return result, nil
}

// NotContent returns the result for a trail that ended in a prompt, a redirect or a demand for an identity, or else nil.
func NotContent(trail resource.Trail, budget window.Budget) model.ReadResult {
	switch reply := trail.Response; reply.Outcome {
	case pipeline.Prompt:
		return &model.Prompt{Origin: trail.Origin, Prompt: budget.Echo(reply.Meta), Sensitive: model.NullableOf(reply.Sensitive).Value}
	case pipeline.Redirect:
		return &model.Redirect{Origin: trail.Origin, NewURL: reply.Target, Note: trail.Unfollowed}
	case pipeline.NeedsIdentity:
		return &model.Challenge{Origin: trail.Origin, Message: budget.Echo(reply.Meta), Status: reply.Status, NextStep: reply.Advice}
	}
	return nil
}

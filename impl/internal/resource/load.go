package resource

import (
	"context"
	"strings"
	"time"

	"github.com/gophermcp/gopher-mcp/impl/internal/doc"
	"github.com/gophermcp/gopher-mcp/impl/internal/pipeline"
	"github.com/gophermcp/gopher-mcp/impl/internal/proto"
	"github.com/gophermcp/gopher-mcp/impl/internal/text"
)

// Options say who a document is for, and how to get it.
type Options struct {
	Purpose pipeline.Purpose
	Cache   pipeline.CacheMode
	// StartBy, if set, gives SLOW_DOWN instead of waiting for a turn beyond it.
	StartBy time.Time
	// Charset, if set, overrules the one that the reply declares.
	Charset text.Charset
	// MayFollow, if set, has the last word on each redirect.
	MayFollow func(to *proto.Target) bool
}

// isAnonymous reports whether identities stay at home. A walk acts for nobody.
func (o Options) isAnonymous() bool { return o.Purpose == pipeline.ForIndex }

// Loaded is where a URL led, and what is there.
type Loaded struct {
	Trail
	// Document is nil if the trail ends in a prompt, a redirect or a demand for an identity.
	Document *doc.Document
}

// Load follows start and decodes the reply. Text that was cut short is decoded as far as it came.
// The trail is good even with an error, which is a fault or a *doc.Unreadable.
// A caller who goes on to work on the document holds a memory lease around both.
func (l *Loader) Load(ctx context.Context, start *proto.Target, opts Options) (Loaded, error) {
	ctx, release := l.Memory.Lease(ctx)
	defer release()
	trail, err := l.Follow(ctx, start, opts)
	loaded := Loaded{Trail: trail}
	if err != nil || trail.Response.Outcome != pipeline.Content {
		return loaded, err
	}
	response := trail.Response
	if response.Incomplete != nil && (!response.Media.IsText() || response.Body == "") {
		return loaded, response.Incomplete.Fault
	}
	if opts.Purpose == pipeline.ForIndex && strings.HasPrefix(response.Media.Type, "image/") && !response.Media.IsText() {
		return loaded, &doc.Unreadable{Reason: "An image has no text."}
	}
	loaded.Document, err = pipeline.View(ctx, response, opts.Charset.Label+" "+trail.Target.URL, func() (*doc.Document, int, error) {
		document, err := l.Decoders.Decode(ctx, SourceOf(trail.Target, response, opts.Charset))
		if err != nil {
			return nil, 0, err
		}
		return document, document.Size(response.Body), nil
	})
	return loaded, err
}

// SourceOf returns the content of a response as a decoder takes it.
func SourceOf(target *proto.Target, response pipeline.Response, requested text.Charset) doc.Source {
	return doc.Source{
		Key:              target.Key,
		URL:              target.URL,
		Media:            response.Media,
		Body:             response.Body,
		RequestedCharset: requested,
		Unframe:          target.Unframe,
	}
}

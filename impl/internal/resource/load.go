package resource

import (
	"context"
	"strings"
	"time"

	"github.com/gophermcp/gopher-mcp/impl/internal/doc"
	"github.com/gophermcp/gopher-mcp/impl/internal/fault"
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
	// Share is set by a call that loads from many hosts side by side.
	Share *pipeline.Share
	// Charset, if set, overrules the one that the reply declares.
	Charset text.Charset
	// Anonymous sends no identity, whatever the purpose.
	Anonymous bool
	// MayFollow, if set, has the last word on each redirect.
	MayFollow func(to *proto.Target) bool
}

// isAnonymous reports whether identities stay at home. A walk acts for nobody.
func (o Options) isAnonymous() bool { return o.Anonymous || o.Purpose.IsWalk() }

// Loaded is where a URL led, and what is there.
type Loaded struct {
	Trail
	// Document is nil if the trail ends in a prompt, a redirect or a demand for an identity.
	Document *doc.Document

	loader *Loader
}

// Release lets other large replies go on. It may be called twice, or after an error.
func (l Loaded) Release() { l.Response.Release() }

// Reserve waits until there is memory for more work on the document.
func (l Loaded) Reserve(ctx context.Context, bytes int) error {
	return l.Response.Pass.Reserve(ctx, bytes)
}

// Load follows start and decodes the reply. Text that was cut short is decoded as far as it came.
// If the reply is an archive, start's fragment names the member to decode.
// The trail is good even with an error, which is a fault or a *doc.Unreadable.
// The caller releases what is loaded, and does so before it waits for another load.
func (l *Loader) Load(ctx context.Context, start *proto.Target, opts Options) (Loaded, error) {
	opts.Cache = cacheModeFor(start, opts.Cache)
	trail, err := l.follow(start, opts, l.fetcher(ctx, opts))
	loaded := Loaded{Trail: trail, loader: l}
	if err == nil && trail.Response.Outcome == pipeline.Content {
		err = l.addDocument(ctx, &loaded, opts)
	}
	if err != nil {
		loaded.Release()
	}
	return loaded, err
}

// addDocument decodes the content that a trail ends in.
func (l *Loader) addDocument(ctx context.Context, loaded *Loaded, opts Options) (err error) {
	defer fault.Recover(&err) // or the reply would keep its place at the gate for ever
	target, response := loaded.Target, loaded.Response
	if response.Incomplete != nil && (!response.Media.IsText() || response.Body == "") {
		return response.Incomplete.Fault
	}
	view := opts.Charset.Label + " " + target.URL
	loaded.Document, err = pipeline.View(ctx, response, view, func() (*doc.Document, int, error) {
		source := SourceOf(target, response, opts.Charset)
		source.Allowance = loaded.newAllowance()
		source.Denies = l.Protocols[target.Scheme()].Denies
		document, err := l.decode(ctx, source, opts.Purpose)
		if err != nil {
			return nil, 0, err
		}
		return document, document.Size(response.Body), nil
	})
	if member := loaded.Start().Fragment; err == nil && member != "" && loaded.Document.Archive != nil {
		*loaded, err = l.loadMember(ctx, *loaded, member, opts)
	}
	return err
}

func (l *Loader) decode(ctx context.Context, source doc.Source, purpose pipeline.Purpose) (*doc.Document, error) {
	if purpose.IsWalk() && strings.HasPrefix(source.Media.Type, "image/") && !source.Media.IsText() {
		return nil, doc.NewUnreadable("An image has no text.")
	}
	return l.Decoders.Decode(ctx, source)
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
		HasSecretQuery:   target.HasSecret(),
	}
}

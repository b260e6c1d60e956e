// Package resource is the one way from a URL to a document: Open names the target,
// and Load gets past its redirects and decodes what is there.
package resource

import (
	"context"
	"io"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/gophermcp/gopher-mcp/impl/internal/doc"
	"github.com/gophermcp/gopher-mcp/impl/internal/memory"
	"github.com/gophermcp/gopher-mcp/impl/internal/memory/lru"
	"github.com/gophermcp/gopher-mcp/impl/internal/pipeline"
	"github.com/gophermcp/gopher-mcp/impl/internal/proto"
	"github.com/gophermcp/gopher-mcp/impl/internal/store/identity"
	"github.com/gophermcp/gopher-mcp/impl/internal/uri"
)

// Loader joins the protocols, the pipeline and the decoders.
type Loader struct {
	Protocols  map[string]Protocol // by scheme
	Decoders   doc.Decoders
	Identities *identity.Store // nil when client certificates are off
	Memory     *memory.Ledger

	promptsOnce sync.Once
	promptKinds *lru.Cache[string, proto.PromptKind]
}

// Protocol is how the URLs of one scheme are read.
type Protocol struct {
	Open     proto.Opener
	Pipeline *pipeline.Client
	// MaxUnpacked is the most bytes that one reading may unpack from a reply.
	MaxUnpacked int
	// Denies, if set, reports whether a media type must be refused, also inside an archive.
	Denies func(mediaType string) bool
}

// Open parses a URL of any scheme, with the user's input if there is any. It does no I/O.
func (l *Loader) Open(url string, input *string) (*proto.Target, error) {
	url = uri.Unwrap(url)
	written := uri.Split(url)
	protocol, ok := l.Protocols[written.Scheme]
	if !ok {
		schemes := strings.Join(slices.Sorted(maps.Keys(l.Protocols)), "://, ")
		return nil, uri.WrongScheme(written, "one of "+schemes+"://")
	}
	url, fragment, _ := strings.Cut(url, "#") // it is never sent, so no protocol's limits apply to it
	target, err := protocol.Open(url, input)
	if err != nil {
		return nil, err
	}
	target.Fragment = uri.Unescape(fragment)
	if target.HasSecret() {
		target.Answers, _ = l.prompts().Get(target.URL)
	}
	return target, nil
}

// SignIn attaches the identity that covers a target, if there is one.
func (l *Loader) SignIn(target *proto.Target) (err error) {
	if l.Identities != nil && target.Scope != nil {
		target.Identity, err = l.Identities.For(*target.Scope)
	}
	return err
}

// Fetch makes one request, and follows no redirect. The caller releases the response.
func (l *Loader) Fetch(ctx context.Context, target *proto.Target, opts pipeline.Options) (pipeline.Response, error) {
	response, err := l.PipelineOf(target).Fetch(ctx, target.Request, opts)
	if err == nil && response.Outcome == pipeline.Prompt {
		l.notePrompt(target, response.Head)
	}
	return response, err
}

// Stream follows start, and writes the exact bytes of what it leads to.
func (l *Loader) Stream(ctx context.Context, start *proto.Target, w io.Writer) (Trail, error) {
	opts := Options{Purpose: pipeline.ForPerson}
	return l.follow(start, opts, func(target *proto.Target) (pipeline.Response, error) {
		return l.PipelineOf(target).Stream(ctx, target.Request, w)
	})
}

// Forget drops what was fetched from a server, whose pin or identity has changed.
func (l *Loader) Forget(at uri.Endpoint) {
	for _, protocol := range l.Protocols {
		protocol.Pipeline.Forget(at)
	}
}

// PipelineOf returns the client that runs a target's requests.
func (l *Loader) PipelineOf(target *proto.Target) *pipeline.Client {
	return l.Protocols[target.Scheme()].Pipeline
}

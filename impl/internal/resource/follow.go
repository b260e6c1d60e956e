package resource

import (
	"context"
	"slices"

	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/impl/internal/fault"
	"github.com/gophermcp/gopher-mcp/impl/internal/pipeline"
	"github.com/gophermcp/gopher-mcp/impl/internal/proto"
	"github.com/gophermcp/gopher-mcp/impl/internal/store/identity"
	"github.com/gophermcp/gopher-mcp/impl/internal/uri"
)

// MaxRedirects is the longest chain that is followed.
const MaxRedirects = 5

// ErrRedirectsDoNotEnd is for a chain that loops or is too long.
var ErrRedirectsDoNotEnd = fault.New(model.CodeInvalidRedirect,
	"The redirects go round in a loop, or there are more than %d in a row.", MaxRedirects)

type fetchFunc func(*proto.Target) (pipeline.Response, error)

// fetcher returns the function that makes the requests of one trail, all within one timeout.
func (l *Loader) fetcher(ctx context.Context, opts Options) fetchFunc {
	next := pipeline.Options{Purpose: opts.Purpose, Cache: opts.Cache, StartBy: opts.StartBy, Share: opts.Share}
	return func(target *proto.Target) (pipeline.Response, error) {
		response, err := l.Fetch(ctx, target, next)
		next = next.AfterRedirect(response)
		return response, err
	}
}

// follow fetches start, and then each URL that it redirects to. No redirect inherits a query.
// A refusal is an error. The trail always names the last URL that was tried.
func (l *Loader) follow(start *proto.Target, opts Options, fetch fetchFunc) (Trail, error) {
	trail := Trail{Target: start}
	if err := l.signInFor(opts, start); err != nil {
		return trail, err
	}
	for {
		if err := trail.visit(fetch); err != nil {
			return trail, err
		}
		if trail.Response.Outcome != pipeline.Redirect {
			return trail, nil
		}
		next, stop, err := l.nextTarget(trail, opts)
		if next == nil {
			trail.Stop = stop
			return trail, err
		}
		trail.Response.Release()
		trail.Redirects = append(trail.Redirects, trail.Target)
		trail.Target = next
	}
}

// nextTarget returns where a trail's redirect leads, or why it is not followed.
func (l *Loader) nextTarget(trail Trail, opts Options) (*proto.Target, Stop, error) {
	location := trail.Response.Location
	if _, ok := l.Protocols[uri.Split(location).Scheme]; !ok {
		return nil, OtherScheme, nil
	}
	next, err := l.Open(location, nil)
	if err != nil {
		const unusable = "The server redirected to a URL that cannot be used. %s"
		return nil, NotStopped, fault.New(model.CodeInvalidRedirect, unusable, fault.From(err).Message)
	}
	next.RevealQuery() // the server wrote it
	trail.Start().ConcealFrom(next)
	if err := l.signInFor(opts, next); err != nil {
		return nil, NotStopped, err
	}
	switch {
	case trail.hasVisited(next) || len(trail.Redirects) >= MaxRedirects:
		return nil, NotStopped, ErrRedirectsDoNotEnd
	case submitsElsewhere(trail.Target, next):
		return nil, WouldSubmit, nil
	case actsAsUser(trail.Target, next):
		return nil, WouldUseIdentity, nil
	case opts.MayFollow != nil && !opts.MayFollow(next):
		return nil, Declined, nil
	}
	if !trail.Start().Submits { // the query is only the server's name for a page, so asking again repeats no input
		next.Submits = false
	}
	return next, NotStopped, nil
}

func (l *Loader) signInFor(opts Options, target *proto.Target) error {
	if opts.isAnonymous() {
		return nil
	}
	return l.SignIn(target)
}

func (t Trail) hasVisited(target *proto.Target) bool {
	isSame := func(visited *proto.Target) bool { return visited.Key == target.Key }
	return isSame(t.Target) || slices.ContainsFunc(t.Redirects, isSame)
}

// submitsElsewhere reports whether a redirect would send data in another protocol, or pass input on to another server.
func submitsElsewhere(from, to *proto.Target) bool {
	if !to.HasQuery || to.Prompt != "" {
		return false
	}
	return to.Scheme() != from.Scheme() || from.Submits && to.Endpoint != from.Endpoint
}

// actsAsUser reports whether a redirect would post under an identity, or leads into its scope from outside.
// The pages of one scope may have many authors, so none of them can post for the user.
func actsAsUser(from, to *proto.Target) bool {
	if to.Identity == nil {
		return false
	}
	if to.Submits {
		return true
	}
	return from.Identity == nil || !to.Identity.Covers(identity.Scope{Endpoint: from.Endpoint, Path: from.Path})
}

package resource

import (
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/impl/internal/fault"
	"github.com/gophermcp/gopher-mcp/impl/internal/pipeline"
	"github.com/gophermcp/gopher-mcp/impl/internal/store/identity"
	"github.com/gophermcp/gopher-mcp/impl/internal/uri"
)

// MaxRedirects is how many redirects in a row are followed.
const MaxRedirects = 5

// ErrRedirectsDoNotEnd is for a chain that loops or is too long.
var ErrRedirectsDoNotEnd = fault.New(model.CodeInvalidRedirect, "The redirects go round in a loop, or there are more than %d in a row.", MaxRedirects)

// Schemes holds the Opener of each scheme that can be read.
type Schemes map[string]Opener

// Open parses a URL of any of the schemes.
func (s Schemes) Open(url string, input *string) (*Resource, error) {
	scheme := uri.Split(strings.TrimSpace(url)).Scheme
	open, ok := s[scheme]
	if !ok {
		return nil, fault.Invalid("The URL must start with one of %s://.", strings.Join(slices.Sorted(maps.Keys(s)), "://, ")).Then(uri.Advice(scheme))
	}
	return open(url, input)
}

// Trail is where following a URL ended.
type Trail struct {
	*Resource
	Response pipeline.Response
	Origin   model.Origin
	// Unfollowed says why a final Redirect was not followed.
	Unfollowed string
}

// Fetch follows start through the pipeline, under one deadline.
func (s Schemes) Fetch(ctx context.Context, start *Resource, opts pipeline.Options) (Trail, error) {
	return s.Follow(start, func(hop *Resource) (pipeline.Response, error) {
		response, err := hop.Fetch(ctx, opts)
		opts.Spent = response.Spent
		opts.Refresh = opts.Refresh || hop.Private && !response.Cached // input may have changed the page that it leads to
		return response, err
	})
}

// Follow gets start, and then each place that it redirects to. A hop has no query but the one that the server wrote.
// A refusal is an error. The trail always names the last place that was tried.
func (s Schemes) Follow(start *Resource, get func(*Resource) (pipeline.Response, error)) (Trail, error) {
	trail := Trail{Resource: start, Origin: model.Origin{URL: start.URL}}
	err := start.SignIn()
	for sent := []string{}; err == nil; {
		if trail.Prompt != "" {
			trail.Response = pipeline.Response{Reply: &pipeline.Reply{Head: pipeline.Head{Outcome: pipeline.Prompt, Meta: trail.Prompt}}}
			break
		}
		if trail.Response, err = get(trail.Resource); err != nil {
			break
		}
		trail.note(trail.Response)
		if trail.Response.Outcome == pipeline.Refusal {
			return trail, trail.Response.Fault
		}
		if trail.Response.Outcome != pipeline.Redirect {
			break
		}
		sent = append(sent, trail.URL+trail.Wire)
		var next *Resource
		if next, trail.Unfollowed, err = s.hop(trail, sent); next == nil {
			break
		}
		trail.Resource, trail.Origin.URL, trail.Origin.Redirects = next, next.URL, append(trail.Origin.Redirects, trail.URL)
	}
	return trail, err
}

// hop returns the next resource, or why there is none.
func (s Schemes) hop(from Trail, sent []string) (next *Resource, unfollowed string, err error) {
	target := from.Response.Target
	if scheme := uri.Split(target).Scheme; s[scheme] == nil {
		return nil, "The target is not on the small internet. " + uri.Advice(scheme), nil
	}
	if next, err = s.Open(target, nil); err != nil {
		return nil, "", fault.New(model.CodeInvalidRedirect, "The server redirected to a URL that cannot be used. %s", fault.From(err).Message)
	}
	switch err := next.SignIn(); {
	case err != nil:
		return nil, "", err
	case slices.Contains(sent, next.URL+next.Wire) || len(sent) > MaxRedirects:
		return nil, "", ErrRedirectsDoNotEnd
	case next.HasQuery && next.Prompt == "" && (next.Scheme() != from.Scheme() || from.Private && next.Endpoint != from.Endpoint):
		return nil, "Following it would submit data to another server. Read new_url only if the user wants that.", nil
	case next.Identity != nil && (from.Identity == nil || !next.Identity.Covers(identity.Scope{Endpoint: from.Endpoint, Path: from.Path})):
		return nil, "Following it would act under one of the user's identities. Read new_url only if the user wants that.", nil
	}
	return next, "", nil
}

func (t *Trail) note(response pipeline.Response) {
	security := response.Security
	if !response.Cached && security.Notice != "" && !strings.Contains(t.Origin.TOFUWarning, t.Host+": ") {
		t.Origin.TOFUWarning = strings.TrimSpace(t.Origin.TOFUWarning + " " + t.Host + ": " + security.Notice)
	}
	if security.IdentityWarning != "" {
		t.Origin.ClientCertWarning = security.IdentityWarning
	}
}

package search

import (
	"cmp"
	"context"

	"github.com/gophermcp/gopher-mcp/generated/model"
	engine "github.com/gophermcp/gopher-mcp/impl/internal/search"
	"github.com/gophermcp/gopher-mcp/impl/internal/site"
	"github.com/gophermcp/gopher-mcp/impl/internal/store/library"
)

// usualRequests is max_pages when that is not given.
const usualRequests = 50

// MaxRequests returns the most pages that a search may request.
func MaxRequests(args model.SearchArguments) int {
	if args.MaxPages == nil {
		return usualRequests
	}
	return *args.MaxPages
}

// readSite brings the library's copy of the site as far as the question needs.
func (s *search) readSite(ctx context.Context) (err error) {
	plan := site.Plan{
		Began:    s.from.began,
		MaxDepth: s.args.MaxDepth,
		Exclude:  s.exclude,
		Refresh:  s.isRefresh(),
		// A menu's label is all that a map needs to know of a text file, which spares the server the request.
		SkipLeaves: s.query == nil,
		Progress:   s.noteProgress,
	}
	if s.query != nil {
		plan.Match = s.query.CountIn
	}
	if s.walk, err = s.sites.NewWalk(ctx, s.store, s.start, plan); err != nil {
		return err
	}
	reach, err := s.walk.Ask(ctx, site.Question{
		MaxRequests: MaxRequests(s.args),
		ReadsOn:     s.query == nil || s.args.MaxPages != nil || s.args.Cursor != "" || s.isRefresh(),
		CanWait:     s.call.Deadline.IsZero(),
		Peek: func(ctx context.Context) (hasFull, hasAny bool, err error) {
			return engine.Peek(ctx, s.store, s.siteScope(), *s.query)
		},
	})
	reach.LibraryError = cmp.Or(s.LibraryError, reach.LibraryError)
	s.Reach = reach
	return err
}

func (s *search) siteScope() library.Scope {
	return library.Scope{Site: &s.walk.Site, Exclude: s.walk.Exclusions(), Allows: s.sites.Allows}
}

func (s *search) noteProgress(requests int) {
	if requests > s.requests {
		s.requests = requests
		s.call.Progress(requests, MaxRequests(s.args))
	}
}

package search

import (
	"context"
	"errors"
	"math"

	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/impl/internal/crawl"
	"github.com/gophermcp/gopher-mcp/impl/internal/fault"
	"github.com/gophermcp/gopher-mcp/impl/internal/store/library"
)

// readSite brings the library's copy of the site as far as the call allows.
// It fails only if there is nothing to answer from, or the server's refusal is the answer.
func (s *search) readSite(ctx context.Context) (err error) {
	if s.walk, err = s.crawler.NewWalk(ctx, s.store, s.start, s.plan()); err != nil {
		return err
	}
	if s.args.MaxPages == 0 || s.isBeingSaved() {
		return s.touchSite(ctx)
	}
	if err := s.walk.ReadStart(ctx); err != nil {
		return s.putUpWith(ctx, err)
	}
	s.unfinished, err = s.walk.Advance(ctx)
	if err == nil || fault.Has(err, model.CodeSlowDown) && s.requests > 0 { // the call's time has run out
		return nil
	}
	return s.putUpWith(ctx, err)
}

func (s *search) plan() crawl.Plan {
	plan := crawl.Plan{
		Began:       s.from.began,
		StartBy:     s.call.StartBy(),
		Deadline:    s.call.Deadline,
		MaxRequests: s.args.MaxPages,
		MaxMissing:  math.MaxInt32,
		MaxDepth:    s.args.MaxDepth,
		Exclude:     s.exclude,
		Refresh:     s.isRefresh(),
		// A menu's label is all that a map needs to know of a text file, which spares the server the request.
		SkipLeaves:   s.query == nil,
		AfterRequest: s.noteProgress,
	}
	if s.query != nil {
		plan.Prefer = func(label string) bool { return s.query.CountIn(label) > 0 }
	}
	return plan
}

func (s *search) noteProgress(requests int) error {
	if requests > s.requests {
		s.requests = requests
		s.call.Progress(requests, s.args.MaxPages)
	}
	return nil
}

func (s *search) isBeingSaved() bool { return s.walk.Site.State == library.Saving }

// touchSite keeps a site that is in use from being the next to go. A file that cannot be written can still answer.
func (s *search) touchSite(ctx context.Context) error {
	if s.walk.Site.ID == 0 || s.walk.Site.State != library.Searched {
		return nil
	}
	err := s.walk.Use(ctx)
	if isProblem(err) {
		s.libraryError = err
		return nil
	}
	return err
}

// putUpWith notes a failure of the walk in the answer, where one from the library is still worth having.
func (s *search) putUpWith(ctx context.Context, failure error) error {
	if isProblem(failure) {
		// Memory would know less than the file does of a saved site, and has nothing to fall back on itself.
		if s.walk.Site.State == library.Searched && !s.store.InMemory() {
			return failure
		}
		s.libraryError = errors.Join(s.libraryError, failure)
		s.unfinished = false
		return nil
	}
	if !isPassing(failure) {
		return failure
	}
	coverage, err := s.walk.Coverage(ctx)
	if err != nil {
		return err
	}
	if coverage.Pages == 0 {
		return failure
	}
	s.siteError = failure
	s.unfinished = s.unfinished && fault.Has(failure, model.CodeSlowDown)
	return s.touchSite(ctx)
}

func isProblem(err error) bool {
	_, isProblem := errors.AsType[*library.Problem](err)
	return isProblem
}

// isPassing reports whether a server is out of order for now. A refusal or a changed certificate is something else.
func isPassing(err error) bool {
	return crawl.IsUnreachable(err) || fault.Has(err,
		model.CodeTemporaryError, model.CodeSlowDown, model.CodeRobotsUnavailable,
		model.CodeTLSError, model.CodeProtocolError,
	)
}

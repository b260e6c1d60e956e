package library

import (
	"context"
	"errors"
	"math"
	"time"

	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/impl/internal/crawl"
	"github.com/gophermcp/gopher-mcp/impl/internal/fault"
	"github.com/gophermcp/gopher-mcp/impl/internal/proto"
	store "github.com/gophermcp/gopher-mcp/impl/internal/store/library"
)

const (
	usualPages = 2000
	// maxDepth is beyond any real site. It ends the ones that deepen for ever.
	maxDepth = 100
)

var (
	errStopped   = errors.New("the save was stopped")
	errElsewhere = fault.Invalid("The site is being saved already.").WithHint(fault.WatchSave)
)

// save is the reading of one whole site. It holds the site's lease from claim until end.
type save struct {
	crawler  *crawl.Crawler
	kept     *store.Store
	start    *proto.Target
	maxPages int      // zero for what the site had, or the usual number
	exclude  []string // nil for what the site had

	progress     func(done, total int)
	lastProgress time.Time

	site    store.Site
	before  store.Site // as it was when it was claimed
	release func()
	started bool // the start page has been read
}

// newSave checks the arguments, and finds the site.
func (t *Tool) newSave(ctx context.Context, args model.LibraryUpdateArguments) (s *save, err error) {
	if args.URL == "" {
		return nil, errNoURL
	}
	s = &save{crawler: t.Crawler, maxPages: args.MaxPages}
	if s.start, err = t.Crawler.OpenStart(args.URL); err != nil {
		return nil, err
	}
	if s.exclude, err = t.Crawler.Prefixes(s.start, args.Exclude); err != nil {
		return nil, err
	}
	if s.kept, err = t.Crawler.Library.Open(ctx); err != nil {
		return nil, err
	}
	s.site, _, err = t.Crawler.Locate(ctx, s.kept, s.start)
	return s, err
}

// claim takes the lease on the site at a place, and marks the site as being saved.
func (s *save) claim(ctx context.Context, at store.Site) (err error) {
	if s.before, err = s.kept.UseSite(ctx, at.Place, at.URL); err != nil {
		return err
	}
	s.site = s.before
	if s.release, err = s.kept.Lease(ctx, s.site); err != nil {
		return err
	}
	if s.release == nil {
		return errElsewhere
	}
	s.site.State = store.Saving
	s.site.MaxPages = s.maxPages
	if s.maxPages == 0 {
		s.site.MaxPages = max(s.before.MaxPages, usualPages)
	}
	if s.exclude != nil {
		s.site.Exclude = s.exclude
	}
	if s.before.State == store.Searched {
		s.site.URL = at.URL
	}
	if err := s.kept.UpdateSite(ctx, s.site); err != nil {
		s.release()
		return err
	}
	return nil
}

// run reads the claimed site, stores how that ended, and gives up the lease. It calls started after the first page.
func (s *save) run(ctx context.Context, started func()) (err error) {
	defer func() { err = s.end(ctx, err) }()
	defer fault.Recover(&err)
	walk, err := s.readStart(ctx)
	if err != nil {
		return err
	}
	s.started = true
	started()
	if err := walk.RemoveForbidden(ctx); err != nil {
		return err
	}
	if err := walk.RetryOverflow(ctx); err != nil {
		return err
	}
	_, err = walk.Advance(ctx)
	return err
}

func (s *save) readStart(ctx context.Context) (*crawl.Walk, error) {
	for {
		walk, err := s.newWalk(ctx)
		if err != nil {
			return nil, err
		}
		// What a search has stored is not removed because robots.txt forbids an archive of it.
		if err = walk.CheckRobots(ctx); err == nil || s.before.State != store.Searched {
			err = walk.ReadStart(ctx)
		}
		if err != nil || walk.Site.ID == s.site.ID {
			return walk, err
		}
		// The start has led to another directory, which is the site that was meant.
		if err := s.moveTo(ctx, walk.Site); err != nil {
			return nil, err
		}
	}
}

func (s *save) moveTo(ctx context.Context, site store.Site) (err error) {
	if s.start, err = s.crawler.Open(site.URL); err != nil {
		return err
	}
	if err := s.kept.UpdateSite(ctx, s.before); err != nil {
		return err
	}
	if err := s.kept.DropIfUnused(ctx, s.before); err != nil {
		return err
	}
	s.release()
	err = s.claim(ctx, site)
	if err != nil {
		s.release = nil
	}
	return err
}

func (s *save) newWalk(ctx context.Context) (walk *crawl.Walk, err error) {
	if err := s.checkState(ctx); err != nil {
		return nil, err
	}
	coverage, err := s.kept.Coverage(ctx, s.site, maxDepth, crawl.Exclusions(s.site.Exclude))
	if err != nil {
		return nil, err
	}
	// A save that has pages left to read goes on with those. Any other looks for what is new.
	canGoOn := coverage.Unread(store.Waiting) > 0 && coverage.Pages < s.site.MaxPages
	isUpdate := s.before.State == store.Complete || s.before.State != store.Searched && !canGoOn
	plan := crawl.Plan{
		Began:       time.Now(),
		MaxRequests: math.MaxInt32,
		MaxMissing:  s.site.MaxPages - max(coverage.Pages, 1),
		MaxDepth:    maxDepth,
		AllIndexes:  isUpdate,
		Background:  true,
		AfterRequest: func(requests int) error {
			if err := s.showProgress(ctx, walk, requests); err != nil {
				return err
			}
			return s.checkState(ctx)
		},
	}
	return s.crawler.NewWalk(ctx, s.kept, s.start, plan)
}

// checkState notices a stop or a forget, from any process.
func (s *save) checkState(ctx context.Context) error {
	site, _, err := s.kept.Site(ctx, s.site.Place)
	if err == nil && (site.ID != s.site.ID || site.State != store.Saving) {
		return errStopped
	}
	return err
}

func (s *save) showProgress(ctx context.Context, walk *crawl.Walk, requests int) error {
	const interval = 500 * time.Millisecond // counting what is left takes a while on a large site
	if s.progress == nil || time.Since(s.lastProgress) < interval {
		return nil
	}
	s.lastProgress = time.Now()
	left, err := walk.Left(ctx)
	s.progress(requests, requests+left)
	return err
}

// end stores the state that the save leaves its site in, and returns what went wrong, if anything did.
func (s *save) end(ctx context.Context, failure error) error {
	if s.release == nil {
		return failure
	}
	defer s.release()
	wasStopped := errors.Is(failure, errStopped) || errors.Is(failure, store.ErrSiteGone)
	if wasStopped {
		return nil
	}
	wasInterrupted := ctx.Err() != nil
	switch {
	case failure == nil:
		s.site.State = store.Complete
	case s.started || wasInterrupted:
		s.site.State = store.Paused
	default:
		s.site = s.before
	}
	err := s.storeState(context.WithoutCancel(ctx))
	if wasInterrupted {
		return ctx.Err()
	}
	if failure != nil {
		return failure
	}
	return err
}

func (s *save) storeState(ctx context.Context) error {
	if s.site.State == store.Complete {
		coverage, err := s.kept.Coverage(ctx, s.site, maxDepth, crawl.Exclusions(s.site.Exclude))
		if err != nil {
			return err
		}
		if pagesLeft(coverage) > 0 {
			s.site.State = store.Partial
		}
	}
	return s.kept.UpdateSite(ctx, s.site)
}

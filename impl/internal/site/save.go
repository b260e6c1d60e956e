package site

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"
	"time"

	"github.com/gophermcp/gopher-mcp/impl/internal/fault"
	"github.com/gophermcp/gopher-mcp/impl/internal/proto"
	"github.com/gophermcp/gopher-mcp/impl/internal/store/library"
)

const (
	usualPages = 2000
	// maxDepth is beyond any real site. It ends the ones that deepen for ever.
	maxDepth = 100
)

var (
	errStopped = errors.New("the save was stopped")
	// ErrSavedElsewhere is for a site that another save has claimed.
	ErrSavedElsewhere = fault.Invalid("The site is being saved already.").WithHint(fault.WatchSave)
)

// Order is what the user wants saved.
type Order struct {
	URL      string
	MaxPages int      // zero for what the site had, or the usual number
	Exclude  []string // nil for what the site had
	// Progress, if set, hears how many requests were made, and how many there will be as far as is known.
	Progress func(done, total int)
}

// Outcome is how a save ended.
type Outcome struct {
	library.Changes
	// StartReplaced is set if the start page has lost its saved text.
	StartReplaced bool
	Err           error
}

// save is the reading of one whole site. It has the site's claim from claim until end.
type save struct {
	Order
	Located
	sites   *Sites
	before  library.Site // as it was when it was claimed
	release func()
	outcome Outcome
	started bool // the start page has been read
}

// Save returns when the save has ended, which may be because it was stopped.
func (s *Sites) Save(ctx context.Context, order Order) Outcome {
	save, err := s.newSave(ctx, order)
	if err != nil {
		return Outcome{Err: err}
	}
	return save.run(ctx, func() {})
}

// newSave checks an order, and claims its site.
func (s *Sites) newSave(ctx context.Context, order Order) (*save, error) {
	start, err := s.OpenStart(order.URL)
	if err != nil {
		return nil, err
	}
	if order.Exclude, err = s.Prefixes(start, order.Exclude); err != nil {
		return nil, err
	}
	located, err := s.Locate(ctx, order.URL)
	if err != nil {
		return nil, err
	}
	save := &save{Order: order, Located: located, sites: s}
	return save, save.claim(ctx, located.Site.Place, located.first)
}

// claim marks the site at a place as being saved. Its first save gives it its start, wherever a search began.
func (s *save) claim(ctx context.Context, place library.Place, first *proto.Target) (err error) {
	if s.before, err = s.Store.UseSite(ctx, place, first.URL); err != nil {
		return err
	}
	if s.release, err = s.Store.Claim(ctx, s.before); err != nil || s.release == nil {
		return cmp.Or[error](err, ErrSavedElsewhere)
	}
	s.Site = s.before
	s.Site.State = library.Saving
	s.Site.MaxPages = cmp.Or(s.MaxPages, max(s.before.MaxPages, usualPages))
	if s.Exclude != nil {
		s.Site.Exclude = s.Exclude
	}
	if !s.before.IsSaved() {
		s.Site.URL = first.URL
	}
	if err = s.Store.UpdateSite(ctx, s.Site); err == nil {
		err = s.allowStart(ctx)
	}
	if err != nil {
		s.release()
		s.release = nil
	}
	return err
}

// allowStart takes saving a part that was forgotten as the wish to have it back. A site within a part needs no leave.
func (s *save) allowStart(ctx context.Context) error {
	for _, site := range s.saved {
		for _, part := range site.Forgotten {
			if !library.IsInPart(s.Path(), part) || len(part) < len(s.Site.Directory) {
				continue
			}
			if err := s.Store.AllowPart(ctx, site, part); err != nil {
				return err
			}
		}
	}
	return nil
}

// run reads the claimed site, stores how that ended, and gives up the claim. It calls started after the first page.
func (s *save) run(ctx context.Context, started func()) Outcome {
	s.outcome.Err = s.end(ctx, s.read(ctx, started))
	return s.outcome
}

func (s *save) read(ctx context.Context, started func()) (err error) {
	defer fault.Recover(&err)
	w, err := s.newWalk(ctx)
	if err != nil {
		return err
	}
	err = w.readStart(ctx)
	s.outcome.Add(w.changes)
	if err != nil {
		return err
	}
	if w.Site.ID != s.Site.ID { // the start has led to another directory, which is the site that was meant
		if err := s.moveTo(ctx, w.Site.Place, w.first); err != nil {
			return err
		}
		return s.read(ctx, started)
	}
	s.outcome.StartReplaced = w.changes.Superseded > 0 || w.changes.Gone > 0
	s.started = true
	started()

	w.room -= w.changes.New // the start, which is read whatever the limit
	w.changes = library.Changes{}
	if err = w.loseForbidden(ctx); err == nil {
		_, err = w.advance(ctx)
	}
	s.outcome.Add(w.changes)
	if err == nil && s.outcome.Changed > 0 {
		err = s.Store.Compact(ctx)
	}
	return err
}

func (s *save) moveTo(ctx context.Context, place library.Place, first *proto.Target) error {
	s.start = first
	if err := s.Store.UpdateSite(ctx, s.before); err != nil {
		return err
	}
	if err := s.Store.DropIfUnused(ctx, s.before); err != nil {
		return err
	}
	s.release()
	s.release = nil
	return s.claim(ctx, place, first)
}

func (s *save) newWalk(ctx context.Context) (*Walk, error) {
	coverage, err := Extent(ctx, s.Store, s.Site)
	if err != nil {
		return nil, err
	}
	// A save that has pages left to read goes on with those. Any other looks for what is new.
	canGoOn := coverage.Unread(library.Waiting) > 0 && coverage.Pages < s.Site.MaxPages
	isUpdate := s.before.State == library.Complete || s.before.IsSaved() && !canGoOn
	plan := Plan{Began: time.Now(), MaxDepth: maxDepth, isSave: true, isUpdate: isUpdate}
	w, err := s.sites.NewWalk(ctx, s.Store, s.start, plan)
	w.isKept = s.before.IsSaved()
	w.limits.requests = math.MaxInt32
	w.room = s.Site.MaxPages - (coverage.Pages - coverage.Gone)
	if s.Progress != nil {
		w.plan.Progress = func(requests int) { s.Progress(requests, requests+w.left()) }
	}
	return w, err
}

// checkStillSaving notices a stop or a forget, from any process.
func (w *Walk) checkStillSaving(ctx context.Context) (err error) {
	if !w.plan.isSave {
		return nil
	}
	w.saved, err = w.Store.SavedSites(ctx, w.Site.Server)
	isSaving := func(site library.Site) bool { return site.ID == w.Site.ID && site.State == library.Saving }
	if err == nil && !slices.ContainsFunc(w.saved, isSaving) {
		return errStopped
	}
	return err
}

// end stores the state that the save leaves its site in, and returns what went wrong, if anything did.
func (s *save) end(ctx context.Context, failure error) error {
	if s.release == nil {
		return failure
	}
	defer s.release()
	if errors.Is(failure, errStopped) || errors.Is(failure, library.ErrSiteGone) {
		return nil
	}
	switch {
	case failure == nil:
		s.Site.State = library.Complete
	case s.started || ctx.Err() != nil:
		s.Site.State = library.Paused
	default:
		s.Site = s.before
	}
	return cmp.Or(ctx.Err(), failure, s.storeState(context.WithoutCancel(ctx)))
}

func (s *save) storeState(ctx context.Context) error {
	if s.Site.State == library.Complete {
		coverage, err := Extent(ctx, s.Store, s.Site)
		if err != nil {
			return err
		}
		if coverage.Left() > 0 {
			s.Site.State = library.Partial
		}
	}
	return s.Store.UpdateSite(ctx, s.Site)
}

// Extent is how much of a site a save has, and would read.
func Extent(ctx context.Context, store *library.Store, site library.Site) (library.Coverage, error) {
	return store.Coverage(ctx, site, maxDepth, Exclusions(site.Exclude))
}

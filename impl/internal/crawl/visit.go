package crawl

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/impl/internal/doc"
	"github.com/gophermcp/gopher-mcp/impl/internal/fanout"
	"github.com/gophermcp/gopher-mcp/impl/internal/fault"
	"github.com/gophermcp/gopher-mcp/impl/internal/pipeline"
	"github.com/gophermcp/gopher-mcp/impl/internal/proto"
	"github.com/gophermcp/gopher-mcp/impl/internal/resource"
	"github.com/gophermcp/gopher-mcp/impl/internal/store/library"
)

// visit is the request for one lead, and what it brought.
type visit struct {
	lead   library.Lead
	target *proto.Target
	stored library.Page // without its document; zero if there is no copy
	isNew  bool         // this site has not followed the links of that copy

	resource.Loaded
	err         error
	interrupted bool // by the deadline, or by a server that asks for a pause
	recorded    bool
	leadsOn     bool // it redirects to a page that is read next
}

func (w *Walk) newVisit(ctx context.Context, lead library.Lead, target *proto.Target) (*visit, error) {
	v := &visit{lead: lead, target: target}
	page, _, err := w.store.Page(ctx, target.URL)
	if page.URL == target.URL {
		v.stored = page
	}
	v.isNew = !v.isStored() || lead.Unread != settled || v.stored.Read.After(lead.Checked)
	return v, err
}

func (v *visit) isStored() bool { return v.stored.URL != "" }

func (v *visit) isUnreadable() bool {
	_, isUnreadable := errors.AsType[*doc.Unreadable](v.err)
	return isUnreadable
}

func (v *visit) hasFailed() bool { return v.err != nil && !v.isUnreadable() }

// isGone reports whether the server refuses the page for good. Gopher has only one way to refuse.
func (v *visit) isGone() bool {
	return fault.Has(v.err, model.CodePermanentError, model.CodeServerError, model.CodeBlockedByRobots)
}

func (v *visit) wasNotSent() bool { return fault.Has(v.err, model.CodeSlowDown) }

func (v *visit) gotNoAnswer() bool {
	return IsUnreachable(v.err) && v.Response.Reply == nil && !v.interrupted
}

// IsUnreachable reports whether an error says that a server could not be reached.
func IsUnreachable(err error) bool { return fault.Has(err, model.CodeDNSError, model.CodeFetchError) }

var errOutOfTime = fault.New(model.CodeFetchError, "The server did not answer before the call had to end.")

// request loads a visit's target. The caller holds a lease on memory.
func (w *Walk) request(ctx context.Context, v *visit, mayFollow func(*proto.Target) bool) {
	if v.target.Binary {
		v.Target = v.target
		v.err = &doc.Unreadable{}
		return
	}
	time.Sleep(min(time.Until(w.plan.Began), time.Millisecond))
	requests, stop := w.untilDeadline(ctx)
	defer stop()
	opts := resource.Options{Purpose: w.purpose(), StartBy: w.plan.StartBy, MayFollow: mayFollow}
	if w.plan.Refresh || w.plan.AllIndexes || v.isStored() {
		opts.Cache = pipeline.Refresh
	}
	if w.plan.Background && v.lead.Depth > 0 {
		v.Loaded, v.err = w.loadInBackground(requests, v.target, opts)
	} else {
		v.Loaded, v.err = w.crawler.Loader.Load(requests, v.target, opts)
	}
	if v.err != nil && requests.Err() != nil {
		v.err = errOutOfTime
	}
	v.interrupted = v.err != nil && (requests.Err() != nil || v.Response.Reply != nil && v.Response.SlowDown)
}

func (w *Walk) untilDeadline(ctx context.Context) (context.Context, context.CancelFunc) {
	if w.plan.Deadline.IsZero() {
		return context.WithCancel(ctx)
	}
	return context.WithDeadline(ctx, w.plan.Deadline)
}

// makeVisits requests a round side by side, and records it in order, so that a site is always walked the same way.
func (w *Walk) makeVisits(ctx context.Context, round []*visit) error {
	errs, err := fanout.Each(round, nil, func(v *visit) error { return w.makeVisit(ctx, v) })
	if err := errors.Join(append(errs, err, ctx.Err())...); err != nil {
		return err
	}
	if err := w.noticeOutage(ctx, round); err != nil {
		return err
	}
	var slowDown error
	for _, v := range round {
		if v.wasNotSent() {
			slowDown = v.err
			continue
		}
		if err := w.record(ctx, v); err != nil {
			return err
		}
		w.count(v)
	}
	if err := w.flush(ctx); err != nil {
		return err
	}
	return cmp.Or(w.reportProgress(), slowDown)
}

// makeVisit records a large page out of turn, since the others of its round may be waiting for its memory.
func (w *Walk) makeVisit(ctx context.Context, v *visit) error {
	const large = 256 << 10
	ctx, release := w.crawler.Loader.Memory.Lease(ctx)
	defer release()
	w.request(ctx, v, func(*proto.Target) bool { return false }) // the target of a redirect becomes a lead
	if v.Document == nil || len(v.Response.Body)+len(v.Document.Text.String()) < large && v.Document.Archive == nil {
		return nil
	}
	w.recorder.Lock()
	defer w.recorder.Unlock()
	err := w.recordNow(ctx, v)
	v.Loaded = resource.Loaded{}
	return err
}

// noticeOutage tells a server that is down from pages that fail, so that an outage leaves no lead marked as failed.
func (w *Walk) noticeOutage(ctx context.Context, round []*visit) error {
	const suspicious = 3
	for _, v := range round {
		if v.recorded || !v.gotNoAnswer() {
			w.silences = 0
			return nil
		}
	}
	w.silences += len(round)
	if len(round) == 0 || w.answered && w.silences < suspicious {
		return nil
	}
	w.silences = 0
	return w.checkServer(ctx)
}

// count charges a visit to the plan. A redirect is charged with the page that it leads to.
func (w *Walk) count(v *visit) {
	if v.leadsOn || fault.Has(v.err, model.CodeBlockedByRobots) {
		return
	}
	w.requests++
	if v.lead.Unread == library.Waiting {
		w.missing++
	}
}

func (w *Walk) reportProgress() error {
	if w.plan.AfterRequest == nil {
		return nil
	}
	return w.plan.AfterRequest(w.requests)
}

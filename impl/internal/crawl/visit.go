package crawl

import (
	"context"
	"time"

	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/impl/internal/doc"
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

func (v *visit) hasFailed() bool { return v.err != nil && !doc.IsUnreadable(v.err) }

// isCutShort takes a text that ends in its terminator for whole, since some servers never close after one.
func (v *visit) isCutShort() bool { return v.Response.Incomplete != nil || v.Document.Clipped }

// isLarge reports whether a visit's page may hold memory that others are waiting for.
func (v *visit) isLarge() bool {
	const large = 256 << 10
	if v.Document == nil {
		return false
	}
	return len(v.Response.Body)+len(v.Document.Text.String()) > large || v.Document.Archive != nil
}

// runOutOfTime gives up a visit for now.
func (v *visit) runOutOfTime() {
	v.err = errOutOfTime
	v.interrupted = true
}

// isGone reports whether the server refuses the page for good. Gopher has only one way to refuse.
func (v *visit) isGone() bool {
	return fault.Has(v.err, model.CodePermanentError, model.CodeServerError, model.CodeBlockedByRobots)
}

func (v *visit) wasNotSent() bool { return fault.Has(v.err, model.CodeSlowDown) }

var errOutOfTime = fault.New(model.CodeFetchError, "The server did not answer before the call had to end.")

// request loads a visit's target. The caller holds a lease on memory.
func (w *Walk) request(ctx context.Context, v *visit, mayFollow func(*proto.Target) bool) {
	if v.target.Binary {
		v.Target = v.target
		v.err = &doc.Unreadable{}
		return
	}
	// Began is rounded up to a millisecond, and a page must not seem to have been read before it.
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
	v.interrupted = v.Response.Reply != nil && v.Response.SlowDown
	if v.err != nil && requests.Err() != nil {
		v.runOutOfTime()
	}
}

func (w *Walk) untilDeadline(ctx context.Context) (context.Context, context.CancelFunc) {
	if w.plan.Deadline.IsZero() {
		return context.WithCancel(ctx)
	}
	return context.WithDeadline(ctx, w.plan.Deadline)
}

package crawl

import (
	"context"
	"errors"
	"sync"
	"time"

	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/impl/internal/doc"
	"github.com/gophermcp/gopher-mcp/impl/internal/fanout"
	"github.com/gophermcp/gopher-mcp/impl/internal/fault"
	"github.com/gophermcp/gopher-mcp/impl/internal/pipeline"
	"github.com/gophermcp/gopher-mcp/impl/internal/proto"
	"github.com/gophermcp/gopher-mcp/impl/internal/resource"
)

const maxRetries = 2

// attempt is what loading one lead brought. Attempts run side by side, and are then recorded in order.
type attempt struct {
	resource.Loaded
	index int // of the lead
	err   error
}

func (w *Walk) loadAll(ctx context.Context, indexes []int, startBy time.Time) ([]attempt, error) {
	var claimed sync.Map // two redirects to one page request it once
	return fanout.Each(indexes, nil, func(index int) attempt {
		l := w.leads[index]
		target, err := w.loader.Open(l.url, nil)
		if err != nil {
			return attempt{index: index, err: err}
		}
		mayFollow := func(to *proto.Target) bool {
			if !w.isNewPage(to, l.depth) {
				return false
			}
			_, taken := claimed.LoadOrStore(nameOf(to), true)
			return !taken
		}
		opts := resource.Options{Purpose: pipeline.ForIndex, StartBy: startBy, MayFollow: mayFollow}
		loaded, err := w.loader.Load(ctx, target, opts)
		return attempt{Loaded: loaded, index: index, err: err}
	})
}

// isNewPage reports whether a redirect leads to a page that the walk would read, and has not come across.
func (w *Walk) isNewPage(to *proto.Target, depth int) bool {
	if _, known := w.byName[nameOf(to)]; known {
		return false
	}
	if depth == 0 { // the start may move anywhere on its server
		return w.site.sharesServerWith(to) && !to.HasQuery && !to.Binary
	}
	return w.judge(lead{}, to) == waiting
}

// record takes an attempt into the walk. It returns the error of a lead that failed for good.
func (w *Walk) record(ctx context.Context, a attempt, yield func(Page)) error {
	if w.PinNotice == "" && len(a.PinNotices) > 0 {
		w.PinNotice = a.PinNotices[0].Text
	}
	l := &w.leads[w.recordRedirects(a)]
	_, isUnreadable := errors.AsType[*doc.Unreadable](a.err)
	wasInterrupted := ctx.Err() != nil || a.Response.Reply != nil && a.Response.SlowDown
	switch {
	case fault.Has(a.err, model.CodeSlowDown): // nothing was sent, so it still waits
	case isUnreadable:
		l.state = model.ReasonBinary
	case a.err != nil && wasInterrupted && l.retries < maxRetries:
		l.retries++
	case fault.Has(a.err, model.CodeBlockedByRobots):
		l.state = model.ReasonRobots
		return a.err
	case a.err != nil:
		l.state = model.ReasonError
		return a.err
	case a.Response.Outcome == pipeline.Prompt:
		l.state = model.ReasonQuery
		w.addEndpoint(l.url)
	case a.Response.Outcome == pipeline.NeedsIdentity:
		l.state = model.ReasonIdentity
	case a.Response.Outcome == pipeline.Redirect:
		return w.recordUnfollowed(l, a.Response.Location, yield)
	default:
		l.state = settled
		if a.Response.Incomplete != nil || a.Document.Clipped {
			l.state = model.ReasonIncomplete
		}
		w.PagesRead++
		yield(Page{URL: l.url, Label: l.label, Document: a.Document})
		w.followLinks(a.Document, l.depth, yield)
	}
	return nil
}

// recordRedirects makes a lead of each place that the attempt was sent on to, and returns where the last one is.
func (w *Walk) recordRedirects(a attempt) (index int) {
	index = a.index
	for i, from := range a.Redirects {
		to := a.Target
		if i+1 < len(a.Redirects) {
			to = a.Redirects[i+1]
		}
		moved := w.leads[index]
		moved.url = to.URL
		w.leads[index].state = settled
		w.leads[index].movedTo = nameOf(to)

		// If the start has moved, to its own directory or out of the site, the site moves with it.
		if moved.depth == 0 && (pathOf(to) == pathOf(from)+"/" || !w.site.holds(to)) {
			w.site = siteOf(to)
		}
		if _, known := w.byName[nameOf(to)]; !known {
			w.add(nameOf(to), moved)
		}
		index = w.byName[nameOf(to)]
	}
	return index
}

// recordUnfollowed treats a redirect's location as a link that stands in for the lead.
func (w *Walk) recordUnfollowed(l *lead, location string, yield func(Page)) error {
	target, _ := w.loader.Open(location, nil)
	if w.judge(lead{}, target) == waiting {
		if w.redirectsTo(nameOf(target), l) {
			l.state = model.ReasonError
			return resource.ErrRedirectsDoNotEnd
		}
		l.movedTo = nameOf(target)
	}
	l.state = settled
	w.discover(lead{url: location, label: l.label, depth: l.depth, preferred: l.preferred}, target, yield)
	return nil
}

// redirectsTo reports whether the lead with that name is l, or is known to end up there.
func (w *Walk) redirectsTo(name string, l *lead) bool {
	for name != "" {
		index, known := w.byName[name]
		if !known {
			return false
		}
		if &w.leads[index] == l {
			return true
		}
		name = w.leads[index].movedTo
	}
	return false
}

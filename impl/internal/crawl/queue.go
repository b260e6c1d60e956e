package crawl

import (
	"context"
	"slices"
	"time"

	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/impl/internal/store/library"
)

const (
	// One of a host's five connections is left for the user's other calls.
	sideBySide = 4
	queueSize  = 500
)

// fillQueue asks the library what is due, if the queue has run out or is no longer in the best order.
func (w *Walk) fillQueue(ctx context.Context) (err error) {
	if len(w.queue) > 0 && !w.reorder {
		return nil
	}
	if err := w.flush(ctx); err != nil {
		return err
	}
	wanted := library.Wanted{
		Limit:         min(max(w.plan.MaxRequests-w.requests, 0)+1, queueSize),
		MaxDepth:      w.plan.MaxDepth,
		Exclude:       w.Exclusions(),
		CheckedBefore: w.oldBefore(),
		RetryBefore:   w.recheckBefore(),
		Skips:         w.skips,
	}
	if w.plan.Prefer != nil {
		wanted.Promising = func(lead library.Lead) bool { return w.plan.Prefer(lead.Label) }
	}
	w.reorder = false
	w.queue, err = w.store.Due(ctx, w.Site, wanted)
	return err
}

func (w *Walk) skips(lead library.Lead) bool {
	if lead.Unread == library.Waiting && w.missing >= w.plan.MaxMissing {
		return true
	}
	return w.plan.SkipLeaves && w.isLeaf(lead)
}

func (w *Walk) isLeaf(lead library.Lead) bool {
	target, err := w.crawler.Open(lead.URL)
	return err == nil && target.Leaf
}

// nextRound takes the visits to make side by side from the queue. A lead that needs no request is settled at once.
func (w *Walk) nextRound(ctx context.Context) (round []*visit, err error) {
	size := min(sideBySide, w.plan.MaxRequests-w.requests)
	if w.plan.Background {
		size = 1
	}
	for len(round) < size && len(w.queue) > 0 && !w.isTooLate() {
		queued := w.queue[0]
		w.queue = w.queue[1:]
		isInRound := slices.ContainsFunc(round, func(v *visit) bool { return v.lead.URL == queued.URL })
		if isInRound || w.isPending(queued.URL) {
			continue
		}
		v, err := w.prepare(ctx, queued)
		if err != nil {
			return nil, err
		}
		if v != nil {
			round = append(round, v)
		}
	}
	return round, nil
}

// prepare returns the visit that a queued lead needs, or nil.
func (w *Walk) prepare(ctx context.Context, queued library.Lead) (*visit, error) {
	lead, found, err := w.store.Lead(ctx, w.Site, queued.URL)
	wasSettledMeanwhile := lead.Unread != queued.Unread || !lead.Checked.Equal(queued.Checked)
	if err != nil || !found || wasSettledMeanwhile || w.skips(lead) {
		return nil, err
	}
	if isMember(lead.URL) { // another site's removal has reset it
		lead.Unread = settled
		lead.Checked = time.Time{}
		return nil, w.commit(ctx, library.Batch{Settled: []library.Lead{lead}})
	}
	target, _ := w.crawler.Open(lead.URL)
	if target == nil { // the settings have changed since it was found
		return nil, w.settle(ctx, lead, model.ReasonError)
	}
	v, err := w.newVisit(ctx, lead, target)
	if err != nil {
		return nil, err
	}
	if lead.Unread == library.Waiting && v.stored.Read.After(w.oldBefore()) && !w.forbids(target) {
		return nil, w.reuse(ctx, v)
	}
	return v, nil
}

// Left returns about how many more requests the walk will make, as far as it knows the site by now.
func (w *Walk) Left(ctx context.Context) (int, error) {
	counts, err := w.store.CountLeads(ctx, w.Site)
	return max(len(w.queue), min(counts.Waiting, w.plan.MaxMissing-w.missing)), err
}

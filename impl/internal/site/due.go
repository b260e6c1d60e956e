package site

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/gophermcp/gopher-mcp/impl/internal/store/library"
	"github.com/gophermcp/gopher-mcp/impl/internal/uri"
)

// fillQueue starts the queue anew, from all that the library knows of the site.
func (w *Walk) fillQueue(ctx context.Context) error {
	w.queue = queue{taken: w.queue.taken}
	if w.queue.taken == nil {
		w.queue.taken = map[int64]bool{}
	}
	set := library.CheckedLeads
	if w.limits.isBrief {
		set = library.Indexes
	}
	var indexes, old []library.Lead
	err := w.Store.EachLead(ctx, w.Site, set, 0, func(lead library.Lead) {
		if !w.isDue(lead) {
			return
		}
		order := library.Lead{ID: lead.ID, Depth: lead.Depth, LeadsOn: lead.LeadsOn, Checked: lead.Checked}
		if lead.LeadsOn > 0 {
			indexes = append(indexes, order)
		} else {
			old = append(old, order)
		}
	})
	if err != nil {
		return err
	}
	// A log's index is near the start, and has many links. The others take turns, since a question reads only a few.
	const likelyLogs = 2
	slices.SortStableFunc(indexes, func(a, b library.Lead) int {
		return cmp.Or(cmp.Compare(a.Depth, b.Depth), cmp.Compare(b.LeadsOn, a.LeadsOn))
	})
	oldestFirst := func(a, b library.Lead) int { return a.Checked.Compare(b.Checked) }
	slices.SortStableFunc(indexes[min(likelyLogs, len(indexes)):], oldestFirst)
	slices.SortStableFunc(old, oldestFirst)
	w.queue.indexes = idsOf(indexes)
	w.queue.old = idsOf(old)
	return w.addWaiting(ctx)
}

func idsOf(leads []library.Lead) (ids []int64) {
	for _, lead := range leads {
		ids = append(ids, lead.ID)
	}
	return ids
}

// addWaiting adds the leads that this walk or another has found since the last look.
func (w *Walk) addWaiting(ctx context.Context) error {
	q := &w.queue
	err := w.Store.EachLead(ctx, w.Site, library.WaitingLeads, q.newest, func(lead library.Lead) {
		q.newest = lead.ID
		if !w.isDue(lead) {
			return
		}
		switch words := w.wordsOnLink(lead); {
		case words > 0:
			q.matching = append(q.matching, match{lead.ID, words})
		case q.hasNews:
			q.news = append(q.news, lead.ID)
		case !w.limits.isBrief:
			q.waiting.add(lead.ID, directoriesOf(lead.URL))
		}
	})
	q.hasNews, q.ranDry = false, false
	slices.SortFunc(q.matching, func(a, b match) int {
		return cmp.Or(cmp.Compare(a.words, b.words), cmp.Compare(b.id, a.id))
	})
	return err
}

// wordsOnLink counts the wanted words in a lead's label, and in its path below the site's directory.
func (w *Walk) wordsOnLink(lead library.Lead) int {
	if w.plan.Match == nil {
		return 0
	}
	path := uri.Split(lead.URL).Path
	if _, below, isBelow := strings.Cut(path, w.Site.Directory); isBelow {
		path = below
	}
	return w.plan.Match(lead.Label + "\n" + spaced.Replace(uri.Unescape(path)))
}

// spaced parts the words of a file's name.
var spaced = strings.NewReplacer("_", " ", "-", " ", ".", " ", "/", " ")

func (w *Walk) isDue(lead library.Lead) bool {
	switch {
	case lead.ID == 0 || w.queue.taken[lead.ID] || lead.Depth > w.plan.MaxDepth || w.excludes(lead.URL):
		return false
	case w.plan.SkipLeaves && w.isLeaf(lead):
		return false
	case w.room <= 0 && !lead.HasCopy():
		return false
	case lead.Unread == library.Waiting:
		return true
	}
	return lead.Checked.Before(w.dueBefore(lead))
}

func (w *Walk) isLeaf(lead library.Lead) bool {
	target, err := w.sites.Open(lead.URL)
	return err == nil && target.Leaf
}

// nextDue takes a lead from the queue. Its ID is zero if none is due.
func (w *Walk) nextDue(ctx context.Context) (library.Lead, error) {
	for id := w.queue.take(w.limits.isBrief); id != 0; id = w.queue.take(w.limits.isBrief) {
		lead, err := w.Store.LeadByID(ctx, w.Site, id)
		if err != nil || w.isDue(lead) {
			return lead, err
		}
	}
	return library.Lead{}, nil
}

// findDue reports whether any lead is due. It needs no hold on the host: a lead that another walk is reading waits
// until its page and its links are stored.
func (w *Walk) findDue(ctx context.Context) (bool, error) {
	if err := w.addWaiting(ctx); err != nil {
		return false, err
	}
	lead, err := w.nextDue(ctx)
	if err == nil && lead.ID == 0 && !w.limits.isBrief {
		// An earlier lead may have come within reach, by a shorter way.
		w.queue.newest = 0
		if err = w.addWaiting(ctx); err == nil {
			lead, err = w.nextDue(ctx)
		}
	}
	w.queue.first = lead.ID
	w.queue.firstMatches = lead.Unread == library.Waiting && w.wordsOnLink(lead) > 0
	return lead.ID != 0, err
}

// left returns about how many more requests the walk will make, as far as it knows the site by now.
func (w *Walk) left() int {
	q := &w.queue
	return len(q.indexes) + len(q.old) + min(len(q.news)+q.waiting.size, max(w.room, 0))
}

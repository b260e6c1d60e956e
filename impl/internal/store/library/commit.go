package library

import (
	"cmp"
	"context"
	"slices"
)

// Batch is what one step of a walk has brought.
type Batch struct {
	// Settled are leads with their new outcome.
	Settled []Lead
	// Pages become the current copies, each at another URL. Each needs a lead, or no site will drop it.
	Pages []Page
	// Gone are the URLs that give no page any more, and Failed those that give none for now.
	// A saved page at either is marked, and kept.
	Gone, Failed []string
}

// isMember selects the files in the archive at the URL ?1. They go when it does, or when a later copy lacks them.
const isMember = `url > ?1 || '#' AND url < ?1 || '$'`

// Commit stores a batch, all or nothing. To make room it may drop other sites that were only searched.
func (s *Store) Commit(ctx context.Context, site Site, batch Batch) (changes Changes, err error) {
	err = s.grow(ctx, site, func(t *tx) error {
		changes = Changes{}
		if err := t.checkSite(site); err != nil {
			return err
		}
		relabelled, err := s.storeLeads(t, site, batch.Settled)
		if err != nil {
			return err
		}
		saved, err := s.sitesIn(t, savedOnServer, site.Server)
		if err != nil {
			return err
		}
		// A part may have been forgotten while its page was on its way.
		wanted := slices.DeleteFunc(slices.Clone(batch.Pages), func(p Page) bool { return IsForgotten(saved, p.Path) })
		if err := t.storePages(wanted, &changes); err != nil {
			return err
		}
		if err := t.storeLosses(batch, &changes); err != nil {
			return err
		}
		return t.indexLabels(relabelled)
	})
	return changes, err
}

func (t *tx) storePages(pages []Page, changes *Changes) error {
	var added []Page
	for _, p := range pages {
		isToAdd, err := t.makeWayFor(&p, changes)
		if err != nil {
			return err
		}
		if isToAdd {
			added = append(added, p)
		}
	}
	return t.addCopies(added)
}

// storeLosses deals with the pages that a batch shows to be gone, or to have moved.
func (t *tx) storeLosses(batch Batch, changes *Changes) error {
	for i, url := range slices.Concat(batch.Gone, batch.Failed) {
		forGood := i < len(batch.Gone)
		if err := t.lose(forGood, changes, `url = ?1 OR `+isMember, url); err != nil {
			return err
		}
	}
	const isLeftOut = ` AND read_at < ?2 AND NOT EXISTS (SELECT 1 FROM leads WHERE url = pages.url AND failures > 0)`
	for _, p := range batch.Pages {
		if err := t.lose(true, changes, isMember+isLeftOut, p.URL, millis(p.Read)); err != nil {
			return err
		}
	}
	for _, lead := range batch.Settled {
		if err := t.followMoves(cmp.Or(lead.MovedTo, lead.URL), changes); err != nil {
			return err
		}
	}
	return nil
}

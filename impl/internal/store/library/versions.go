package library

import (
	"time"
)

const (
	// maxEarlier is how many earlier copies a saved page keeps, the oldest among them.
	maxEarlier = 5
	// wordsOfClock, such as a weekday and a month, may change every time. Other losses add up, or a log that drops
	// its oldest entry each day would never leave a copy.
	wordsOfClock = 3
)

// Changes is what a commit has done to the pages.
type Changes struct {
	New, Changed, Gone int
	// Superseded counts the changed pages whose old text was kept, as an earlier copy.
	Superseded int
}

// Add counts more changes in.
func (c *Changes) Add(more Changes) {
	c.New += more.New
	c.Changed += more.Changed
	c.Gone += more.Gone
	c.Superseded += more.Superseded
}

// makeWayFor takes the current copy at a page's URL out of its way, and reports whether the page is to be added.
// One rule keeps a saved text from notices of closure, parking pages and halves of downloads alike:
// it is replaced only by a text that keeps nearly all of its words.
func (t *tx) makeWayFor(p *Page, changes *Changes) (isToAdd bool, err error) {
	p.Since = p.Read
	old, err := t.pageAt(p.URL)
	switch {
	case err != nil:
		return false, err
	case old.URL == "":
		changes.New++
		return true, nil
	case p.Read.Before(old.Read): // it came from a cache
		return false, nil
	case p.isSameAs(old):
		return false, t.exec(`UPDATE pages SET read_at = ?, gone_at = NULL WHERE id = ?`, millis(p.Read), old.id)
	}
	changes.Changed++
	if !old.Saved {
		return true, t.removeCopies([]int64{old.id})
	}
	if old.Document, err = t.document(old); err != nil {
		return false, err
	}
	loss := p.Document.LossFrom(old.Document)
	loss.Words += old.eroded - loss.Ticks
	if loss.IsSmall() {
		p.Since = old.Since
		p.eroded = max(old.eroded, loss.Words-wordsOfClock)
		return true, t.removeCopies([]int64{old.id})
	}
	changes.Superseded++
	return true, t.keepAsEarlier(old)
}

func (p *Page) isSameAs(stored Page) bool {
	isSameReply := p.Hash == stored.Hash && p.Media == stored.Media && p.Cutoff == stored.Cutoff
	return isSameReply && len(p.Document.Text.String()) == stored.bytes
}

// keepAsEarlier drops the shortest of too many copies, so that a run of notices cannot push out a real text.
func (t *tx) keepAsEarlier(p Page) error {
	if err := t.exec(`UPDATE pages SET earlier = 1, gone_at = NULL WHERE id = ?`, p.id); err != nil {
		return err
	}
	return t.removePages(`
		SELECT id FROM pages WHERE url = ?1 AND id != (SELECT id FROM pages WHERE url = ?1 ORDER BY `+oldestFirst+`)
		ORDER BY bytes DESC, id DESC LIMIT -1 OFFSET ?2`, p.URL, maxEarlier-1)
}

// lose marks the saved pages that meet a condition as gone and, if that is for good, removes the others.
func (t *tx) lose(forGood bool, changes *Changes, condition string, args ...any) error {
	pages, err := t.pagesWhere(`NOT earlier AND gone_at IS NULL AND (`+condition+`)`, args...)
	for i := 0; i < len(pages) && err == nil; i++ {
		if pages[i].Saved {
			changes.Gone++
			err = t.exec(`UPDATE pages SET gone_at = ? WHERE id = ?`, millis(time.Now()), pages[i].id)
		} else if forGood {
			changes.Gone++
			err = t.removeCopies([]int64{pages[i].id})
		}
	}
	return err
}

// followMoves lets the page at a URL replace the saved pages that now redirect to it, if it has their text.
func (t *tx) followMoves(to string, changes *Changes) error {
	const redirecting = `gone_at IS NOT NULL AND url IN (SELECT url FROM leads WHERE moved_to = ?1 AND moved_to != '')`
	// A page stays in each saved site that has it: the inner pages is the one at ?1.
	const staysInItsSites = `NOT EXISTS (SELECT 1 FROM sites WHERE state != '' AND ` + holdsPage + `
		AND NOT EXISTS (SELECT 1 FROM pages WHERE url = ?1 AND ` + holdsPage + `))`
	gone, err := t.pagesWhere(redirecting+` AND `+staysInItsSites, to)
	if err != nil || len(gone) == 0 {
		return err
	}
	p, err := t.pageAt(to)
	if err != nil || !p.Saved || !p.GoneSince.IsZero() {
		return err
	}
	if p.Document, err = t.document(p); err != nil {
		return err
	}
	for _, old := range gone {
		document, err := t.document(old)
		if err != nil {
			return err
		}
		// An index may have all the words of a short page, and is still another page.
		if !p.Document.LossFrom(document).IsSmall() || !document.LossFrom(p.Document).IsSmall() {
			continue
		}
		changes.Gone--
		if err := t.removeCopies([]int64{old.id}); err != nil {
			return err
		}
		if err := t.exec(`UPDATE pages SET url = ?, path = ? WHERE url = ?`, p.URL, p.Path, old.URL); err != nil {
			return err
		}
	}
	return nil
}

package library

import (
	"cmp"
	"slices"
	"time"

	"github.com/gophermcp/gopher-mcp/impl/internal/doc"
)

const (
	// maxEarlier is how many earlier copies a saved page keeps, the oldest among them.
	maxEarlier = 5
	// wordsOfClock, such as a weekday and a month, may change in place as freely as its numbers.
	wordsOfClock = 3
)

// Changes is what a commit has done to the pages.
type Changes struct {
	New, Changed, Gone int
	// Superseded counts the changed pages that now have another text, and Emptied those that have lost most of theirs.
	Superseded, Emptied int
}

// Add counts more changes in.
func (c *Changes) Add(more Changes) {
	c.New += more.New
	c.Changed += more.Changed
	c.Gone += more.Gone
	c.Superseded += more.Superseded
	c.Emptied += more.Emptied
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
	beyondNumbers := doc.Loss{Words: loss.Words - loss.Ticks, Of: loss.Of}
	// Losses add up, or a log that drops its oldest entry each day would never leave a copy.
	if (doc.Loss{Words: beyondNumbers.Words + old.eroded, Of: loss.Of}).IsSmall() {
		p.Since = old.Since
		p.eroded = old.eroded + loss.Words
		if p.Document.DiffersInPlaceFrom(old.Document) {
			p.eroded = old.eroded + max(0, beyondNumbers.Words-wordsOfClock)
		}
		return true, t.removeCopies([]int64{old.id})
	}
	if !beyondNumbers.IsSmall() {
		if err := t.countAnotherText(*p, old, loss, changes); err != nil {
			return false, err
		}
	}
	return true, t.keepAsEarlier(old, p.Document)
}

// countAnotherText leaves out a page that has recovered: one of its earlier texts is back, in place of a shorter one.
func (t *tx) countAnotherText(p, old Page, loss doc.Loss, changes *Changes) error {
	var isBack bool
	err := t.row(`SELECT EXISTS (SELECT 1 FROM pages WHERE url = ? AND hash = ?)`, p.URL, p.Hash[:]).Scan(&isBack)
	isShorter := len(p.Document.Text.String()) < old.bytes
	if isShorter || !isBack {
		changes.Superseded++
	}
	if isShorter && 2*loss.Words > loss.Of {
		changes.Emptied++
	}
	return err
}

func (p *Page) isSameAs(stored Page) bool {
	isSameReply := p.Hash == stored.Hash && p.Media == stored.Media && p.Cutoff == stored.Cutoff
	return isSameReply && len(p.Document.Text.String()) == stored.bytes
}

// keepAsEarlier drops one of too many copies, but never the oldest. It takes one whose text has come back, or else
// the shortest, so that a run of notices cannot push out a real text.
func (t *tx) keepAsEarlier(p Page, successor *doc.Document) error {
	if err := t.exec(`UPDATE pages SET earlier = 1, gone_at = NULL WHERE id = ?`, p.id); err != nil {
		return err
	}
	copies, err := t.versionsAt(p.URL)
	if err != nil || len(copies) <= maxEarlier {
		return err
	}
	spare := slices.MinFunc(copies[1:], func(a, b Page) int { return cmp.Compare(a.bytes, b.bytes) })
	for _, earlier := range copies[1:] {
		document, err := t.document(earlier)
		if err != nil {
			return err
		}
		if successor.LossFrom(document).IsSmall() {
			spare = earlier
			break
		}
	}
	return t.removeCopies([]int64{spare.id})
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

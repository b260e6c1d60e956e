package library

import (
	"context"
	"database/sql"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/gophermcp/gopher-mcp/generated/model"
)

// Waiting is the Unread of a lead that is still to be read.
const Waiting = model.ReasonBudget

// Lead is a URL that the walk of a site has come across, and what became of it.
type Lead struct {
	URL   string // the key of its page
	Label string // of the first link to it that had one
	Depth int    // the fewest links from a start
	// Attached makes its page part of the site, though it lies outside the site's directory.
	Attached bool

	// Unread is why it gave no page, or empty once it was read or has redirected.
	Unread    model.Reason
	MovedTo   string
	Redirects int // in a row, that led to it
	Retries   int // above zero if it is to be requested again soon
	// Checked is when it was last requested, or its page read. Due returns it again when that is long ago.
	Checked time.Time
}

// Wanted says which leads are due.
type Wanted struct {
	Limit, MaxDepth int
	Exclude         []string
	// CheckedBefore makes the leads that were checked before then due too. The zero time makes none.
	CheckedBefore time.Time
	// RetryBefore is CheckedBefore for the leads with a few Retries.
	RetryBefore time.Time
	// Skips, if set, picks leads that are not due after all.
	Skips func(Lead) bool
	// Promising, if set, picks the waiting leads that go first.
	Promising func(Lead) bool
}

// Due returns the leads to read next: those that wait, breadth first, and then the old ones, oldest first.
// Of the old ones, those that have a page and Retries go before the others.
func (s *Store) Due(ctx context.Context, site Site, wanted Wanted) (due []Lead, err error) {
	const leadsInReach = `SELECT ` + leadColumns + ` FROM leads
		WHERE site = :site AND depth <= :depth AND ` + notExcluded
	parameters := site.parameters(
		excluding(wanted.Exclude),
		sql.Named("depth", wanted.MaxDepth),
		sql.Named("waiting", Waiting),
		sql.Named("before", millis(wanted.CheckedBefore)),
		sql.Named("retry", millis(wanted.RetryBefore)),
	)
	err = s.read(ctx, func(t *tx) error {
		due, err = t.firstLeads(wanted, leadsInReach+` AND unread = :waiting ORDER BY depth, id`, parameters)
		if err != nil || len(due) == wanted.Limit || wanted.CheckedBefore.IsZero() {
			return err
		}
		const isOld = `(checked_at < :before OR retries BETWEEN 1 AND 3 AND checked_at < :retry)`
		const order = ` ORDER BY (unread = '' AND retries > 0) DESC, checked_at, id`
		old, err := t.firstLeads(Wanted{Limit: wanted.Limit - len(due), Skips: wanted.Skips},
			leadsInReach+` AND unread != :waiting AND `+isOld+order, parameters)
		due = append(due, old...)
		return err
	})
	return due, err
}

var errEnough = errors.New("enough rows")

func (t *tx) firstLeads(wanted Wanted, query string, parameters []any) ([]Lead, error) {
	var promising, others []Lead
	err := t.each(func(rows *sql.Rows) error {
		if len(promising) >= wanted.Limit {
			return errEnough
		}
		lead, err := scanLead(rows)
		if err != nil || wanted.Skips != nil && wanted.Skips(lead) {
			return err
		}
		if wanted.Promising == nil || wanted.Promising(lead) {
			promising = append(promising, lead)
		} else if len(others) < wanted.Limit {
			others = append(others, lead)
		}
		return nil
	}, query, parameters...)
	if err != nil && !errors.Is(err, errEnough) {
		return nil, err
	}
	first := slices.Concat(promising, others)
	return first[:min(len(first), wanted.Limit)], nil
}

// Lead returns what a site's walk knows of a URL.
func (s *Store) Lead(ctx context.Context, site Site, url string) (lead Lead, found bool, err error) {
	err = s.read(ctx, func(t *tx) error {
		lead, err = scanLead(t.row(`SELECT `+leadColumns+` FROM leads WHERE url = ? AND site = ?`, url, site.ID))
		return err
	})
	if errors.Is(err, sql.ErrNoRows) {
		return Lead{}, false, nil
	}
	return lead, err == nil, err
}

// LeadCounts is how many leads a site has.
type LeadCounts struct{ All, Waiting, Outside int }

// CountLeads is much quicker than Coverage.
func (s *Store) CountLeads(ctx context.Context, site Site) (counts LeadCounts, err error) {
	err = s.read(ctx, func(t *tx) error {
		return t.row(`
			SELECT count(*), count(*) FILTER (WHERE unread = ?), count(*) FILTER (WHERE unread = ?)
			FROM leads WHERE site = ?`, Waiting, model.ReasonOutside, site.ID).
			Scan(&counts.All, &counts.Waiting, &counts.Outside)
	})
	return counts, err
}

const leadColumns = `url, labels, depth, attached, unread, moved_to, redirects, retries, checked_at`

// scanLead reads leadColumns, and then any more.
func scanLead(row scanner, more ...any) (l Lead, err error) {
	var labels string
	columns := []any{
		&l.URL, &labels, &l.Depth, &l.Attached, &l.Unread, &l.MovedTo, &l.Redirects, &l.Retries, instant{&l.Checked},
	}
	err = row.Scan(append(columns, more...)...)
	l.Label, _, _ = strings.Cut(labels, "\n")
	return l, err
}

// addLead adds a lead that is new. A known one keeps its outcome, and gains the label and a smaller depth.
// It reports whether the lead's labels changed.
func (t *tx) addLead(site Site, l Lead) (relabelled bool, err error) {
	var id int64
	var labels string
	var known Lead
	err = t.row(`SELECT id, labels, depth, attached, unread FROM leads WHERE url = ? AND site = ?`, l.URL, site.ID).
		Scan(&id, &labels, &known.Depth, &known.Attached, &known.Unread)
	if errors.Is(err, sql.ErrNoRows) {
		return l.Label != "", t.exec(`INSERT INTO leads (site, `+leadColumns+`) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`,
			site.ID, l.URL, withLabel("", l.Label), l.Depth, l.Attached,
			l.Unread, l.MovedTo, l.Redirects, l.Retries, millis(l.Checked))
	}
	if err != nil {
		return false, err
	}
	newLabels := withLabel(labels, l.Label)
	attaches := l.Attached && !known.Attached
	if newLabels == labels && l.Depth >= known.Depth && !attaches {
		return false, nil
	}
	if attaches && known.Unread == model.ReasonOutside {
		known.Unread = l.Unread
	}
	err = t.exec(`UPDATE leads SET labels = ?, depth = ?, attached = ?, unread = ? WHERE id = ?`,
		newLabels, min(l.Depth, known.Depth), l.Attached || known.Attached, known.Unread, id)
	return newLabels != labels, err
}

func (t *tx) settleLead(site Site, l Lead) error {
	return t.exec(`
		INSERT INTO leads (site, `+leadColumns+`) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
		ON CONFLICT DO UPDATE SET
			depth = min(depth, excluded.depth), attached = attached OR excluded.attached, unread = excluded.unread,
			moved_to = excluded.moved_to, retries = excluded.retries, checked_at = excluded.checked_at`,
		site.ID, l.URL, withLabel("", l.Label), l.Depth, l.Attached,
		l.Unread, l.MovedTo, l.Redirects, l.Retries, millis(l.Checked))
}

// withLabel adds a label to a few others, unless it says nothing new.
func withLabel(labels, label string) string {
	const enough = 400
	label = strings.ReplaceAll(label, "\n", " ")
	switch {
	case labels == "":
		return label
	case len(labels)+len(label) > enough || strings.Contains(labels, label):
		return labels
	}
	return labels + "\n" + label
}

package library

import (
	"context"
	"database/sql"
	"errors"
	"strings"
	"time"

	"github.com/gophermcp/gopher-mcp/generated/model"
)

// Waiting is the Unread of a lead that is still to be read.
const Waiting = model.ReasonBudget

// ForGood is the Failures of a lead that a search does not request again soon. A save does.
const ForGood = 4

// Lead is a URL that the walk of a site has come across, and what became of it.
type Lead struct {
	ID    int64  // its place in the order found
	URL   string // the key of its page
	Label string // of the first link to it that had one
	Depth int    // the fewest links from a start
	// Attached makes its page part of the site, though it lies outside the site's directory.
	Attached bool

	// Unread is why it gave no page, or empty once it was read or has redirected.
	Unread    model.Reason
	MovedTo   string
	Redirects int       // in a row, that led to it
	Failures  int       // in a row
	Checked   time.Time // when it was last requested

	// Links are the leads on its page, for a commit. One that is known keeps its outcome.
	Links []Lead
	// IsBelow is set on a link from a directory's own page to one in that directory.
	IsBelow bool
	// LeadsOn is to how many leads its page has linked that are deeper, or below it. A page with any is an index.
	LeadsOn int
	// Copy has the Title, Media, Cutoff, Read and GoneSince of its page. Read is zero if there is none.
	Copy Page
}

// HasCopy reports whether the library has the lead's page.
func (l Lead) HasCopy() bool { return !l.Copy.Read.IsZero() }

// LeadSet is some of a site's leads.
type LeadSet string

// The sets.
const (
	AllLeads     LeadSet = `TRUE`
	WaitingLeads LeadSet = `unread = 'budget'`
	Prompts      LeadSet = `unread = 'prompt'`
	CheckedLeads LeadSet = `checked_ns IS NOT NULL AND unread != 'budget'`
	Indexes      LeadSet = CheckedLeads + ` AND leads_on > 0`
)

// EachLead gives those of a set whose ID is above after, in the order found. use must not call the store.
func (s *Store) EachLead(ctx context.Context, site Site, set LeadSet, after int64, use func(Lead)) error {
	return s.read(ctx, func(t *tx) error {
		return t.each(func(rows *sql.Rows) error {
			lead, err := scanLead(rows)
			if err == nil {
				use(lead)
			}
			return err
		}, selectLeads+`site = ? AND leads.id > ? AND `+string(set)+` ORDER BY leads.id`, site.ID, after)
	})
}

// Lead returns what a site's walk knows of a URL. Its ID is zero if that is nothing.
func (s *Store) Lead(ctx context.Context, site Site, url string) (Lead, error) {
	return s.leadWhere(ctx, `site = ? AND leads.url = ?`, site.ID, url)
}

// LeadByID is Lead for an ID.
func (s *Store) LeadByID(ctx context.Context, site Site, id int64) (Lead, error) {
	return s.leadWhere(ctx, `site = ? AND leads.id = ?`, site.ID, id)
}

func (s *Store) leadWhere(ctx context.Context, condition string, args ...any) (lead Lead, err error) {
	err = s.read(ctx, func(t *tx) error {
		lead, err = scanLead(t.row(selectLeads+condition, args...))
		return err
	})
	if errors.Is(err, sql.ErrNoRows) {
		return Lead{}, nil
	}
	return lead, err
}

const selectLeads = `
	SELECT leads.id, leads.url, leads.labels, depth, attached, unread, moved_to, redirects, failures, leads_on,
		checked_ns, coalesce(title, ''), coalesce(media, ''), coalesce(cutoff, ''), read_at, gone_at
	FROM leads LEFT JOIN pages ON pages.url = leads.url AND NOT earlier WHERE `

func scanLead(row scanner) (l Lead, err error) {
	var labels string
	var checked sql.NullInt64
	err = row.Scan(&l.ID, &l.URL, &labels, &l.Depth, &l.Attached, &l.Unread, &l.MovedTo, &l.Redirects, &l.Failures,
		&l.LeadsOn, &checked, &l.Copy.Title, &l.Copy.Media, &l.Copy.Cutoff,
		instant{&l.Copy.Read}, instant{&l.Copy.GoneSince})
	l.Label, _, _ = strings.Cut(labels, "\n")
	if checked.Valid {
		l.Checked = time.Unix(0, checked.Int64)
	}
	return l, err
}

package library

import (
	"database/sql"
	"errors"
	"strings"

	"github.com/gophermcp/gopher-mcp/generated/model"
)

// leadWriter stores the outcomes of a site's leads, and the links that their pages have.
type leadWriter struct {
	*tx
	site       Site
	most       int      // leads of the site
	room       int      // for new leads
	relabelled []string // the URLs whose stored pages may have gained a label
}

func (s *Store) storeLeads(t *tx, site Site, settled []Lead) (relabelled []string, err error) {
	var known int
	if err := t.row(`SELECT count(*) FROM leads WHERE site = ?`, site.ID).Scan(&known); err != nil {
		return nil, err
	}
	most := max(s.maxLeads, 3*site.MaxPages)
	w := &leadWriter{tx: t, site: site, most: most, room: most - known}
	for _, lead := range settled {
		if err := w.settle(lead); err != nil {
			return nil, err
		}
	}
	return w.relabelled, nil
}

func (w *leadWriter) settle(lead Lead) error {
	if err := w.put(lead); err != nil {
		return err
	}
	if lead.Label != "" { // its page may have been stored for another site, under no label
		w.relabelled = append(w.relabelled, lead.URL)
	}
	leadsOn := 0
	for _, link := range lead.Links {
		depth, found, err := w.add(link)
		switch {
		case err != nil:
			return err
		case link.Unread != Waiting:
		case !found && lead.Unread == "":
			lead.Unread = model.ReasonOverflow
			lead.Failures = ForGood
		case depth > lead.Depth || link.IsBelow:
			leadsOn++
		}
	}
	if leadsOn == 0 && lead.Unread != model.ReasonOverflow {
		return nil
	}
	return w.exec(`UPDATE leads SET leads_on = ?, unread = ?, failures = ? WHERE url = ? AND site = ?`,
		leadsOn, lead.Unread, lead.Failures, lead.URL, w.site.ID)
}

// put stores a lead with its outcome.
func (w *leadWriter) put(l Lead) error {
	checked := sql.NullInt64{Int64: l.Checked.UnixNano(), Valid: !l.Checked.IsZero()}
	return w.exec(`
		INSERT INTO leads (site, url, labels, depth, attached, unread, moved_to, redirects, failures, checked_ns)
		VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
		ON CONFLICT DO UPDATE SET
			depth = min(depth, excluded.depth), attached = attached OR excluded.attached, unread = excluded.unread,
			moved_to = excluded.moved_to, failures = excluded.failures, checked_ns = excluded.checked_ns`,
		w.site.ID, l.URL, withLabel("", l.Label), l.Depth, l.Attached,
		l.Unread, l.MovedTo, l.Redirects, l.Failures, checked)
}

// add makes a link a lead, if there is room. A known one gains its label and a smaller depth, and waits
// if it was passed over until now.
func (w *leadWriter) add(link Lead) (depth int, found bool, err error) {
	var known Lead
	var labels string
	var isPassedOver bool
	err = w.row(`
		SELECT id, labels, depth, attached, unread, checked_ns IS NULL AND unread > '' FROM leads
		WHERE url = ? AND site = ?`, link.URL, w.site.ID).
		Scan(&known.ID, &labels, &known.Depth, &known.Attached, &known.Unread, &isPassedOver)
	if errors.Is(err, sql.ErrNoRows) {
		return w.addNew(link)
	}
	if err != nil {
		return 0, false, err
	}
	unread := known.Unread
	if isPassedOver && link.Unread == Waiting {
		unread = Waiting
	}
	newLabels := withLabel(labels, link.Label)
	if newLabels != labels {
		w.relabelled = append(w.relabelled, link.URL)
	} else if link.Depth >= known.Depth && unread == known.Unread {
		return known.Depth, true, nil
	}
	depth = min(link.Depth, known.Depth)
	return depth, true, w.exec(`UPDATE leads SET labels = ?, depth = ?, attached = ?, unread = ? WHERE id = ?`,
		newLabels, depth, link.Attached || known.Attached, unread, known.ID)
}

// addNew keeps the second half of the room for the links that will be read.
func (w *leadWriter) addNew(link Lead) (depth int, found bool, err error) {
	if w.room <= 0 || link.Unread != Waiting && w.room <= w.most/2 {
		return 0, false, nil
	}
	w.room--
	return link.Depth, true, w.put(link)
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

package library

import "strings"

// followMoves lets the page at a URL replace the saved pages that now redirect to it, if it has their text.
func (t *tx) followMoves(to string, changes *Changes) error {
	const redirecting = `gone_at IS NOT NULL AND url IN (SELECT url FROM leads WHERE moved_to = ?1 AND moved_to != '')`
	// A page stays in each saved site that has it: the inner pages is the one at ?1.
	const staysInItsSites = `NOT EXISTS (SELECT 1 FROM sites WHERE state != '' AND ` + holdsPage + `
		AND NOT EXISTS (SELECT 1 FROM pages WHERE url = ?1 AND ` + holdsPage + `))`
	gone, err := t.pagesWhere(redirecting+` AND `+staysInItsSites, to)
	if err != nil {
		return err
	}
	for _, page := range gone {
		members, err := t.pagesWhere(`gone_at IS NOT NULL AND `+isMember, page.URL)
		if err != nil {
			return err
		}
		for _, old := range append(members, page) {
			if err := t.move(old, to+strings.TrimPrefix(old.URL, page.URL), changes); err != nil {
				return err
			}
		}
	}
	return nil
}

// move drops a copy, and gives its earlier versions to the page at a URL, if that has the same text.
func (t *tx) move(old Page, to string, changes *Changes) error {
	p, err := t.pageAt(to)
	if err != nil || !p.Saved || !p.GoneSince.IsZero() {
		return err
	}
	if isSame, err := t.haveSameText(old, p); err != nil || !isSame {
		return err
	}
	changes.Gone--
	if err := t.removeCopies([]int64{old.id}); err != nil {
		return err
	}
	return t.exec(`UPDATE pages SET url = ?, path = ? WHERE url = ?`, p.URL, p.Path, old.URL)
}

// haveSameText compares both ways: an index may have all the words of a short page, and is still another page.
func (t *tx) haveSameText(a, b Page) (bool, error) {
	if a.Hash == b.Hash {
		return true, nil
	}
	first, err := t.document(a)
	if err != nil {
		return false, err
	}
	second, err := t.document(b)
	if err != nil {
		return false, err
	}
	return first.LossFrom(second).IsSmall() && second.LossFrom(first).IsSmall(), nil
}

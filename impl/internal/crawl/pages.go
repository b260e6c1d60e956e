package crawl

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/impl/internal/doc"
	"github.com/gophermcp/gopher-mcp/impl/internal/store/library"
)

// recordPage leaves the page pending, since several are cheaper to store together.
func (w *Walk) recordPage(ctx context.Context, v *visit) error {
	page := pageOf(v)
	hasChanged := v.isNew || page.Hash != v.stored.Hash
	if err := w.settleRead(ctx, v, page, hasChanged); err != nil {
		return err
	}
	w.pending.Pages = append(w.pending.Pages, page)
	isUpdated := v.isStored() && hasChanged
	wasOld := v.isStored() && v.stored.Read.Before(w.oldBefore())
	if isUpdated && !w.plan.Background {
		w.reorder = true // the call may not get to its new links after the old pages
	}
	if isUpdated || wasOld || w.plan.AllIndexes {
		return w.recheckIndexes(ctx, v.lead, page.Document)
	}
	return nil
}

// reuse goes on from a copy that another walk has stored.
func (w *Walk) reuse(ctx context.Context, v *visit) error {
	page, found, err := w.store.Copy(ctx, v.lead.URL)
	if err != nil || !found {
		return err
	}
	if err := w.settleRead(ctx, v, page, true); err != nil {
		return err
	}
	return w.flush(ctx)
}

// settleRead makes pending that a lead has given a page and, if they may be new, the page's links.
func (w *Walk) settleRead(ctx context.Context, v *visit, page library.Page, withLinks bool) error {
	lead := checked(v.lead, settled)
	lead.Checked = page.Read
	if withLinks {
		overflowed, err := w.followLinks(ctx, v, page)
		if err != nil {
			return err
		}
		if overflowed {
			lead.Unread = model.ReasonOverflow
		}
	}
	w.pending.Settled = append(w.pending.Settled, lead)
	return nil
}

func (w *Walk) followLinks(ctx context.Context, v *visit, page library.Page) (overflowed bool, err error) {
	if isCopy, err := w.isCopy(ctx, v, page); isCopy || err != nil {
		return false, err
	}
	found, overflowed, err := w.findLeads(ctx, v, page.Document)
	w.pending.Found = append(w.pending.Found, found...)
	return overflowed, err
}

// isCopy reports whether the site has followed the links of another page with the same text.
// Many servers give /log the page of /log/, and then only the latter's relative links work.
func (w *Walk) isCopy(ctx context.Context, v *visit, page library.Page) (bool, error) {
	isTwin := func(other library.Page) bool { return other.Hash == page.Hash }
	if slices.ContainsFunc(w.pending.Pages, isTwin) {
		if err := w.flush(ctx); err != nil {
			return false, err
		}
	}
	url, err := w.store.Twin(ctx, w.Site, page.URL, page.Hash)
	if err != nil || url == "" || url+"/" == page.URL {
		return false, err
	}
	twin, _, err := w.store.Lead(ctx, w.Site, url)
	if err != nil {
		return false, err
	}
	stored, _, err := w.store.Page(ctx, url)
	wasFollowed := twin.Unread == settled && !twin.Attached && !stored.Read.After(twin.Checked)
	return wasFollowed && twin.Depth <= v.lead.Depth, err
}

func pageOf(v *visit) library.Page {
	return library.Page{
		URL:      v.lead.URL,
		Server:   serverOf(v.target),
		Path:     servedPath(v.target),
		Title:    titleOf(v.Document, cmp.Or(v.lead.Label, v.stored.Title)),
		Media:    mediaOf(v.Document),
		Hash:     library.HashOf(v.Response.Body),
		Read:     v.Response.Received,
		Document: v.Document,
	}
}

// mediaOf lists every type by which the settings could deny a document, as Allows takes them.
func mediaOf(document *doc.Document) string { return strings.Join(document.Types, " ") }

// titleOf returns what a person would cite a page as. The label is that of a link to it.
func titleOf(document *doc.Document, label string) string {
	return cmp.Or(document.OpeningTitle(), label, document.Title(), document.Caption())
}

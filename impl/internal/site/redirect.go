package site

import (
	"cmp"
	"context"

	"github.com/gophermcp/gopher-mcp/impl/internal/resource"
	"github.com/gophermcp/gopher-mcp/impl/internal/store/library"
)

// recordRedirect takes a redirect's location for a link that stands in for the lead.
func (w *Walk) recordRedirect(ctx context.Context, v *visit) error {
	if err := w.commit(ctx); err != nil { // the location may redirect too
		return err
	}
	target, _ := w.sites.Open(v.Response.Location)
	next := w.leadTo(v.Response.Location, target, false, v.lead.Attached)
	next.Label = v.lead.Label
	next.Depth = v.lead.Depth
	next.Redirects = v.lead.Redirects + 1

	moved := w.checked(v, settled)
	if next.Unread == library.Waiting {
		loops, err := w.redirectsTo(ctx, next.URL, v.lead.URL)
		if err != nil {
			return err
		}
		if loops || next.Redirects > resource.MaxRedirects {
			v.err = resource.ErrRedirectsDoNotEnd
			w.settleFailure(v)
			return nil
		}
		moved.MovedTo = next.URL
		if !v.lead.HasCopy() && v.lead.Unread == library.Waiting {
			w.room++ // the page that it leads to takes its place
		}
	}
	moved.Links = []library.Lead{next}
	w.settleGone(moved)
	return nil
}

// redirectsTo reports whether the URL from is the URL to, or is known to end up there.
func (w *Walk) redirectsTo(ctx context.Context, from, to string) (bool, error) {
	for range resource.MaxRedirects {
		if from == to || from == "" {
			break
		}
		lead, err := w.Store.Lead(ctx, w.Site, from)
		if err != nil {
			return false, err
		}
		from = lead.MovedTo
	}
	return from == to, nil
}

// arrive notes the redirects that a visit has followed, and makes it a visit to the page where they end.
func (w *Walk) arrive(ctx context.Context, v *visit) (err error) {
	if v.target, err = w.sites.Open(v.Target.URL); err != nil {
		return err
	}
	for _, from := range v.Redirects {
		lead, err := w.leadAt(ctx, from.URL, v.lead)
		if err != nil {
			return err
		}
		if lead.URL != v.target.URL {
			moved := w.checked(&visit{lead: lead}, settled)
			moved.MovedTo = v.target.URL
			w.settleGone(moved)
		}
	}
	v.lead, err = w.leadAt(ctx, v.target.URL, v.lead)
	return err
}

// leadAt returns the site's lead for a URL, as one that is reached the way another is.
func (w *Walk) leadAt(ctx context.Context, url string, like library.Lead) (library.Lead, error) {
	target, err := w.sites.Open(url)
	if err != nil {
		return library.Lead{}, err
	}
	lead, err := w.Store.Lead(ctx, w.Site, target.URL)
	if err == nil && lead.ID == 0 {
		lead = library.Lead{URL: target.URL, Depth: like.Depth, Unread: library.Waiting}
		var page library.Page
		if page, _, err = w.Store.Page(ctx, target.URL); page.URL == target.URL {
			lead.Copy = page
		}
	}
	lead.Depth = min(lead.Depth, like.Depth)
	lead.Label = cmp.Or(lead.Label, like.Label)
	return lead, err
}

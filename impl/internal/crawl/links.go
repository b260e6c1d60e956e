package crawl

import (
	"context"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/impl/internal/doc"
	"github.com/gophermcp/gopher-mcp/impl/internal/pipeline"
	"github.com/gophermcp/gopher-mcp/impl/internal/proto"
	"github.com/gophermcp/gopher-mcp/impl/internal/store/library"
	"github.com/gophermcp/gopher-mcp/impl/internal/text"
)

// What the library remembers of one site, so that one which makes up links without end cannot fill it.
const (
	maxSearchedLeads = 50_000
	maxSavedLeads    = 250_000
	maxOutsideLeads  = 10_000
	// maxPageLeadBytes bounds the URLs and labels that are taken from one page.
	maxPageLeadBytes = 8 << 20
	// A link that is never requested needs only enough of its URL to be counted, and shown if it is short.
	maxShownURL  = 500
	maxUnreadURL = maxShownURL + utf8.UTFMax
)

// findLeads returns the leads for the links of a visit's page, and whether there was no room for some.
func (w *Walk) findLeads(
	ctx context.Context, v *visit, document *doc.Document,
) (found []library.Lead, overflowed bool, err error) {
	if v.lead.Attached && !holds(w.Site.Place, v.target) { // it is one step from the start, and the last
		return nil, false, nil
	}
	attach := v.lead.Depth == 0 && !w.linksBelow(v.target, document)
	bytes := 0
	for link := range document.Links(document.Whole()) {
		if len(found) == maxSearchedLeads || bytes > maxPageLeadBytes {
			overflowed = true
			break
		}
		target, _ := w.crawler.Open(link.URL)
		lead := w.leadTo(link.URL, target, link.Prompts, attach)
		lead.Label = doc.Label(link.Label)
		lead.Depth = v.lead.Depth + 1
		if lead.URL == v.lead.URL { // its label is "Home" or "Top", and no name for the page
			continue
		}
		if lead.Unread == library.Waiting && w.plan.Prefer != nil && w.plan.Prefer(lead.Label) {
			w.reorder = true
		}
		bytes += len(lead.URL) + len(lead.Label)
		found = append(found, lead)
	}
	found, dropped, err := w.thoseThatFit(ctx, found)
	return found, overflowed || dropped, err
}

// leadTo decides from a link alone whether it will be read. Its target is nil if it cannot be opened.
// With attach, it may lie anywhere on the server.
func (w *Walk) leadTo(url string, target *proto.Target, prompts, attach bool) library.Lead {
	lead := library.Lead{URL: text.Prefix(url, maxUnreadURL)}
	switch {
	case target == nil || serverOf(target) != w.Site.Server:
		lead.Unread = model.ReasonOutside
	case prompts || target.Prompt != "":
		lead.Unread = takesInput
	case target.HasQuery:
		lead.Unread = model.ReasonQuery
	case !holds(w.Site.Place, target) && (!attach || target.Binary):
		lead.URL = target.URL
		lead.Unread = model.ReasonOutside
	case target.Binary:
		lead.Unread = model.ReasonBinary
	default:
		lead.URL = target.URL
		lead.Unread = library.Waiting
		lead.Attached = !holds(w.Site.Place, target)
	}
	return lead
}

// linksBelow reports whether a page links to another that the site's directory holds.
func (w *Walk) linksBelow(page *proto.Target, document *doc.Document) bool {
	own := strings.TrimSuffix(servedPath(page), "/")
	for link := range document.Links(document.Whole()) {
		target, _ := w.crawler.Open(link.URL)
		if w.leadTo(link.URL, target, link.Prompts, false).Unread != library.Waiting {
			continue
		}
		if strings.TrimSuffix(servedPath(target), "/") != own {
			return true
		}
	}
	return false
}

// thoseThatFit drops the new leads that the site has no room for, and reports whether any was one to read.
func (w *Walk) thoseThatFit(ctx context.Context, found []library.Lead) (_ []library.Lead, dropped bool, err error) {
	limit := maxSearchedLeads
	if w.purpose() == pipeline.ForArchive {
		limit = maxSavedLeads
	}
	isOutside := func(lead library.Lead) bool { return lead.Unread == model.ReasonOutside }
	// The counts take every link for new, so they are made exact only when they near the limit.
	if w.counts == nil || w.counts.All+len(found) > limit || w.counts.Outside > maxOutsideLeads && !w.outsideIsFull {
		if err := w.flush(ctx); err != nil {
			return nil, false, err
		}
		counts, err := w.store.CountLeads(ctx, w.Site)
		if err != nil {
			return nil, false, err
		}
		w.counts = &counts
		w.outsideIsFull = counts.Outside >= maxOutsideLeads
	}
	found = slices.DeleteFunc(found, func(lead library.Lead) bool {
		if isOutside(lead) {
			w.counts.Outside++
		}
		return isOutside(lead) && w.counts.Outside > maxOutsideLeads
	})
	room := min(max(limit-w.counts.All, 0), len(found))
	w.counts.All += room
	for _, lead := range found[room:] {
		_, isKnown, err := w.store.Lead(ctx, w.Site, lead.URL)
		if err != nil || !isKnown && lead.Unread == library.Waiting {
			return found[:room], true, err
		}
	}
	return found[:room], false, nil
}

package crawl

import (
	"context"
	"strings"

	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/impl/internal/doc"
	"github.com/gophermcp/gopher-mcp/impl/internal/proto"
	"github.com/gophermcp/gopher-mcp/impl/internal/store/library"
	"github.com/gophermcp/gopher-mcp/impl/internal/text"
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
		if len(found) == w.maxLeads() || bytes > maxPageLeadBytes {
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

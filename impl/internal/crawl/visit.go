package crawl

import (
	"cmp"
	"context"
	"strings"

	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/impl/internal/fault"
	"github.com/gophermcp/gopher-mcp/impl/internal/page"
	"github.com/gophermcp/gopher-mcp/impl/internal/pipeline"
	"github.com/gophermcp/gopher-mcp/impl/internal/resource"
	content "github.com/gophermcp/gopher-mcp/impl/internal/text"
)

const (
	snippetMargin = 100
	maxRetries    = 2
)

// visit is what fetching one lead brought. Visits run side by side, and are then taken into the walk in order.
type visit struct {
	*resource.Resource
	response pipeline.Response
	err      error
	page     *page.Page
	finding  *finding
}

// visit never signs in: a walk is anonymous.
func (c *Crawler) visit(ctx context.Context, w *walk, l lead, opts pipeline.Options) (v visit) {
	if v.Resource, v.err = c.schemes.Open(l.url, nil); v.err != nil {
		return v
	}
	if v.response, v.err = v.Fetch(ctx, opts); v.err != nil {
		return v
	}
	if v.response.Outcome == pipeline.Refusal {
		v.err = v.response.Fault
	} else if v.response.Outcome == pipeline.Content && v.response.Media.IsText() {
		v.page = v.Page(v.response, content.Charset{})
		v.finding = w.examine(v.page, l)
	}
	return v
}

// examine returns nil for a page that does not match. What it keeps is copied, so as not to hold on to the page.
func (w *walk) examine(p *page.Page, l lead) *finding {
	found := &finding{Hit: model.Hit{URL: l.url, Title: strings.Clone(cmp.Or(p.Title(), l.label, p.Caption()))}}
	if w.phrase == nil {
		return found
	}
	matches := w.phrase.Search(p, p.Whole())
	found.Matches, found.inTitle = matches.Count(), w.phrase.IsIn(found.Title)
	for passage := range matches.Passages(0, snippetMargin) {
		snippet := strings.Join(strings.Fields(p.Text.String()[passage.Start:passage.End]), " ")
		found.Snippet, found.Offset = strings.Clone(content.Abridge(snippet, 6*snippetMargin)), p.Text.Char(passage.Start)
		return found
	}
	if w.phrase.IsIn(p.Title()) { // HTML's is not part of the text
		found.Snippet, found.Matches = found.Title, 1
		return found
	}
	return nil
}

// absorb takes a visit into the walk. It returns the error of a lead that failed for good.
func (c *Crawler) absorb(ctx context.Context, w *walk, index int, v visit) error {
	l := w.leads[index]
	settle := func(unread model.Reason) { w.leads[index].unread = unread }
	if v.response.Reply != nil && !v.response.Cached {
		w.notice = cmp.Or(w.notice, v.response.Security.Notice)
	}
	switch {
	case fault.Has(v.err, model.CodeSlowDown): // nothing was sent, so it still waits
	case v.err != nil && l.retries < maxRetries && (ctx.Err() != nil || v.response.Reply != nil && v.response.SlowDown):
		w.leads[index].retries++
	case fault.Has(v.err, model.CodeBlockedByRobots):
		settle(model.ReasonRobots)
		return v.err
	case v.err != nil:
		settle(model.ReasonError)
		return v.err
	case v.response.Outcome == pipeline.Prompt:
		settle(model.ReasonQuery)
		w.addEndpoint(l.url)
	case v.response.Outcome == pipeline.NeedsIdentity:
		settle(model.ReasonIdentity)
	case v.response.Outcome == pipeline.Redirect:
		if !c.redirect(w, index, v) {
			settle(model.ReasonError)
			return resource.ErrRedirectsDoNotEnd
		}
		settle("")
	case v.page == nil:
		settle(model.ReasonBinary)
	default:
		settle("")
		if v.response.Cut != nil || v.page.Clipped {
			settle(model.ReasonIncomplete)
		}
		c.read(w, l, v)
	}
	return nil
}

func (c *Crawler) read(w *walk, l lead, v visit) {
	w.pagesRead++
	if v.finding != nil {
		w.findings = append(w.findings, *v.finding)
	}
	parsed := 0
	for link := range v.page.Links(v.page.Whole()) {
		if parsed++; parsed > maxLeads { // more links than can be kept would only take time
			w.overflow++
			continue
		}
		target, _ := c.schemes.Open(link.URL, nil)
		w.discover(lead{url: link.URL, label: page.Label(link.Label), depth: l.depth + 1}, target, link.Prompts)
	}
}

// redirect treats the target as a link that stands in for the lead, and reports whether the chain may go on.
func (c *Crawler) redirect(w *walk, index int, v visit) bool {
	l := w.leads[index]
	l.url, l.redirects = v.response.Target, l.redirects+1
	target, _ := c.schemes.Open(l.url, nil)
	if target != nil && w.site.sameServer(target) && !target.HasQuery {
		if l.redirects > resource.MaxRedirects || w.leadsTo(nameOf(target), index) {
			return false
		}
		w.leads[index].movedTo = nameOf(target)
		// If it is the start that has moved, to its own directory or out of the site, the site moves with it.
		if l.depth == 0 && (pathOf(target) == pathOf(v.Resource)+"/" || !w.site.holds(target)) {
			w.site = siteOf(target)
		}
	}
	w.discover(l, target, false)
	return true
}

// leadsTo reports whether the page with that name is the lead at index, or is known to redirect to it.
func (w *walk) leadsTo(name string, index int) bool {
	for at, known := w.known[name]; known && name != ""; at, known = w.known[name] {
		if at == index {
			return true
		}
		name = w.leads[at].movedTo
	}
	return false
}

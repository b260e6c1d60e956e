package site

import (
	"context"
	"strings"
	"unicode/utf8"

	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/impl/internal/doc"
	"github.com/gophermcp/gopher-mcp/impl/internal/proto"
	"github.com/gophermcp/gopher-mcp/impl/internal/store/library"
	"github.com/gophermcp/gopher-mcp/impl/internal/text"
	"github.com/gophermcp/gopher-mcp/impl/internal/uri"
)

const (
	// A page's links are followed up to this many, or as many as a save may keep, and up to so many bytes.
	maxLinks     = 20_000
	maxLinkBytes = 12 << 20
	// A link that is never requested needs only enough of its URL to be counted, and shown if it is short.
	maxShownURL  = 500
	maxUnreadURL = maxShownURL + utf8.UTFMax
)

// leadsOn returns the leads for the links of a visit's page, and whether it has more than are followed.
func (w *Walk) leadsOn(ctx context.Context, v *visit, page library.Page) (leads []library.Lead, hasMore bool, err error) {
	if v.lead.Attached && !holds(w.Site.Place, v.target) { // it is one step from the start, and the last
		return nil, false, nil
	}
	// Relative links lead ever deeper on a server that gives one page for any path.
	repeats, err := w.Store.RepeatsDirectory(ctx, page)
	if err != nil {
		return nil, false, err
	}
	document := page.Document
	attach := v.lead.Depth == 0 && !w.linksBelow(v.target, document)
	directory, isDirectory := placeOf(v.target), standsForDirectory(page.Path)
	bytes := 0
	for link := range document.Links(document.Whole()) {
		if len(leads) == max(maxLinks, w.Site.MaxPages) || bytes > maxLinkBytes {
			return leads, true, nil
		}
		target, _ := w.sites.Open(link.URL)
		lead := w.leadTo(link.URL, target, link.Prompts, attach)
		if lead.URL == v.lead.URL { // its label is "Home" or "Top", and no name for the page
			continue
		}
		lead.Label = doc.Label(link.Label)
		lead.Depth = v.lead.Depth + 1
		lead.IsBelow = isDirectory && lead.Unread == library.Waiting && holds(directory, target)
		if repeats && lead.Unread == library.Waiting && isInDirectoryBelow(page.Path, servedPath(target)) {
			lead.Unread = model.ReasonRepeat
		}
		bytes += len(lead.URL) + len(lead.Label)
		leads = append(leads, lead)
	}
	return leads, false, nil
}

func standsForDirectory(path string) bool {
	name := strings.TrimPrefix(path, uri.Directory(path))
	return name == "" || strings.HasPrefix(name, "index.")
}

func isInDirectoryBelow(page, linked string) bool {
	rest, isBelow := strings.CutPrefix(linked, uri.Directory(page))
	return isBelow && strings.Contains(rest, "/")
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
	case !holds(w.Site.Place, target) && (!attach || target.Binary), library.IsForgotten(w.saved, servedPath(target)):
		lead.URL = target.URL
		lead.Unread = model.ReasonOutside
	case isProgram(servedPath(target)) && !isProgram(w.Site.Directory):
		lead.URL = target.URL
		lead.Unread = model.ReasonQuery
	case target.Binary:
		lead.Unread = model.ReasonBinary
	default:
		lead.URL = target.URL
		lead.Unread = library.Waiting
		lead.Attached = !holds(w.Site.Place, target)
	}
	return lead
}

// isProgram reports whether requesting a path may do something, such as vote or delete.
func isProgram(path string) bool { return strings.Contains(strings.ToLower(path), "/cgi-bin/") }

// linksBelow reports whether a page links to another that the site's directory holds.
func (w *Walk) linksBelow(page *proto.Target, document *doc.Document) bool {
	own := strings.TrimSuffix(servedPath(page), "/")
	for link := range document.Links(document.Whole()) {
		target, _ := w.sites.Open(link.URL)
		if w.leadTo(link.URL, target, link.Prompts, false).Unread != library.Waiting {
			continue
		}
		if strings.TrimSuffix(servedPath(target), "/") != own {
			return true
		}
	}
	return false
}

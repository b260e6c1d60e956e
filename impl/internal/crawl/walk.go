package crawl

import (
	"maps"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/gophermcp/gopher-mcp/generated/model"
	phrase "github.com/gophermcp/gopher-mcp/impl/internal/doc/match"
	"github.com/gophermcp/gopher-mcp/impl/internal/resource"
	content "github.com/gophermcp/gopher-mcp/impl/internal/text"
)

// What one walk remembers, so that a site that makes up links without end cannot fill the memory.
const (
	maxLeads     = 50_000
	maxLeadBytes = 8 << 20
	maxOutside   = 2_000
)

// lead is a link that the walk has come across.
type lead struct {
	url, label string
	depth      int
	promising  bool         // its label matches
	unread     model.Reason // ReasonBudget while it waits, and empty once it has been dealt with
	redirects  int          // in a row, that led to it
	movedTo    string       // the name of the page that it redirects to
	retries    int
}

// finding is a hit or, on a map, just a page.
type finding struct {
	model.Hit
	inTitle bool
}

// walk is everything that a cursor stands for.
type walk struct {
	start  string        // as the first call gave it, made canonical
	phrase phrase.Phrase // nil for a map
	site   site

	leads     []lead // in the order found, which is breadth first
	known     map[string]int
	leadBytes int
	outside   int
	overflow  int

	pagesRead int
	endpoints []string
	findings  []finding // those not yet returned
	notice    string
	saved     time.Time
}

// clone lets a cursor be used twice, as when the reply to its first use was lost.
func (w *walk) clone() *walk {
	c := *w
	c.leads, c.known, c.endpoints, c.findings = slices.Clone(w.leads), maps.Clone(w.known), slices.Clone(w.endpoints), slices.Clone(w.findings)
	return &c
}

func (w *walk) size() int {
	const perLead, perFinding = 160, 80
	size := 2*w.leadBytes + perLead*len(w.leads)
	for _, found := range w.findings {
		size += perFinding + len(found.Title) + len(found.Snippet)
	}
	return size
}

// discover notes a link, and decides from its URL alone whether it will be read. target is nil if it cannot be opened.
func (w *walk) discover(l lead, target *resource.Resource, prompts bool) {
	l.url = content.Prefix(l.url, maxExample+utf8.UTFMax) // enough to count it, unless it is to be read
	name := l.url
	switch {
	case target == nil || !w.site.sameServer(target):
		l.unread = model.ReasonOutside
	case prompts || target.HasQuery:
		l.unread = model.ReasonQuery
		if prompts || target.Prompt != "" {
			w.addEndpoint(target.URL)
		}
	case !w.site.holds(target):
		l.unread = model.ReasonOutside
	case target.Binary:
		l.unread = model.ReasonBinary
	default:
		name, l.url, l.unread = nameOf(target), target.URL, model.ReasonBudget
	}
	l.promising = l.promising || w.phrase != nil && w.phrase.IsIn(l.label)

	if i, seen := w.known[name]; seen {
		earlier := &w.leads[i]
		earlier.depth, earlier.promising = min(earlier.depth, l.depth), earlier.promising || l.promising
		return
	}
	if l.unread == model.ReasonOutside {
		if w.outside++; w.outside > maxOutside {
			return
		}
	} else if len(w.leads) >= maxLeads || w.leadBytes > maxLeadBytes {
		w.overflow++
		return
	}
	l.url, l.label = strings.Clone(l.url), strings.Clone(l.label) // not to hold on to the page
	// A menu's label is all that a map needs to know of a text file, which spares the server the request.
	if w.phrase == nil && l.unread == model.ReasonBudget && target.Leaf && l.depth > 0 {
		l.unread = ""
		w.findings = append(w.findings, finding{Hit: model.Hit{URL: l.url, Title: l.label}})
	}
	w.known[strings.Clone(name)], w.leads = len(w.leads), append(w.leads, l)
	w.leadBytes += len(l.url) + len(l.label)
}

func (w *walk) addEndpoint(url string) {
	const most, longest = 10, 500
	if len(w.endpoints) < most && len(url) <= longest && !slices.Contains(w.endpoints, url) {
		w.endpoints = append(w.endpoints, strings.Clone(url))
	}
}

// next returns up to n leads that are waiting, the promising ones first.
func (w *walk) next(n, maxDepth int) (indexes []int) {
	for _, promising := range []bool{true, false} {
		for i := 0; i < len(w.leads) && len(indexes) < n; i++ {
			if l := &w.leads[i]; l.promising == promising && l.unread == model.ReasonBudget && l.depth <= maxDepth {
				indexes = append(indexes, i)
			}
		}
	}
	return indexes
}

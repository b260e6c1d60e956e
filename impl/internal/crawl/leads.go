package crawl

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/impl/internal/doc"
	"github.com/gophermcp/gopher-mcp/impl/internal/proto"
	"github.com/gophermcp/gopher-mcp/impl/internal/text"
)

// What one walk remembers, so that a site that makes up links without end cannot fill the memory.
const (
	maxLeads     = 50_000
	maxLeadBytes = 8 << 20
	maxOutside   = 2_000
)

// A lead is in one of these states, or has the reason why it is not read.
const (
	waiting = model.ReasonBudget
	settled = model.Reason("")
)

// lead is a link that the walk has come across.
type lead struct {
	url, label string
	depth      int
	prompts    bool // the link says that it takes input
	preferred  bool
	state      model.Reason
	movedTo    string // the name of the lead that it redirects to
	retries    int
}

// followLinks notes the links of a document that was found at depth.
func (w *Walk) followLinks(document *doc.Document, depth int, yield func(Page)) {
	count := 0
	for link := range document.Links(document.Whole()) {
		count++
		if count > maxLeads { // more links than can be kept would only take time
			w.overflow++
			continue
		}
		target, _ := w.loader.Open(link.URL, nil)
		found := lead{url: link.URL, label: doc.Label(link.Label), depth: depth + 1, prompts: link.Prompts}
		w.discover(found, target, yield)
	}
}

// discover notes a lead. Its target is nil if it cannot be opened.
func (w *Walk) discover(l lead, target *proto.Target, yield func(Page)) {
	l.state = w.judge(l, target)
	l.url = text.Prefix(l.url, maxExampleBytes+utf8.UTFMax) // enough to count it
	name := l.url
	if l.state == waiting {
		l.url = target.URL
		name = nameOf(target)
	}
	if l.state == model.ReasonQuery && (l.prompts || target.Prompt != "") {
		w.addEndpoint(target.URL)
	}
	l.preferred = l.preferred || w.strategy.Prefer != nil && w.strategy.Prefer(l.label)

	if i, seen := w.byName[name]; seen {
		earlier := &w.leads[i]
		earlier.depth = min(earlier.depth, l.depth)
		earlier.preferred = earlier.preferred || l.preferred
		return
	}
	if !w.makeRoomFor(l) {
		return
	}
	if w.strategy.ListLeaves && l.state == waiting && target.Leaf && l.depth > 0 {
		l.state = settled
		yield(Page{URL: l.url, Label: l.label})
	}
	w.add(name, l)
}

// judge decides from a link alone whether it will be read.
func (w *Walk) judge(l lead, target *proto.Target) model.Reason {
	switch {
	case target == nil || !w.site.sharesServerWith(target):
		return model.ReasonOutside
	case l.prompts || target.HasQuery:
		return model.ReasonQuery
	case !w.site.holds(target):
		return model.ReasonOutside
	case target.Binary:
		return model.ReasonBinary
	}
	return waiting
}

// makeRoomFor counts a new lead, and reports whether it can be kept.
func (w *Walk) makeRoomFor(l lead) bool {
	if l.state == model.ReasonOutside {
		w.outside++
		return w.outside <= maxOutside
	}
	if len(w.leads) >= maxLeads || w.leadBytes > maxLeadBytes {
		w.overflow++
		return false
	}
	return true
}

// add copies a lead's strings, so as not to hold on to the page that they came from.
func (w *Walk) add(name string, l lead) {
	l.url = strings.Clone(l.url)
	l.label = strings.Clone(l.label)
	w.byName[strings.Clone(name)] = len(w.leads)
	w.leads = append(w.leads, l)
	w.leadBytes += len(l.url) + len(l.label)
}

func (w *Walk) addEndpoint(url string) {
	const most, longest = 10, 500
	if len(w.Endpoints) < most && len(url) <= longest && !slices.Contains(w.Endpoints, url) {
		w.Endpoints = append(w.Endpoints, strings.Clone(url))
	}
}

// waiting returns where up to n waiting leads are, the preferred ones first.
func (w *Walk) waiting(n, maxDepth int) (indexes []int) {
	for _, preferred := range []bool{true, false} {
		for i := 0; i < len(w.leads) && len(indexes) < n; i++ {
			l := &w.leads[i]
			if l.state == waiting && l.preferred == preferred && l.depth <= maxDepth {
				indexes = append(indexes, i)
			}
		}
	}
	return indexes
}

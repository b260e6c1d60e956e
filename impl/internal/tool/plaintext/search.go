package plaintext

import (
	"slices"
	"strings"
	"time"

	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/impl/internal/tool"
)

// SearchResult writes a result of smolnet_search.
func (w Writer) SearchResult(result model.SearchResult) *Form {
	f := w.newForm()
	switch r := result.(type) {
	case *model.Search:
		f.search(r)
	case *model.SiteMap:
		f.siteMap(r)
	case *model.ErrorResult:
		return w.ErrorResult(r)
	}
	return f
}

func (f *Form) search(s *model.Search) {
	sayIf(f, "url: %s", s.URL)
	f.say("hits: %d", len(s.Hits))
	if slices.ContainsFunc(s.Hits, func(hit model.Hit) bool { return hit.Missing != nil }) {
		sayIf(f, "pages with every word: %d", s.TotalHits) // that none has says nothing against the hits
	} else {
		f.say("total_hits: %d", s.TotalHits)
	}
	sayIf(f, "undated: %d more pages match, but have no date", s.Undated)
	f.coverage(s.Coverage)
	for _, hit := range s.Hits {
		f.hit(hit)
	}
	f.passedOver(s.Coverage)
}

func (f *Form) hit(hit model.Hit) {
	f.show("=> %s %s", hit.URL, hit.Title)
	if hit.Date != "" {
		f.show("   date: %s", hit.Date)
	}
	if hit.SavedAt != (model.Instant{}) {
		f.show("   an earlier version, saved_at: %s", hit.SavedAt)
	}
	if hit.GoneSince != (model.Instant{}) {
		f.show("   gone_since: %s", hit.GoneSince)
	}
	if hit.Missing != nil {
		f.show("   missing: %s", strings.Join(hit.Missing, ", "))
	}
	f.show("   matches: %d, offset %d: %s", hit.Matches, hit.Offset, hit.Snippet)
	for _, passage := range hit.MorePassages {
		f.show("   offset %d: %s", passage.Offset, passage.Text)
	}
}

func (f *Form) siteMap(m *model.SiteMap) {
	f.say("url: %s\npages: %d", m.URL, len(m.Pages))
	f.coverage(m.Coverage)
	for _, page := range m.Pages {
		f.show("=> %s %s", page.URL, page.Title)
	}
	f.passedOver(m.Coverage)
}

var reasons = map[model.Reason]string{
	model.ReasonBudget:     "not reached yet",
	model.ReasonDepth:      "beyond max_depth",
	model.ReasonRobots:     "forbidden by robots.txt",
	model.ReasonError:      "failed",
	model.ReasonIncomplete: "read only in part",
	model.ReasonBinary:     "not text",
	model.ReasonQuery:      "take input or have a query",
	model.ReasonIdentity:   "need an identity",
	model.ReasonOutside:    "outside the site or its directory",
	model.ReasonRepeat:     "below a directory that repeats its parent",
	model.ReasonOverflow:   "have more links than one walk can hold",
}

func (f *Form) coverage(c model.Coverage) {
	f.say("pages_read: %d", c.PagesRead)
	sayIf(f, "pages_gone: %d, searched as they were saved", c.PagesGone)
	for _, gap := range c.NotRead {
		f.say("not read: %d %s", gap.Count, f.spell(reasons[gap.Reason]))
	}
	if age := c.OldestCopyAgeSeconds; age != nil && *age > 0 {
		f.say("oldest copy: %s old", tool.Roughly(time.Duration(*age)*time.Second))
	}
	sayIf(f, "pages whose charset was assumed: %d", c.CharsetAssumed)
	if c.SiteError != nil {
		f.say("This comes from the library, because the site failed with %s", f.sentence(c.SiteError))
	}
	if c.LibraryError != nil {
		f.say("What was read now is not kept, because of %s", f.sentence(c.LibraryError))
	}
	sayIf(f, "certificate: %s", c.TOFUWarning)
	sayIf(f, "more_results: %d", c.MoreResults)
	sayIf(f, "There is more: repeat the call with cursor %s", c.Cursor)
	sayIf(f, "%s", c.NextStep)
}

// passedOver follows the results, since the site chose these URLs.
func (f *Form) passedOver(c model.Coverage) {
	for _, gap := range c.NotRead {
		if gap.Examples != nil {
			f.show("not read (%s): %s", gap.Reason, strings.Join(gap.Examples, " "))
		}
	}
	f.theirs.WriteString(f.metaLine(c.SiteError))
	if c.SearchEndpoints != nil {
		f.show("search_endpoints: %s", strings.Join(c.SearchEndpoints, " "))
	}
}

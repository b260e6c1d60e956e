package crawl

import (
	"cmp"
	"crypto/rand"
	"slices"

	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/impl/internal/window"
)

const (
	maxHits     = 10
	maxExamples = 3
	maxExample  = 200
)

// report takes the findings that fit out of the walk. If it is unfinished, the result carries the cursor that save returns.
func (w *walk) report(maxDepth int, call Call, save func() (cursor string)) (result model.SearchResult) {
	widest := model.Coverage{PagesRead: w.pagesRead, NotRead: w.gaps(maxDepth), SearchEndpoints: w.endpoints, TOFUWarning: w.notice, MoreResults: len(w.findings), Cursor: rand.Text()}
	url := call.Budget.Echo(w.start)
	var coverage *model.Coverage
	var shown int
	if w.phrase == nil {
		siteMap := &model.SiteMap{URL: url, Coverage: widest}
		pages := make([]model.SitePage, len(w.findings))
		for i, found := range w.findings {
			pages[i] = model.SitePage{URL: call.Budget.Echo(found.URL), Title: found.Title}
		}
		siteMap.Pages = window.Fill(call.Budget.Beside(siteMap), pages)
		result, coverage, shown = siteMap, &siteMap.Coverage, len(siteMap.Pages)
	} else {
		search := &model.Search{URL: url, Coverage: widest}
		search.Hits = window.Fill(call.Budget.Beside(search), w.bestHits(call))
		result, coverage, shown = search, &search.Coverage, len(search.Hits)
	}

	w.findings, w.notice = w.findings[shown:], ""
	coverage.MoreResults, coverage.Cursor = len(w.findings), ""
	if !call.Patient && (len(w.findings) > 0 || len(w.next(1, maxDepth)) > 0) {
		coverage.Cursor = save()
	}
	return result
}

// bestHits ranks a match in the title first, then more matches, then nearness to the start.
func (w *walk) bestHits(call Call) (hits []model.Hit) {
	score := func(f finding) int {
		const titleBonus = 1 << 30
		if f.inTitle {
			return titleBonus + f.Matches
		}
		return f.Matches
	}
	slices.SortStableFunc(w.findings, func(a, b finding) int { return cmp.Compare(score(b), score(a)) })
	for _, found := range w.findings {
		if len(hits) == maxHits && !call.Patient {
			break
		}
		found.URL = call.Budget.Echo(found.URL)
		hits = append(hits, found.Hit)
	}
	return hits
}

// gaps counts what was not read, by reason, in the order that the reasons first came up.
func (w *walk) gaps(maxDepth int) (gaps []model.Gap) {
	count := func(reason model.Reason, n int) *model.Gap {
		at := slices.IndexFunc(gaps, func(gap model.Gap) bool { return gap.Reason == reason })
		if at < 0 {
			at, gaps = len(gaps), append(gaps, model.Gap{Reason: reason})
		}
		gaps[at].Count += n
		return &gaps[at]
	}
	for _, l := range w.leads {
		if l.unread == model.ReasonBudget && l.depth > maxDepth {
			l.unread = model.ReasonDepth
		}
		if l.unread == "" {
			continue
		}
		if gap := count(l.unread, 1); l.unread != model.ReasonBudget && len(gap.Examples) < maxExamples && len(l.url) <= maxExample {
			gap.Examples = append(gap.Examples, l.url)
		}
	}
	if w.outside > maxOutside {
		count(model.ReasonOutside, w.outside-maxOutside)
	}
	if w.overflow > 0 {
		count(model.ReasonOverflow, w.overflow)
	}
	return gaps
}

package search

import (
	"crypto/rand"
	"slices"
	"time"

	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/impl/internal/tool"
	"github.com/gophermcp/gopher-mcp/impl/internal/tool/budget"
)

const maxHits = 10

// report takes the findings that fit out of a search.
func (t *Tool) report(call tool.Call, s *search, maxDepth int) model.SearchResult {
	url := call.Budget.Quote(s.start)
	if s.phrase == nil {
		result := &model.SiteMap{URL: url, Coverage: s.coverage(maxDepth)}
		result.Pages = budget.Fill(call.Budget.RoomAfter(result), s.pages(call))
		t.finish(call, s, &result.Coverage, len(result.Pages), maxDepth)
		return result
	}
	result := &model.Search{URL: url, Coverage: s.coverage(maxDepth)}
	result.Hits = budget.Fill(call.Budget.RoomAfter(result), s.bestHits(call))
	t.finish(call, s, &result.Coverage, len(result.Hits), maxDepth)
	return result
}

// coverage is as large as it can get, so that the room beside it can be measured.
func (s *search) coverage(maxDepth int) model.Coverage {
	coverage := model.Coverage{
		PagesRead:       s.walk.PagesRead,
		SearchEndpoints: s.walk.Endpoints,
		TOFUWarning:     s.walk.PinNotice,
		MoreResults:     len(s.findings),
		Cursor:          rand.Text(),
	}
	for _, gap := range s.walk.Gaps(maxDepth) {
		coverage.NotRead = append(coverage.NotRead, model.Gap{Reason: gap.Reason, Count: gap.Count, Examples: gap.Examples})
	}
	return coverage
}

// finish drops what was shown, and keeps the search under the coverage's cursor if there is more.
func (t *Tool) finish(call tool.Call, s *search, coverage *model.Coverage, shown, maxDepth int) {
	s.findings = s.findings[shown:]
	s.walk.PinNotice = ""
	s.paused = time.Now()
	coverage.MoreResults = len(s.findings)
	hasMore := len(s.findings) > 0 || !s.walk.IsFinished(maxDepth)
	if call.ForPerson || !hasMore || !t.cursors.Put(coverage.Cursor, s, s.size()) {
		coverage.Cursor = ""
	}
}

func (s *search) pages(call tool.Call) []model.SitePage {
	pages := make([]model.SitePage, len(s.findings))
	for i, found := range s.findings {
		pages[i] = model.SitePage{URL: call.Budget.Quote(found.URL), Title: found.Title}
	}
	return pages
}

func (s *search) bestHits(call tool.Call) (hits []model.Hit) {
	slices.SortStableFunc(s.findings, byRank)
	for _, found := range s.findings {
		if len(hits) == maxHits && !call.ForPerson {
			break
		}
		found.URL = call.Budget.Quote(found.URL)
		hits = append(hits, found.Hit)
	}
	return hits
}

func (s *search) size() int {
	const perFinding = 80
	size := s.walk.Size()
	for _, found := range s.findings {
		size += perFinding + len(found.Title) + len(found.Snippet)
	}
	return size
}

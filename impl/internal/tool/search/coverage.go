package search

import (
	"fmt"
	"strings"
	"time"

	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/impl/internal/crawl"
	"github.com/gophermcp/gopher-mcp/impl/internal/fault"
	engine "github.com/gophermcp/gopher-mcp/impl/internal/search"
	"github.com/gophermcp/gopher-mcp/impl/internal/store/library"
	"github.com/gophermcp/gopher-mcp/impl/internal/tool"
)

// manyPages is how many must be unread for a save to be worth naming.
const manyPages = 20

// siteCoverage has a cursor for now, so that the room beside it can be measured.
func (s *search) siteCoverage(c crawl.Coverage, hasAnswer bool) model.Coverage {
	if s.args.MaxPages == 0 {
		s.unfinished = c.Unread(library.Waiting) > 0 && !s.isBeingSaved()
	}
	return model.Coverage{
		PagesRead:            c.Pages + s.cutShortPages(),
		NotRead:              c.Gaps,
		OldestCopyAgeSeconds: ageOf(c.Oldest),
		CharsetAssumed:       c.Assumed,
		SearchEndpoints:      c.Endpoints,
		TOFUWarning:          s.walk.PinNotice,
		SiteError:            s.detailOf(s.siteError),
		LibraryError:         s.detailOf(s.libraryError),
		NextStep:             s.adviceOnSite(c, hasAnswer),
		Cursor:               newCursorName(),
	}
}

func (s *search) adviceOnSite(c crawl.Coverage, hasAnswer bool) string {
	var advice []string
	unread := c.Unread(library.Waiting)
	switch {
	case s.isBeingSaved():
		advice = append(advice, "The site is being saved: ask again later for the pages that are still to come.")
	case unread >= manyPages && s.siteError == nil && s.libraryError == nil:
		advice = append(advice, fmt.Sprintf("At least %d pages are unread.", unread), s.call.Word(fault.SaveSite))
		if limit := s.walk.Site.MaxPages; limit > 0 && c.Pages+unread > limit {
			advice = append(advice, fmt.Sprintf("Its limit of %d pages must be raised.", limit))
		}
		if needed := s.walk.TimeFor(unread); needed > 0 {
			advice = append(advice, fmt.Sprintf("That takes %s or more.", tool.Roughly(needed)))
		}
	}
	if c.HasExpired || c.HasEarlier && !hasAnswer {
		advice = append(advice, s.adviceOnCopies()...)
	}
	if missed := c.Unread(model.ReasonIncomplete) - s.cutShortPages(); missed > 0 && s.query != nil {
		const notKept = "Pages that came only in part are not kept, so this search left out %d."
		advice = append(advice, fmt.Sprintf(notKept, missed), s.call.Word(fault.FindInPage))
	}
	if len(s.walk.Site.Exclude) > 0 {
		advice = append(advice, "The URL prefixes that its save excludes were left out.")
	}
	return strings.Join(advice, " ")
}

// adviceOnCopies is for an answer that may be out of date.
func (s *search) adviceOnCopies() []string {
	const fromBefore = "Some pages are copies from before this question."
	switch {
	case s.isBeingSaved() || s.siteError != nil: // the result says so already
		return nil
	case s.isRefresh():
		return []string{fromBefore}
	}
	return []string{fromBefore, s.call.Word(fault.RefreshSite)}
}

// cutShortPages counts those that this call and the earlier calls of its cursor have searched.
func (s *search) cutShortPages() int { return s.from.cutShortPages }

// libraryCoverage is siteCoverage for a search of the whole library.
func (s *search) libraryCoverage(answer engine.Answer) model.Coverage {
	var oldest time.Time
	for _, hit := range answer.Hits {
		if oldest.IsZero() || hit.Read.Before(oldest) {
			oldest = hit.Read
		}
	}
	coverage := model.Coverage{
		PagesRead:            answer.Searched,
		OldestCopyAgeSeconds: ageOf(oldest),
		LibraryError:         s.detailOf(s.libraryError),
		Cursor:               newCursorName(),
	}
	const onlyWhatWasRead = "The library has only the sites that were searched or saved, as they were then."
	switch {
	case s.args.Cursor != "": // the first result has said it
	case len(answer.Hits) == 0:
		coverage.NextStep = onlyWhatWasRead + " " + s.call.Word(fault.NameASite) + " " + tool.StartingPoints
	case time.Since(oldest) > crawl.CopyLifetime:
		coverage.NextStep = onlyWhatWasRead + " " + s.call.Word(fault.RefreshSite)
	}
	return coverage
}

func ageOf(read time.Time) *int {
	if read.IsZero() {
		return nil
	}
	return new(max(int(time.Since(read).Seconds()), 0))
}

func (s *search) detailOf(err error) *model.ErrorDetail {
	if err == nil {
		return nil
	}
	return &s.call.ErrorResult(err).Error
}

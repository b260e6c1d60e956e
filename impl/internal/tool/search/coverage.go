package search

import (
	"fmt"
	"strings"
	"time"

	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/impl/internal/fault"
	engine "github.com/gophermcp/gopher-mcp/impl/internal/search"
	"github.com/gophermcp/gopher-mcp/impl/internal/site"
	"github.com/gophermcp/gopher-mcp/impl/internal/store/library"
	"github.com/gophermcp/gopher-mcp/impl/internal/tool"
)

// manyPages is how many must be unread for a save to be worth naming.
const manyPages = 20

// siteCoverage has a cursor for now, so that the room beside it can be measured.
func (s *search) siteCoverage(c site.Coverage, hasAnswer bool) model.Coverage {
	canReadOn := !s.walk.IsBeingSaved() && s.SiteError == nil && s.LibraryError == nil
	s.Unfinished = s.Unfinished || canReadOn && c.Unread(library.Waiting) > 0
	return model.Coverage{
		PagesRead:            c.Pages,
		PagesGone:            c.Gone,
		NotRead:              c.Gaps,
		OldestCopyAgeSeconds: ageOf(c.Oldest),
		CharsetAssumed:       c.Assumed,
		SearchEndpoints:      c.Endpoints,
		TOFUWarning:          s.walk.PinNotice,
		SiteError:            s.detailOf(s.SiteError),
		LibraryError:         s.detailOf(s.LibraryError),
		NextStep:             s.adviceOnSite(c, hasAnswer),
		Cursor:               newCursorName(),
	}
}

func (s *search) adviceOnSite(c site.Coverage, hasAnswer bool) string {
	var advice []string
	if c.HasExpired || c.HasEarlier && !hasAnswer {
		advice = append(advice, s.adviceOnCopies()...)
	}
	if len(s.walk.Site.Exclude) > 0 {
		advice = append(advice, "The URL prefixes that its save excludes were left out.")
	}
	unread := c.Unread(library.Waiting)
	switch {
	case s.walk.IsBeingSaved():
		advice = append(advice, "The site is being saved: ask again later for the pages that are still to come.")
	case unread >= manyPages && s.SiteError == nil && s.LibraryError == nil:
		advice = append(advice, fmt.Sprintf("At least %d pages are unread.", unread))
		if needed := s.walk.TimeFor(unread); needed > 0 {
			advice = append(advice, fmt.Sprintf("Reading them takes %s or more.", tool.Roughly(needed)))
		}
		if limit := s.walk.Site.MaxPages; limit > 0 && c.Pages+unread > limit {
			advice = append(advice, fmt.Sprintf("The site's limit of %d pages must be raised.", limit))
		}
		advice = append(advice, s.call.About(s.start).Word(fault.SaveSite)) // last, since it may end in a command
	}
	return strings.Join(advice, " ")
}

// adviceOnCopies is for an answer that may be out of date.
func (s *search) adviceOnCopies() []string {
	const fromBefore = "Some pages are copies from before this question."
	switch {
	case s.walk.IsBeingSaved() || s.SiteError != nil: // the result says so already
		return nil
	case s.isRefresh():
		return []string{fromBefore}
	}
	return []string{fromBefore, s.call.Word(fault.RefreshSite)}
}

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
		LibraryError:         s.detailOf(s.LibraryError),
		Cursor:               newCursorName(),
	}
	const onlyWhatWasRead = "The library has only the sites that were searched or saved, as they were then."
	switch {
	case s.args.Cursor != "": // the first result has said it
	case len(answer.Hits) == 0:
		coverage.NextStep = onlyWhatWasRead + " " + s.call.Word(fault.NameASite) + " " + tool.StartingPoints
	case time.Since(oldest) > site.CopyLifetime:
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

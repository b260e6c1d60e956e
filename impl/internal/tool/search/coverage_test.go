package search

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/impl/internal/assert"
	"github.com/gophermcp/gopher-mcp/impl/internal/fault"
	engine "github.com/gophermcp/gopher-mcp/impl/internal/search"
	"github.com/gophermcp/gopher-mcp/impl/internal/site"
	"github.com/gophermcp/gopher-mcp/impl/internal/store/library"
	"github.com/gophermcp/gopher-mcp/impl/internal/tool"
)

func word(hint fault.Hint) string { return fmt.Sprintf("Hint %d.", hint) }

func newSearch() *search {
	return &search{question: question{from: &cursor{}}, call: tool.Call{Word: word}, walk: &site.Walk{}}
}

func TestTheLibraryAdvisesARefreshOnceIfAHitIsOverADayOld(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		answer := engine.Answer{Hits: make([]engine.Hit, 3), Searched: 7}
		for i, age := range []time.Duration{time.Hour, 24 * time.Hour, 0} {
			answer.Hits[i].Read = time.Now().Add(-age)
		}
		s := newSearch()
		coverage := s.libraryCoverage(answer)
		assert.DeepEqual(t, coverage, model.Coverage{PagesRead: 7, OldestCopyAgeSeconds: new(86_400), Cursor: coverage.Cursor})

		time.Sleep(time.Second)
		assert.DeepEqual(t, strings.HasSuffix(s.libraryCoverage(answer).NextStep, word(fault.RefreshSite)), true)
		s.args.Cursor = "later"
		assert.DeepEqual(t, s.libraryCoverage(answer).NextStep, "")
	})
}

func TestACopyFromTheFutureHasNoAgeBelowZero(t *testing.T) {
	assert.DeepEqual(t, ageOf(time.Now().Add(time.Hour)), new(0))
}

func TestTheAdviceOnOldCopies(t *testing.T) {
	const old = "Some pages are copies from before this question."
	expired, earlier := site.Coverage{HasExpired: true}, site.Coverage{HasEarlier: true}
	s := newSearch()
	assert.DeepEqual(t, s.adviceOnSite(expired, true), old+" "+word(fault.RefreshSite))
	assert.DeepEqual(t, s.adviceOnSite(earlier, false), old+" "+word(fault.RefreshSite))
	assert.DeepEqual(t, s.adviceOnSite(earlier, true), "")
	s.from.refresh = true
	assert.DeepEqual(t, s.adviceOnSite(expired, true), old)
	s.SiteError = errors.New("down")
	assert.DeepEqual(t, s.adviceOnSite(expired, true), "")

	s = newSearch()
	s.walk.Site.State = library.Saving
	assert.DeepEqual(t, strings.HasPrefix(s.adviceOnSite(expired, true), "The site is being saved"), true)
}

func TestAnAnswerFromNoCopyHasNoAge(t *testing.T) {
	assert.DeepEqual(t, newSearch().libraryCoverage(engine.Answer{}).OldestCopyAgeSeconds, nil)
}

func TestASearchCannotReadOnInASiteThatIsBeingSaved(t *testing.T) {
	var coverage site.Coverage
	coverage.Gaps = []model.Gap{{Reason: library.Waiting, Count: 1}}
	for state, canReadOn := range map[library.State]bool{library.Paused: true, library.Saving: false} {
		s := newSearch()
		s.walk.Site.State = state
		s.siteCoverage(coverage, true)
		assert.DeepEqual(t, s.Unfinished, canReadOn)
	}
}

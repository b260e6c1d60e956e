package feed

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/impl/internal/doc"
	"github.com/gophermcp/gopher-mcp/impl/internal/doc/feed"
	"github.com/gophermcp/gopher-mcp/impl/internal/fault"
	"github.com/gophermcp/gopher-mcp/impl/internal/tool"
	"github.com/gophermcp/gopher-mcp/impl/internal/tool/budget"
	"github.com/gophermcp/gopher-mcp/impl/internal/tool/feed/walk"
)

// report is a result that has yet to be given its entries.
type report struct {
	*model.Feed
	call tool.Call
	// spared is set if archives were left unread that a later offset needs.
	spared bool
	steps  []string
}

// newReport says what the walks met. That leaves room for entries, however much there is to say.
func newReport(call tool.Call, outcomes []walk.Outcome) *report {
	r := &report{Feed: new(model.Feed), call: call}
	share := (call.Budget / 2).EqualShare(max(len(outcomes), 1))
	var notices []string
	var problems []model.FeedProblem
	roomForSources := (call.Budget / 4).RoomAfter(nil)
	for _, o := range outcomes {
		if problem, ok := problemOf(o, call.Word, share); ok {
			problems = append(problems, problem)
		}
		if source, ok := sourceOf(o, call.Budget); ok && roomForSources.Take(&source) {
			r.Feeds = append(r.Feeds, source)
		}
		notices = append(notices, o.PinNotices...)
		r.noteAge(o.CachedAt)
		r.noteUnreadArchives(o)
		if fault.Has(o.Err, model.CodeLibraryUnavailable) {
			r.advise(fault.From(o.Err).NextStep)
		}
	}

	r.TOFUWarning = (call.Budget / 4).Quote(strings.Join(slices.Compact(notices), " "))
	if problems != nil {
		r.Problems = budget.Fill((call.Budget / 2).RoomAfter(nil), problems)
		r.MoreProblems = len(problems) - len(r.Problems)
	}
	return r
}

func (r *report) noteAge(cachedAt time.Time) {
	if cachedAt.IsZero() {
		return
	}
	age := math.Round(time.Since(cachedAt).Seconds())
	if r.CacheAgeSeconds == nil || age > *r.CacheAgeSeconds {
		r.Cached = new(true)
		r.CacheAgeSeconds = &age
	}
}

func (r *report) noteUnreadArchives(o walk.Outcome) {
	switch {
	case o.Spared:
		r.spared = true
		r.advise("Older archives were not read: a later offset, since or until reaches them.")
	case o.UnreadArchives != nil:
		r.advise("Some archives were not read, so entries may be missing: ask for them by their URLs.")
	}
}

func (r *report) advise(step string) {
	if !slices.Contains(r.steps, step) {
		r.steps = append(r.steps, step)
	}
}

// fill adds as many entries as there is room for. They start at the wanted offset, among total.
func (r *report) fill(entries []model.Entry, total int, wanted selection) {
	if wanted.end() == feed.MaxEntries && total > feed.MaxEntries {
		r.advise(useUntil)
	}
	r.NextStep = strings.Join(r.steps, " ")
	for i := range entries {
		entries[i].URL = r.call.Budget.Quote(entries[i].URL)
		entries[i].Feed = r.call.Budget.Quote(entries[i].Feed)
	}
	r.Entries = budget.Fill(r.call.Budget.RoomAfter(r.Feed), entries)

	end := wanted.offset + len(r.Entries)
	r.Omitted = max(total-end, 0)
	if len(r.Entries) > 0 && end < feed.MaxEntries && (r.Omitted > 0 || r.spared) {
		r.NextOffset = end
	}
}

// sourceOf says which pages stood for the URL. It reports false if that was the URL alone.
func sourceOf(o walk.Outcome, share budget.Budget) (model.FeedSource, bool) {
	const maxNamed = 10
	quote := func(urls []string) (quoted []string) {
		for _, url := range urls[:min(len(urls), maxNamed)] {
			quoted = append(quoted, share.Quote(url))
		}
		return quoted
	}
	source := model.FeedSource{
		URL:             share.Quote(o.URL),
		ArchivesNotRead: quote(o.UnreadArchives),
		MoreArchives:    max(len(o.UnreadArchives)-maxNamed, 0),
		OtherLinks:      quote(o.OtherLinks),
	}
	if !slices.Equal(o.Used, []string{o.URL}) {
		source.Used = quote(o.Used)
	}
	return source, source.Used != nil || source.ArchivesNotRead != nil || source.OtherLinks != nil
}

// problemOf says what is missing from the log's entries. It reports false if nothing is.
func problemOf(o walk.Outcome, word fault.Wording, share budget.Budget) (model.FeedProblem, bool) {
	problem := model.FeedProblem{URL: share.Quote(o.URL)}
	if o.Err != nil && !errors.Is(o.Err, walk.ErrNoPage) {
		failure := faultOf(o.Err, word)
		problem.Code = failure.Code
		problem.Message = failure.Message
		if failure.Meta != nil {
			problem.Meta = share.Quote(doc.Label(*failure.Meta))
		}
		return problem, true
	}
	problem.Message = strings.Join(notesOf(o, word), " ")
	return problem, problem.Message != ""
}

func notesOf(o walk.Outcome, word fault.Wording) (notes []string) {
	note := func(format string, args ...any) { notes = append(notes, fmt.Sprintf(format, args...)) }
	switch {
	case o.Err != nil:
		note("%s", faultOf(o.Err, word).Message)
	case o.BrokenOff:
		note("The XML breaks off; only the entries before that were read.")
	case foundLog(o):
	case o.OtherLinks != nil:
		note("No dated entry was found. The links that are likeliest to have its posts are listed.")
	default:
		note("No dated entry was found. It may not be a feed. %s", word(fault.ReadToSeeWhatItIs))
	}
	if o.Ambiguous > 0 {
		note("Entries left out because the order of day, month and year in their dates is ambiguous: %d.", o.Ambiguous)
	}
	if o.Unreadable > 0 {
		note("Entries left out because they have no readable date: %d.", o.Unreadable)
	}
	if o.Dated == 0 && o.Ambiguous+o.Unreadable > 0 && foundLog(o) {
		note("%s", word(fault.ReadToSeeWhatItIs))
	}
	if o.LeftOutFiles {
		note("It links to a folder that may have more posts, but dates them only by when the files were changed. " +
			"That was left out, and is among the other links.")
	}
	if len(o.Failures) > 0 {
		note("%s", failureNote(o, word))
	}
	return notes
}

// foundLog reports whether there are entries, or else something else says why there are none.
func foundLog(o walk.Outcome) bool {
	explained := o.Ambiguous > 0 || o.Unreadable > 0 || o.UnreadArchives != nil
	return o.Dated > 0 || o.MayBeEmpty || o.OutOfRange || len(o.Used) > 0 && explained
}

func failureNote(o walk.Outcome, word fault.Wording) string {
	first := faultOf(o.Failures[0], word)
	return fmt.Sprintf("Pages of it that failed: %d. The first gave %s.", len(o.Failures), first.Code)
}

func faultOf(err error, word fault.Wording) *fault.Fault {
	if errors.Is(err, walk.ErrNoPage) {
		return fault.Invalid("It answered with %v. %s", walk.ErrNoPage, word(fault.ReadToSeeWhatItIs))
	}
	return fault.From(err)
}

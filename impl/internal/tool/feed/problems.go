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
	"github.com/gophermcp/gopher-mcp/impl/internal/fault"
	"github.com/gophermcp/gopher-mcp/impl/internal/follow"
	"github.com/gophermcp/gopher-mcp/impl/internal/tool/budget"
)

// describe says what the readings met. That leaves room for entries, however much there is to say.
func (r *report) describe(outcomes []follow.Outcome) {
	share := (r.call.Budget / 2).EqualPart(max(len(outcomes), 1))
	roomForSources := (r.call.Budget / 4).RoomAfter(nil)
	var problems []model.FeedProblem
	for _, o := range outcomes {
		if problem := problemOf(o, r.call.Word, share); problem.Message != "" {
			problems = append(problems, problem)
		}
		if source, ok := sourceOf(o, r.call.Budget); ok && roomForSources.Take(&source) {
			r.Feeds = append(r.Feeds, source)
		}
		r.notePins(o.PinNotices)
		r.noteAge(o.CachedAt)
		r.adviseOn(o)
	}
	if problems != nil {
		r.Problems = budget.Fill((r.call.Budget / 2).RoomAfter(nil), problems)
		r.MoreProblems = len(problems) - len(r.Problems)
	}
	r.noneRead = len(outcomes) > 0 && !slices.ContainsFunc(outcomes, wasRead)
}

func wasRead(o follow.Outcome) bool {
	return o.Err == nil && o.Offline == nil && o.IsLog
}

func (r *report) noteAge(cachedAt time.Time) {
	age := math.Round(time.Since(cachedAt).Seconds())
	if !cachedAt.IsZero() && (r.CacheAgeSeconds == nil || age > *r.CacheAgeSeconds) {
		r.Cached = new(true)
		r.CacheAgeSeconds = &age
	}
}

func (r *report) adviseOn(o follow.Outcome) {
	switch {
	case fault.Has(o.Err, model.CodeLibraryUnavailable):
		r.advise(fault.From(o.Err).NextStep)
	case o.Spared:
		r.spared = true
		r.advise("Older archives were not read: a later offset, since or until reaches them.")
	case o.UnreadArchives != nil:
		r.advise("Some archives were not read, so entries may be missing: ask for them by their URLs.")
	}
}

// quoteAll returns the first few of the URLs.
func quoteAll(urls []string, share budget.Budget) (quoted []string) {
	const maxNamed = 10
	for _, url := range urls[:min(len(urls), maxNamed)] {
		quoted = append(quoted, share.Quote(url))
	}
	return quoted
}

// sourceOf says which pages stood for the URL. It reports false if that was the URL alone.
func sourceOf(o follow.Outcome, share budget.Budget) (model.FeedSource, bool) {
	source := model.FeedSource{
		URL:             share.Quote(o.URL),
		ArchivesNotRead: quoteAll(o.UnreadArchives, share),
		OtherLinks:      quoteAll(o.OtherLinks, share),
	}
	source.MoreArchives = len(o.UnreadArchives) - len(source.ArchivesNotRead)
	if !slices.Equal(o.Used, []string{o.URL}) {
		source.Used = quoteAll(o.Used, share)
	}
	return source, source.Used != nil || source.ArchivesNotRead != nil || source.OtherLinks != nil
}

// problemOf says what is missing from a log's entries. It has no message if nothing is.
func problemOf(o follow.Outcome, word fault.Wording, share budget.Budget) model.FeedProblem {
	problem := model.FeedProblem{URL: share.Quote(o.URL), LeftOut: quoteAll(o.Undated, share)}
	var sentences []string
	cause := o.Err
	if cause == nil && o.Offline != nil {
		cause = o.Offline.Err
	}
	if errors.Is(cause, follow.ErrNoPage) { // which is no failure, and has no code
		sentences = append(sentences, follow.ErrNoPage.Message, word(fault.ReadToSeeWhatItIs))
	} else if cause != nil {
		failure := fault.From(cause)
		problem.Code = failure.Code
		sentences = append(sentences, failure.Message)
		if failure.Meta != nil {
			problem.Meta = share.Quote(doc.Label(*failure.Meta))
		}
	}
	if o.Err == nil {
		sentences = append(sentences, notesOn(o, word)...)
	}
	problem.Message = strings.Join(sentences, " ")
	return problem
}

func notesOn(o follow.Outcome, word fault.Wording) (notes []string) {
	note := func(format string, args ...any) { notes = append(notes, fmt.Sprintf(format, args...)) }
	count := func(format string, number int) {
		if number > 0 {
			note(format, number)
		}
	}
	if o.Offline != nil {
		note("The library's copy of %s was read instead.", o.Offline.SavedAt.UTC().Format(time.DateOnly))
	}
	switch {
	case o.BrokenOff:
		note("The XML breaks off; only the entries before that were read.")
	case o.IsLog, o.UnreadArchives != nil:
	case o.OtherLinks != nil:
		note("No dated entry was found. The links that are likeliest to have its posts are listed.")
	default:
		note("No dated entry was found. It may not be a feed. %s", word(fault.ReadToSeeWhatItIs))
	}
	count("Entries left out because the order of day, month and year in their dates is ambiguous: %d.", o.Ambiguous)
	count("Entries left out because they have no readable date: %d.", o.Unreadable)
	count("Lines that start with a date, but were not taken for entries: %d.", o.StrayDates)
	if !o.Spared {
		count("Archives that were not read: %d.", len(o.UnreadArchives))
	}
	if o.LeftOutFiles {
		note("It links to a folder that may have more posts, but dates them only by when the files were changed. " +
			"That was left out, and is among the other links.")
	}
	if o.Failures != nil {
		note("%s", failureNote(o))
	}
	return notes
}

func failureNote(o follow.Outcome) string {
	return fmt.Sprintf("Pages of it that failed: %d. The first gave %s.", len(o.Failures), fault.From(o.Failures[0]).Code)
}

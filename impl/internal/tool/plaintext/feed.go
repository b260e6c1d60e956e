package plaintext

import (
	"fmt"
	"strings"

	"github.com/gophermcp/gopher-mcp/generated/model"
)

// FeedResult writes a result of smolnet_feed.
func (w Writer) FeedResult(result model.FeedResult) *Form {
	f := w.newForm()
	switch r := result.(type) {
	case *model.Feed:
		f.feed(r)
	case *model.ErrorResult:
		return w.ErrorResult(r)
	}
	return f
}

func (f *Form) feed(feed *model.Feed) {
	f.say("entries: %d", len(feed.Entries))
	sayIf(f, "certificate: %s", feed.TOFUWarning)
	sayIf(f, "older entries omitted: %d", feed.Omitted)
	sayIf(f, "next_offset: %d", feed.NextOffset)
	sayIf(f, "mark: %s", feed.Mark)
	sayIf(f, "feeds checked: %d", feed.Checked)
	sayIf(f, "feeds not reached: %d", feed.NotReached)
	if feed.CacheAgeSeconds != nil {
		f.say("cached: up to %g s ago; refresh gets newer copies", *feed.CacheAgeSeconds)
	}
	for _, problem := range feed.Problems {
		f.say("problem with %s: %s", problem.URL, strings.TrimSpace(string(problem.Code)+" "+problem.Message))
	}
	sayIf(f, "more problems: %d", feed.MoreProblems)
	sayIf(f, "%s", feed.NextStep)

	f.entries(feed.Entries)
	for _, source := range feed.Feeds {
		f.feedSource(source)
	}
	for _, problem := range feed.Problems {
		if problem.Meta != "" {
			f.show("%s says: %s", problem.URL, problem.Meta)
		}
		if problem.LeftOut != nil {
			f.cite("left_out of %s: %s", problem.URL, strings.Join(problem.LeftOut, " "))
		}
	}
}

// entries names each feed once, by a number. A feed's URL may be of the site's choosing.
func (f *Form) entries(entries []model.Entry) {
	numbers := map[string]int{}
	for _, entry := range entries {
		if numbers[entry.Feed] == 0 {
			numbers[entry.Feed] = len(numbers) + 1
			f.cite("feed [%d]: %s", len(numbers), entry.Feed)
		}
		f.show("=> %s [%d] %s %s%s", entry.URL, numbers[entry.Feed], entry.Date, remarksOn(entry), entry.Title)
		if entry.Excerpt != "" {
			f.show("> %s", entry.Excerpt)
		}
	}
}

func remarksOn(entry model.Entry) (remarks string) {
	if entry.Undated != nil {
		remarks += "(first seen) "
	}
	if entry.Read != nil {
		remarks += "(read) "
	}
	if entry.Offset > 0 {
		remarks += fmt.Sprintf("(offset %d) ", entry.Offset)
	}
	if entry.TotalChars > 0 {
		remarks += fmt.Sprintf("(%d characters) ", entry.TotalChars)
	}
	if entry.NoExcerpt != "" {
		remarks += "(no excerpt: " + entry.NoExcerpt + ") "
	}
	return remarks
}

func (f *Form) feedSource(source model.FeedSource) {
	if source.Used != nil {
		f.cite("used for %s: %s", source.URL, strings.Join(source.Used, " "))
	}
	if source.ArchivesNotRead != nil {
		count := len(source.ArchivesNotRead) + source.MoreArchives
		f.cite("archives not read for %s (%d): %s", source.URL, count, strings.Join(source.ArchivesNotRead, " "))
	}
	if source.OtherLinks != nil {
		f.cite("other_links of %s: %s", source.URL, strings.Join(source.OtherLinks, " "))
	}
}

func (f *Form) libraryFeed(feed model.LibraryFeed) {
	f.show("=> %s followed, unread: %d, checked_at: %s %s", feed.URL, feed.Unread, feed.CheckedAt, feed.Title)
	if feed.Used != nil {
		f.show("   used: %s", strings.Join(feed.Used, " "))
	}
}

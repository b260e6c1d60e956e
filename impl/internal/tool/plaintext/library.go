package plaintext

import (
	"fmt"
	"strings"

	"github.com/dustin/go-humanize"

	"github.com/gophermcp/gopher-mcp/generated/model"
)

// LibraryListResult writes a result of smolnet_library_list.
func (w Writer) LibraryListResult(result model.LibraryListResult) *Form {
	f := w.newForm()
	switch r := result.(type) {
	case *model.Library:
		f.library(r)
	case *model.ErrorResult:
		return w.ErrorResult(r)
	}
	return f
}

// LibraryUpdateResult writes a result of smolnet_library_update.
func (w Writer) LibraryUpdateResult(result model.LibraryUpdateResult) *Form {
	f := w.newForm()
	switch r := result.(type) {
	case *model.LibraryUpdate:
		f.say("%s", r.Message)
		sayIf(f, "%s", r.NextStep)
		if r.Site != nil {
			f.librarySite(*r.Site)
		}
		if r.Feed != nil {
			f.libraryFeed(*r.Feed)
		}
	case *model.ErrorResult:
		return w.ErrorResult(r)
	}
	return f
}

func (f *Form) library(l *model.Library) {
	f.say("sites: %d", len(l.Sites))
	sayIf(f, "omitted_sites: %d", l.OmittedSites)
	f.say("feeds: %d", len(l.Feeds))
	sayIf(f, "omitted_feeds: %d", l.OmittedFeeds)
	if l.InMemory != nil {
		f.say("The library is in memory, and lasts only as long as this process.")
	}
	for _, site := range l.Sites {
		f.librarySite(site)
	}
	for _, feed := range l.Feeds {
		f.libraryFeed(feed)
	}
}

// librarySite goes below the divider, since a redirect may have chosen its URL.
func (f *Form) librarySite(site model.LibrarySite) {
	facts := fmt.Sprintf("%s, pages: %d, bytes: %d", site.State, site.Pages, site.Bytes)
	if f.forPerson {
		facts = fmt.Sprintf("%s, pages: %d, size: %s", site.State, site.Pages, humanize.Bytes(uint64(site.Bytes)))
	}
	if !site.Saved && site.State != model.SiteStatePaused {
		facts = "only searched, " + facts
	}
	if site.PagesLeft > 0 {
		facts += fmt.Sprintf(f.spell(", pages_left: %d"), site.PagesLeft)
	}
	if site.PagesFailed > 0 {
		facts += fmt.Sprintf(f.spell(", pages_failed: %d"), site.PagesFailed)
	}
	if site.PagesGone > 0 {
		facts += fmt.Sprintf(f.spell(", pages_gone: %d"), site.PagesGone)
	}
	if site.Pages > 0 {
		facts += fmt.Sprintf(f.spell(", read_at: %s"), site.ReadAt)
	}
	f.show("=> %s %s", site.URL, facts)
	if last := site.LastSave; last != nil {
		counts := fmt.Sprintf("%d new, %d changed, %d gone. %s", last.New, last.Changed, last.Gone, last.Warning)
		f.show("   last_save: %s", strings.TrimSpace(counts))
	}
	if site.Error != nil {
		f.show("   its save ended with %s", f.sentence(site.Error))
	}
}

// sentence writes a fault that is only a part of a result.
func (f *Form) sentence(detail *model.ErrorDetail) string {
	words := fmt.Sprintf("%s: %s", detail.Code, detail.Message)
	if detail.RetryAfterSeconds != nil {
		words += fmt.Sprintf(f.spell(" (retry_after_seconds: %g)"), *detail.RetryAfterSeconds)
	}
	if detail.NextStep != "" {
		words += " " + detail.NextStep
	}
	return words
}

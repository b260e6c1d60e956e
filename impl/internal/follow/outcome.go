package follow

import (
	"time"

	"github.com/gophermcp/gopher-mcp/impl/internal/doc/feed"
	"github.com/gophermcp/gopher-mcp/impl/internal/resource"
)

// Outcome is what there is to say about the reading of one log.
type Outcome struct {
	URL string
	Err error // why URL itself gave nothing

	Used       []string // the pages that were read as the log, without their archives
	OtherLinks []string
	Failures   []error  // of the other pages
	Offline    *Offline // of the first page that came from the library

	UnreadArchives []string // those in the range
	Spared         bool     // some of those were not needed
	// LeftOutFiles is set if a link to an archive led to a mere folder of files. That is among OtherLinks.
	LeftOutFiles bool

	// Entries counts those of all its pages, each once. IsLog is set if there are any, or if having none is no problem.
	Entries int
	IsLog   bool
	feed.Doubts
	// Undated are the URLs of the first few entries that were left out for their dates.
	Undated []string

	CachedAt   time.Time // of the oldest cached page
	PinNotices []resource.PinNotice
}

// isComplete reports whether every page in the range was read from the site.
func (o *Outcome) isComplete() bool {
	return o.Err == nil && o.Failures == nil && o.UnreadArchives == nil && o.Offline == nil
}

func (o *Outcome) noteFetch(f fetched) {
	o.PinNotices = append(o.PinNotices, f.PinNotices...)
	if o.Offline == nil {
		o.Offline = f.offline
	}
	if f.Response.Cached && (o.CachedAt.IsZero() || f.Response.Received.Before(o.CachedAt)) {
		o.CachedAt = f.Response.Received
	}
}

func (o *Outcome) noteDoubts(p page) {
	const maxNamed = 3
	o.Ambiguous += p.Ambiguous
	o.Unreadable += p.Unreadable
	o.StrayDates += p.StrayDates
	o.BrokenOff = o.BrokenOff || p.BrokenOff
	for _, entry := range p.Undated[:min(len(p.Undated), maxNamed-len(o.Undated))] {
		o.Undated = append(o.Undated, entry.URL)
	}
}

package feed

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/impl/internal/fault"
	"github.com/gophermcp/gopher-mcp/impl/internal/page"
	"github.com/gophermcp/gopher-mcp/impl/internal/pipeline"
	"github.com/gophermcp/gopher-mcp/impl/internal/resource"
	content "github.com/gophermcp/gopher-mcp/impl/internal/text"
	"github.com/gophermcp/gopher-mcp/impl/internal/uri"
)

const maxLabel = 1000

type entry struct {
	when       time.Time
	timed      bool // the feed gave a time of day
	title, url string
	feed       string
}

// source is one feed as it is read. It keeps only the entries that could be returned.
type source struct {
	since time.Time
	limit int

	url, notice               string
	entries                   []entry
	dated, undated, ambiguous int
	omitted                   int // recent enough, but beyond the limit
	problem                   string
	err                       error
}

func (s *source) read(ctx context.Context, schemes resource.Schemes, url string) error {
	s.url = uri.Public(url)
	start, err := schemes.Open(url, nil)
	if err != nil {
		return err
	}
	s.url = start.URL
	trail, err := schemes.Fetch(ctx, start, pipeline.Options{})
	if s.notice = trail.Origin.TOFUWarning; err != nil {
		return err
	}
	reply := trail.Response
	if reply.Outcome != pipeline.Content {
		s.problem = "It answered with a prompt, a redirect or a demand for an identity. smolnet_read shows which."
	} else if text := resource.Charset(reply.Reply, content.Charset{}).Decode(reply.Body).Text; isXML(reply.Media, text) {
		s.readXML(ctx, text, uri.Split(trail.URL))
	} else if reply.Media.IsText() {
		s.readLinks(ctx, trail.Page(reply, content.Charset{}))
	}
	return ctx.Err()
}

// readLinks takes the links whose labels are dated. The others are a page's navigation.
func (s *source) readLinks(ctx context.Context, p *page.Page) {
	for link := range p.Links(p.Whole()) {
		if ctx.Err() != nil {
			return
		}
		if when, title, err := splitLabel(content.Prefix(link.Label, maxLabel)); !errors.Is(err, errNoDate) {
			s.add(entry{when: when, title: title, url: link.URL}, err)
		}
	}
}

func (s *source) add(e entry, errDate error) {
	const slack = 1000 // spares a sort for each entry
	switch {
	case errors.Is(errDate, errAmbiguous):
		s.ambiguous++
		return
	case errDate != nil:
		s.undated++
		return
	}
	if s.dated++; e.when.Before(s.since) {
		return
	}
	e.feed, e.title, e.url = s.url, strings.Clone(page.Label(e.title)), strings.Clone(e.url) // not to hold on to the page
	if s.entries = append(s.entries, e); len(s.entries) > 2*s.limit+slack {
		s.entries = newestFirst(s.entries)
		kept := min(s.limit, len(s.entries))
		s.entries, s.omitted = s.entries[:kept], s.omitted+len(s.entries)-kept
	}
}

// report says what is missing from the feed's entries, or returns nil.
func (s *source) report() *model.FeedProblem {
	if s.err != nil {
		failure := fault.From(s.err)
		return &model.FeedProblem{URL: s.url, Code: failure.Code, Message: failure.Message, Meta: page.Label(model.Nullable[string]{Value: failure.Meta}.Get())}
	}
	var notes []string
	if s.problem != "" {
		notes = append(notes, s.problem)
	} else if s.dated == 0 {
		notes = append(notes, "It holds no dated entry. It may not be a feed; smolnet_read shows what it is.")
	}
	if s.ambiguous > 0 {
		notes = append(notes, fmt.Sprintf("Entries left out because their day and month are ambiguous: %d.", s.ambiguous))
	}
	if s.undated > 0 {
		notes = append(notes, fmt.Sprintf("Entries left out because they have no readable date: %d.", s.undated))
	}
	if notes == nil {
		return nil
	}
	return &model.FeedProblem{URL: s.url, Message: strings.Join(notes, " ")}
}

package feed

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/impl/internal/content"
	"github.com/gophermcp/gopher-mcp/impl/internal/fault"
	"github.com/gophermcp/gopher-mcp/impl/internal/fetch"
	"github.com/gophermcp/gopher-mcp/impl/internal/page"
	"github.com/gophermcp/gopher-mcp/impl/internal/resource"
	"github.com/gophermcp/gopher-mcp/impl/internal/uri"
)

const maxLabel = 1000

type entry struct {
	when       time.Time
	timed      bool // the feed gave a time of day
	title, url string
	feed       string
}

// source is one feed, once it has been read.
type source struct {
	url                string
	entries            []entry
	undated, ambiguous int
	problem            string
	err                error
}

func (s *source) read(ctx context.Context, schemes resource.Schemes, url string) {
	s.url = uri.Public(url)
	start, err := schemes.Open(url, nil)
	if s.err = err; err != nil {
		return
	}
	s.url = start.URL
	trail, err := schemes.Follow(start, func(hop *resource.Resource) (fetch.Response, error) { return hop.Fetch(ctx, fetch.Options{}) })
	if s.err = err; err != nil {
		return
	}
	reply := trail.Response
	if reply.Outcome != fetch.Content {
		s.problem = "It answered with a prompt, a redirect or a demand for an identity. smolnet_read shows which."
	} else if decoder := xmlSource(reply.Reply); decoder != nil {
		s.readXML(decoder, uri.Split(trail.URL))
	} else if reply.Media.IsText() {
		s.readLinks(trail.Page(reply, content.Charset{}))
	}
}

// readLinks takes the links whose labels are dated. The others are a page's navigation.
func (s *source) readLinks(p *page.Page) {
	for link := range p.Links(p.Whole()) {
		if when, title, err := splitLabel(content.Prefix(link.Label, maxLabel)); !errors.Is(err, errNoDate) {
			s.add(entry{when: when, title: title, url: link.URL}, err)
		}
	}
}

func (s *source) add(e entry, errDate error) {
	switch {
	case errors.Is(errDate, errAmbiguous):
		s.ambiguous++
	case errDate != nil:
		s.undated++
	default:
		e.feed = s.url
		s.entries = append(s.entries, e)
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
	} else if len(s.entries) == 0 {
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

package feed

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/impl/internal/doc"
	"github.com/gophermcp/gopher-mcp/impl/internal/doc/feed"
	"github.com/gophermcp/gopher-mcp/impl/internal/fault"
	"github.com/gophermcp/gopher-mcp/impl/internal/pipeline"
	"github.com/gophermcp/gopher-mcp/impl/internal/resource"
	"github.com/gophermcp/gopher-mcp/impl/internal/tool"
	"github.com/gophermcp/gopher-mcp/impl/internal/uri"
)

type entry struct {
	feed.Entry
	feedURL string
}

// source is one feed as it is read. It keeps only the entries that could be returned.
type source struct {
	since time.Time
	limit int

	url        string
	pinNotices string
	notContent bool
	entries    []entry
	dated      int
	omitted    int // recent enough, but beyond the limit
	losses     feed.Losses
	err        error
}

func (s *source) read(ctx context.Context, call tool.Call, loader *resource.Loader, url string) error {
	s.url = uri.Public(url)
	start, err := loader.Open(url, nil)
	if err != nil {
		return err
	}
	s.url = start.URL
	if err := call.CheckPostAmongMany(loader, start, pipeline.Fresh); err != nil {
		return err
	}
	loaded, err := loader.Load(ctx, start, resource.Options{})
	s.pinNotices = tool.PinNotices(loaded.Trail)
	if _, ok := errors.AsType[*doc.Unreadable](err); ok {
		return nil
	}
	switch {
	case err != nil:
		return err
	case loaded.Response.Incomplete != nil:
		return loaded.Response.Incomplete.Fault
	case loaded.Document == nil:
		s.notContent = true
	default:
		s.losses = feed.Read(ctx, loaded.Document, loaded.Response.Media, s.add)
	}
	return ctx.Err()
}

func (s *source) add(found feed.Entry) {
	s.dated++
	if found.When.Before(s.since) {
		return
	}
	s.entries = append(s.entries, entry{found, s.url})
	const slack = 1000 // spares a sort for each entry
	if len(s.entries) > 2*s.limit+slack {
		s.entries = newestFirst(s.entries)
		kept := min(s.limit, len(s.entries))
		s.omitted += len(s.entries) - kept
		s.entries = s.entries[:kept]
	}
}

// problem says what is missing from the feed's entries, or returns nil.
func (s *source) problem(word fault.Wording) *model.FeedProblem {
	if s.err != nil {
		failure := fault.From(s.err)
		problem := &model.FeedProblem{URL: s.url, Code: failure.Code, Message: failure.Message}
		if failure.Meta != nil {
			problem.Meta = doc.Label(*failure.Meta)
		}
		return problem
	}
	var notes []string
	note := func(format string, args ...any) { notes = append(notes, fmt.Sprintf(format, args...)) }
	switch {
	case s.notContent:
		note("It answered with a prompt, a redirect or a demand for an identity. %s", word(fault.ReadToSeeWhatItIs))
	case s.losses.MalformedLine > 0:
		note("The XML is malformed at line %d; only the entries before that were read.", s.losses.MalformedLine)
	case s.dated == 0:
		note("It holds no dated entry. It may not be a feed. %s", word(fault.ReadToSeeWhatItIs))
	}
	if s.losses.Ambiguous > 0 {
		note("Entries left out because their day and month are ambiguous: %d.", s.losses.Ambiguous)
	}
	if s.losses.Undated > 0 {
		note("Entries left out because they have no readable date: %d.", s.losses.Undated)
	}
	if notes == nil {
		return nil
	}
	return &model.FeedProblem{URL: s.url, Message: strings.Join(notes, " ")}
}

package feed

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/gophermcp/gopher-mcp/impl/internal/proto"
	"github.com/gophermcp/gopher-mcp/impl/internal/store/library"
	"github.com/gophermcp/gopher-mcp/impl/internal/tool"
	"github.com/gophermcp/gopher-mcp/impl/internal/tool/feed/walk"
)

// survey is a log as it is today, with all the archives that there was time for.
type survey struct {
	library.Feed
	outcome walk.Outcome
	pages   []walk.Page
}

func (t *Tool) survey(ctx context.Context, call tool.Call, start *proto.Target) (*survey, error) {
	requests, stop := call.UntilDeadline(ctx)
	defer stop()

	s := &survey{Feed: library.Feed{URL: start.URL, CheckedAt: time.Now()}}
	var undated []walk.Page
	w := walk.New(t.Loader, call, start.URL, false)
	w.Options.Anonymous = true
	w.TakeUndated = func(p walk.Page) { undated = append(undated, p) }
	w.Take = func(p walk.Page) error {
		p.Links = nil
		s.pages = append(s.pages, p)
		return nil
	}
	w.Discover(requests, start)
	s.outcome = w.Outcome
	s.Pages = w.Used
	s.SweptAt = s.CheckedAt
	s.CaughtUpTo = caughtUpTo(w.Newest)
	if w.UnreadArchives != nil {
		s.HistoryEnds = s.CaughtUpTo
	}

	switch failed := slices.IndexFunc(w.Failures, walk.MayRecover); {
	case errors.Is(w.Err, walk.ErrNoPage):
		return nil, errNotPublic
	case w.Err != nil:
		return nil, faultOf(w.Err, call.Word)
	case w.Used != nil:
	case failed >= 0: // the log may be there
		return nil, faultOf(w.Failures[failed], call.Word)
	case undated == nil:
		return nil, errNoLog
	default:
		s.ByLinks = true
		s.pages = undated
		for _, p := range undated {
			s.Pages = append(s.Pages, p.URL)
		}
	}
	s.Title = s.pages[0].Title
	s.Media = s.pages[0].Media
	return s, nil
}

// history returns the posts of a log that is newly followed, all as read.
func (s *survey) history() (all []library.Post) {
	for _, p := range s.pages {
		all = append(all, postsOf(p, s.Feed)...)
	}
	for i := range all {
		markIfUnread(&all[i])
	}
	return all
}

// postsSince returns the posts of a log that was followed earlier. On a page that is new to it, such as a log
// that has moved, only those are news whose dates are after that of its newest known post.
func (s *survey) postsSince(earlier library.Feed) (all []library.Post) {
	followed := library.Feed{ByLinks: s.ByLinks, HistoryEnds: earlier.HistoryEnds}
	for _, p := range s.pages {
		wasFollowed := slices.Contains(earlier.Pages, p.FeedURL) && (earlier.ByLinks || !s.ByLinks)
		for _, post := range postsOf(p, followed) {
			isLater := post.Precision != library.FirstSeen && post.Date.After(earlier.CaughtUpTo)
			if !wasFollowed && !isLater {
				markIfUnread(&post)
			}
			all = append(all, post)
		}
	}
	return all
}

func markIfUnread(post *library.Post) {
	if post.State == library.Unread {
		post.State = library.Read
	}
}

func (s *survey) message(call tool.Call) string {
	if s.ByLinks {
		return "It is followed. It has no dates, so from now on each new link on it counts as an entry."
	}
	entries := 0
	for _, p := range s.pages {
		entries += len(p.Entries) + len(p.Undated)
	}
	sentences := []string{fmt.Sprintf("The log is now followed. Its present entries count as read: %d.", entries)}
	if len(s.outcome.Failures) > 0 {
		sentences = append(sentences, failureNote(s.outcome, call.Word))
	}
	return strings.Join(sentences, " ")
}

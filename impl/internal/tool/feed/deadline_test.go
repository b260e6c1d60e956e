package feed_test

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/gophermcp/gopher-mcp/conformance/fake"
	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/generated/settings"
	"github.com/gophermcp/gopher-mcp/impl/internal/app/apptest"
	"github.com/gophermcp/gopher-mcp/impl/internal/fault"
	"github.com/gophermcp/gopher-mcp/impl/internal/tool"
)

const post = "02024-01-02 Tea\t/tea\th\t70\r\n.\r\n"

func callWithin(limit time.Duration) tool.Call {
	return tool.Call{Deadline: time.Now().Add(limit), Word: func(fault.Hint) string { return "Advice." }}
}

func TestTheDeadlineCostsOnlyTheStalledFeed(t *testing.T) {
	t.Parallel()
	hole := apptest.Site(t, fake.Gopher)
	hole.Serve("/quick", post)
	hole.On("/stalled", fake.HoldOpen())
	args := model.FeedArguments{URLs: []string{hole.URL("/1/stalled"), hole.URL("/1/quick")}, Limit: 30}

	result, err := apptest.New(t).Feeds.Feed(t.Context(), callWithin(2*time.Second), args)
	if err != nil {
		t.Fatal(err)
	}
	if len(result.Entries) != 1 || len(result.Problems) != 1 || result.Problems[0].URL != args.URLs[0] {
		t.Errorf("got %+v", result)
	}
}

func TestFeedsThatWereNotReachedGoFirst(t *testing.T) {
	const feeds, turns, calls = 60, 10, 4
	hole := apptest.Site(t, fake.Gopher)
	hole.Otherwise(func(fake.Request) fake.Script { return fake.Script{fake.Send(post)} })
	follower := apptest.New(t)
	for i := range feeds {
		url := hole.URL(fmt.Sprint("/1/log", i))
		if _, err := follower.Feeds.Follow(t.Context(), callWithin(time.Minute), url); err != nil {
			t.Fatal(err)
		}
	}

	// Each process has a few turns at the host, and would wait for the next beyond its deadline.
	fewTurns := func(s *settings.Settings) {
		s.GopherMCP.LibraryPath = follower.Settings.GopherMCP.LibraryPath
		s.Gopher.RespectRobotsTxt = false
		s.Gopher.RequestsPerMinute = 0.1
		s.Gopher.RequestBurst = turns
	}
	before := len(hole.Paths())
	for range calls {
		args := model.FeedArguments{Limit: 30}
		result, err := apptest.New(t, fewTurns).Feeds.Feed(t.Context(), callWithin(time.Minute), args)
		if err != nil {
			t.Fatal(err)
		}
		if result.Checked != turns || result.NotReached != feeds-turns || result.Problems != nil {
			t.Fatalf("got %+v", result)
		}
	}
	if checked := slices.Compact(slices.Sorted(slices.Values(hole.Paths()[before:]))); len(checked) != calls*turns {
		t.Errorf("%d calls checked only %d different feeds", calls, len(checked))
	}
}

func TestPostsThatWereNotReachedInTimeAreNamed(t *testing.T) {
	t.Parallel()
	hole := apptest.Site(t, fake.Gopher)
	hole.Serve("/log", fmt.Sprintf("02024-01-02 A\t/a\t%[1]s\t%[2]d\r\n02024-01-01 B\t/b\t%[1]s\t%[2]d\r\n", hole.Host, hole.Port))
	hole.On("/a", fake.HoldOpen())
	hole.Serve("/b", "Tea\r\n.\r\n")
	args := model.FeedArguments{URLs: []string{hole.URL("/1/log")}, Limit: 30, ExcerptChars: 100}

	result, err := apptest.New(t).Feeds.Feed(t.Context(), callWithin(2*time.Second), args)
	if err != nil {
		t.Fatal(err)
	}
	stalled, quick := result.Entries[0], result.Entries[1]
	if stalled.NoExcerpt != "not reached in time" || stalled.Excerpt != "" || quick.Excerpt != "Tea" || result.NextStep == "" {
		t.Errorf("got %+v", result)
	}
}

package feed_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/gophermcp/gopher-mcp/conformance/fake"
	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/generated/settings"
	"github.com/gophermcp/gopher-mcp/impl/internal/app"
	"github.com/gophermcp/gopher-mcp/impl/internal/app/apptest"
	"github.com/gophermcp/gopher-mcp/impl/internal/store/library"
)

func follow(t *testing.T, a *app.App, url string) {
	t.Helper()
	if _, err := a.Feeds.Follow(t.Context(), callWithin(time.Minute), url); err != nil {
		t.Fatal(err)
	}
}

func unread(t *testing.T, a *app.App) *model.Feed {
	t.Helper()
	result, err := a.Feeds.Feed(t.Context(), callWithin(time.Minute), model.FeedArguments{Limit: 30, Refresh: true})
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func TestAPostOnTwoFeedsCountsOnceAmongThoseStillUnread(t *testing.T) {
	a := apptest.New(t)
	capsule := apptest.Site(t, fake.Gemini)
	const old = "20 text/gemini\r\n=> /old 2024-01-01 Old\n"
	for _, path := range []string{"/one", "/two"} {
		capsule.Serve(path, old)
		follow(t, a, capsule.URL(path))
		capsule.Serve(path, old+"=> /a 2024-01-02 A\n=> /b 2024-01-03 B\n")
	}
	newest, err := a.Feeds.Feed(t.Context(), callWithin(time.Minute), model.FeedArguments{Limit: 1, Refresh: true})
	if err != nil {
		t.Fatal(err)
	}
	update, err := a.Feeds.MarkRead(t.Context(), newest.Mark)
	if want := "Entries marked read: 1. Still unread: 1."; err != nil || update.Message != want {
		t.Errorf("got %+v and %v, want %q", update, err, want)
	}
}

func TestPostsKeepWithinTheLibrarysLimit(t *testing.T) {
	const limit = 1 << 20
	var many strings.Builder
	for i := range 3000 {
		fmt.Fprintf(&many, "02024-01-03 %s\t/%d\th\t70\r\n", strings.Repeat("Tea ", 50), i)
	}
	hole := apptest.Site(t, fake.Gopher)
	hole.Serve("/large", many.String())
	hole.Serve("/log", post)
	small := apptest.New(t, func(s *settings.Settings) { s.GopherMCP.LibraryMaxBytes = limit })
	_, err := small.Feeds.Follow(t.Context(), callWithin(time.Minute), hole.URL("/1/large"))
	if !errors.Is(err, library.ErrFull) {
		t.Errorf("following a large log gives %v", err)
	}

	follow(t, small, hole.URL("/1/log"))
	hole.Serve("/log", many.String())
	result := unread(t, small)
	isRefused := len(result.Problems) == 1 && result.Problems[0].Code == model.CodeLibraryUnavailable
	if !isRefused || len(result.Entries) > 0 || !strings.Contains(result.NextStep, "GOPHER_MCP_LIBRARY_MAX_BYTES") {
		t.Errorf("got %+v", result)
	}

	// With more room nothing has been lost, and a library over its limit still checks a log without news.
	samePath := func(s *settings.Settings) { s.GopherMCP.LibraryPath = small.Settings.GopherMCP.LibraryPath }
	for _, a := range []*app.App{apptest.New(t, samePath), small} {
		if result := unread(t, a); len(result.Entries)+result.Omitted != 3000 || result.Problems != nil {
			t.Errorf("got %d more entries, and %v", result.Omitted, result.Problems)
		}
	}
}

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

func letAWeekPass(t *testing.T, a *app.App) {
	t.Helper()
	store, err := a.Feeds.Library.Open(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	feeds, err := store.Feeds(t.Context())
	for i, f := range feeds {
		feeds[i].SweptAt = f.SweptAt.Add(-7*24*time.Hour - time.Minute)
	}
	if err := errors.Join(err, store.RecordChecks(t.Context(), feeds)); err != nil {
		t.Fatal(err)
	}
}

func TestOldArchivesAreReadWeeklyForAFewFeedsAtATime(t *testing.T) {
	const logs, header = 6, "20 text/gemini\r\n"
	capsule := apptest.Site(t, fake.Gemini)
	a := apptest.New(t)
	for i := range logs {
		log := fmt.Sprintf("/log%d/", i)
		capsule.Serve(log, header+"=> a 2024-01-02 Tea\n=> 2019/ 2019\n")
		capsule.Serve(log+"2019/", header+"=> b 2019-01-02 Jam\n")
		follow(t, a, capsule.URL(log))
		capsule.Serve(log+"2019/", header+"=> b 2019-01-02 Jam\n=> c 2019-01-01 Found\n")
	}
	expect := func(entries, archives int) {
		t.Helper()
		before := len(capsule.Paths())
		result := unread(t, a)
		requested := strings.Count(strings.Join(capsule.Paths()[before:], " "), "2019")
		if len(result.Entries) != entries || requested != archives {
			t.Errorf("got %d entries from %d archives, want %d from %d",
				len(result.Entries), requested, entries, archives)
		}
	}
	expect(0, 0)
	letAWeekPass(t, a)
	expect(4, 4)
	expect(logs, 2)
	expect(logs, 0)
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

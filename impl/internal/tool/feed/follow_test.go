package feed_test

import (
	"context"
	"errors"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/gophermcp/gopher-mcp/conformance/fake"
	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/generated/settings"
	"github.com/gophermcp/gopher-mcp/impl/internal/app/apptest"
	"github.com/gophermcp/gopher-mcp/impl/internal/doc/opml"
	"github.com/gophermcp/gopher-mcp/impl/internal/fault"
)

const toLog = "=> /log Gemlog\n"

func (s *site) followed() (logs []model.LibraryFeed) {
	s.t.Helper()
	logs, err := s.app.Feeds.Followed(s.t.Context(), s.call)
	if err != nil {
		s.t.Fatal(err)
	}
	return logs
}

func (s *site) followedPaths() string {
	s.t.Helper()
	var urls []string
	for _, log := range s.followed() {
		urls = append(urls, log.URL)
	}
	return s.paths(urls)
}

func TestFollowingDescribesTheLog(t *testing.T) {
	s := startSiteOf(t, apptest.New(t), fake.Spartan, pages{
		"/":    "# Home\n" + toLog + "=> /t Tinylog\n",
		"/log": "# Tea log\n" + tea + "=> /a 03/04/2024 A\n=> /2023/ 2023\n", "/2023/": tea + jam, "/t": "# Tiny\n" + note,
	})
	got := s.follow("/")
	want := &model.LibraryUpdate{
		Message: "The log is now followed. Its present entries count as read: 4.",
		Feed: &model.LibraryFeed{
			URL: s.URL("/"), Title: "Tea log", Used: []string{s.URL("/log"), s.URL("/t")}, CheckedAt: got.Feed.CheckedAt,
		},
	}
	if !reflect.DeepEqual(got, want) || got.Feed.CheckedAt == (model.LibraryFeed{}).CheckedAt {
		t.Errorf("got %+v with %+v", got, got.Feed)
	}
}

func TestFollowingSaysWhatMaySurprise(t *testing.T) {
	s := startSite(t, pages{"/": toLog, "/log": gone})
	update := s.follow("/")
	for _, want := range []string{"each new link", failedPages(1, model.CodePermanentError), "in memory"} {
		if !strings.Contains(update.Message, want) {
			t.Errorf("%q lacks %q", update.Message, want)
		}
	}
	if update.Feed.Used != nil || !strings.Contains(update.NextStep, "GOPHER_MCP_LIBRARY_PATH") {
		t.Errorf("got %+v with %+v", update, update.Feed)
	}
}

func TestFollowingAgainSaysThatNothingWasMarked(t *testing.T) {
	s := startSite(t, pages{"/log": tea})
	s.follow("/log")
	s.publish(pages{"/log": tea + jam})
	if update := s.follow("/log"); !strings.Contains(update.Message, "followed already") || update.Feed.Unread != 1 {
		t.Errorf("got %+v with %+v", update, update.Feed)
	}
}

func TestWhatIsNotFollowed(t *testing.T) {
	s := startSite(t, pages{
		"/": toLog, "/log": busy, "/two": "=> /gone Phlog\n" + toLog, "/gone": gone,
		"/binary": "2 application/octet-stream\r\n\x00",
	})
	for url, want := range map[string]string{
		" ":                              "needs the URL",
		"https://web.invalid/":           "",
		"gopher://" + s.Address() + "/7": "query",
		s.URL("/binary"):                 "nothing to follow",
		s.URL("/gone"):                   "refused",
		s.URL("/"):                       "failed", // the log may be there later
		s.URL("/two"):                    "failed",
	} {
		if _, err := s.app.Feeds.Follow(t.Context(), s.call, url); !fault.Is(err) || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v, want %q", url, err, want)
		}
	}
	if paths := s.followedPaths(); paths != "" {
		t.Errorf("%s is followed", paths)
	}
}

func TestUnfollowingRemovesOnlyTheLogThatIsNamed(t *testing.T) {
	s := startSite(t, pages{"/": toLog + "=> /t Tinylog\n", "/log": tea, "/t": note, "/z": jam})
	for _, path := range []string{"/z", "/log", "/"} {
		s.follow(path)
	}
	for _, step := range []struct{ path, message, left string }{
		{"/other", "nothing was removed", "/ /log /z"},
		{"/z?q", "nothing was removed", "/ /log /z"},
		{"/log/", "no longer followed", "/ /z"},
		{"/t", "no longer followed", "/z"},
	} {
		update, err := s.app.Feeds.Unfollow(t.Context(), s.call, s.URL(step.path))
		if err != nil {
			t.Fatal(err)
		}
		hasAdvice := update.NextStep != ""
		if !strings.Contains(update.Message, step.message) || hasAdvice != (step.message == "nothing was removed") {
			t.Errorf("%s gives %+v", step.path, update)
		}
		if left := s.followedPaths(); left != step.left {
			t.Errorf("%s leaves %s", step.path, left)
		}
	}
	if _, err := s.app.Feeds.Unfollow(t.Context(), s.call, "nowhere"); !fault.Has(err, model.CodeInvalidRequest) {
		t.Errorf("a bad URL gives %v", err)
	}
}

func TestALogOfADeniedTypeIsHiddenButCanBeUnfollowed(t *testing.T) {
	s := startSiteOf(t, apptest.New(t), fake.Gemini, pages{"/log": tea, "/twtxt": "20 text/plain\r\n2024-01-02T10:00:00Z\tA\n"})
	s.follow("/log")
	s.follow("/twtxt")
	lenient := s.app
	s.app = newApp(t, func(strict *settings.Settings) {
		strict.GopherMCP.LibraryPath = lenient.Settings.GopherMCP.LibraryPath
		strict.Gemini.DeniedMIMETypes = []string{"text/plain"}
	})
	if paths, titles := s.followedPaths(), titlesOf(s.feed(arguments{Since: "2024"})); paths != "/log" || titles != "Tea" {
		t.Errorf("it shows %s with %s", paths, titles)
	}
	_, err := s.app.Feeds.Unfollow(t.Context(), s.call, s.URL("/twtxt"))
	s.app = lenient
	if paths := s.followedPaths(); err != nil || paths != "/log" {
		t.Errorf("unfollowing gives %v, and leaves %s", err, paths)
	}
}

func TestMarkingNeedsAMark(t *testing.T) {
	_, err := newApp(t).Feeds.MarkRead(t.Context(), " ")
	if !fault.Is(err) || !strings.Contains(err.Error(), "needs the mark") {
		t.Errorf("got %v", err)
	}
}

func TestAnImportAccountsForEachURL(t *testing.T) {
	s := startSite(t, pages{"/z": "# Tea log\n" + tea, "/a": jam, "/gone": gone})
	s.follow("/z")
	var progress [][2]int
	s.call.Progress = func(done, total int) { progress = append(progress, [2]int{done, total}) }
	urls := []string{s.URL("/z/"), s.URL("/a?secret"), "https://web.invalid/", s.URL("/a"), s.URL("/gone")}
	got, err := s.app.Feeds.Import(t.Context(), s.call, urls)
	if err != nil || got.Followed != 1 || got.Known != 1 || got.Skipped != 1 || len(got.Problems) != 2 {
		t.Fatalf("got %+v and %v", got, err)
	}
	query, refused := got.Problems[0], got.Problems[1]
	if query.URL != s.URL("/a") || !strings.Contains(query.Message, "query") ||
		refused.URL != s.URL("/gone") || refused.Code != model.CodePermanentError {
		t.Errorf("got %+v", got.Problems)
	}
	if !slices.Contains(progress, [2]int{2, 2}) {
		t.Errorf("the progress was %v", progress)
	}

	exported, err := s.app.Feeds.Export(t.Context())
	want := []opml.Feed{{URL: s.URL("/a")}, {URL: s.URL("/z"), Title: "Tea log"}}
	if err != nil || !slices.Equal(exported, want) {
		t.Errorf("the export has %v, and gives %v", exported, err)
	}
}

func TestAnImportThatIsInterruptedFails(t *testing.T) {
	s := startSite(t, nil)
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	s.Otherwise(func(fake.Request) fake.Script {
		interrupt()
		return nil
	})
	if got, err := s.app.Feeds.Import(ctx, s.call, []string{s.URL("/log")}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %+v and %v", got, err)
	}
}

func TestALibraryThatCannotBeOpenedFailsAllButAListByURL(t *testing.T) {
	s := startSite(t, pages{"/log": tea}, func(s *settings.Settings) { s.GopherMCP.LibraryPath = t.TempDir() })
	ctx, feeds, url := t.Context(), s.app.Feeds, s.URL("/log")
	for action, err := range map[string]error{
		"feed":      errorOf(feeds.Feed(ctx, s.call, arguments{Limit: 1})),
		"follow":    errorOf(feeds.Follow(ctx, s.call, url)),
		"unfollow":  errorOf(feeds.Unfollow(ctx, s.call, url)),
		"mark_read": errorOf(feeds.MarkRead(ctx, "0123456789ab")),
		"list":      errorOf(feeds.Followed(ctx, s.call)),
		"import":    errorOf(feeds.Import(ctx, s.call, []string{url})),
		"export":    errorOf(feeds.Export(ctx)),
	} {
		if !fault.Has(err, model.CodeLibraryUnavailable) {
			t.Errorf("%s gives %v", action, err)
		}
	}
	s.expect(s.feed(arguments{}, "/log"), summary{titles: "Tea", asked: "/log"})
}

func errorOf[T any](_ T, err error) error { return err }

package search_test

import (
	"fmt"
	"log/slog"
	"os"
	"strings"
	"testing"

	"github.com/gophermcp/gopher-mcp/conformance/fake"
	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/generated/settings"
	"github.com/gophermcp/gopher-mcp/impl/internal/app"
	"github.com/gophermcp/gopher-mcp/impl/internal/app/apptest"
	"github.com/gophermcp/gopher-mcp/impl/internal/assert"
	"github.com/gophermcp/gopher-mcp/impl/internal/fault"
	"github.com/gophermcp/gopher-mcp/impl/internal/site"
	"github.com/gophermcp/gopher-mcp/impl/internal/store/library"
	"github.com/gophermcp/gopher-mcp/impl/internal/tool"
	"github.com/gophermcp/gopher-mcp/impl/internal/tool/search"
)

func TestMain(m *testing.M) {
	slog.SetDefault(slog.New(slog.DiscardHandler))
	m.Run()
}

type arguments = model.SearchArguments

// searcher searches a station whose start lists posts about tea.
type searcher struct {
	*app.App
	t       *testing.T
	call    tool.Call
	station *fake.Server
}

func inMemory(s *settings.Settings) { s.GopherMCP.LibraryPath = library.InMemory }

func newSearcher(t *testing.T, posts int, changes ...func(*settings.Settings)) searcher {
	station := apptest.Site(t, fake.Spartan)
	var index strings.Builder
	for n := range posts {
		fmt.Fprintf(&index, "=> /%d\n", n)
		station.Serve(fmt.Sprint("/", n), fmt.Sprint(gemtext, "Tea ", n))
	}
	station.Serve("/", gemtext+index.String())
	call := tool.Call{Word: func(fault.Hint) string { return "Advice." }, Progress: func(int, int) {}}
	return searcher{apptest.New(t, changes...), t, call, station}
}

const gemtext = "2 text/gemini\r\n"

// ask takes a path for the URL. A failure is an ErrorResult.
func ask[T model.SearchResult](s searcher, args arguments) T {
	s.t.Helper()
	if args.URL != "" {
		args.URL = s.station.URL(args.URL)
	}
	args.MaxDepth = 100
	result, err := s.Search.Search(s.t.Context(), s.call, args)
	if err != nil {
		result = s.call.ErrorResult(err)
	}
	typed, ok := result.(T)
	if !ok {
		s.t.Fatalf("got %s, want a %T", result.AppendJSON(nil), typed)
	}
	return typed
}

func TestAQueryOfWhiteSpaceIsNone(t *testing.T) {
	s := newSearcher(t, 0, inMemory)
	assert.DeepEqual(t, len(ask[*model.SiteMap](s, arguments{URL: "/", Query: " "}).Pages), 1)
	refusal := ask[*model.ErrorResult](s, arguments{URL: "/", Query: " ", Until: "2019"})
	assert.DeepEqual(t, refusal.Error.Code, model.CodeInvalidRequest)
	assert.DeepEqual(t, refusal.RequestInfo.URL, new(s.station.URL("/")))
	assert.DeepEqual(t, ask[*model.ErrorResult](s, arguments{Query: " "}).RequestInfo.URL, nil)
}

func TestASearchRequests50PagesUnlessToldOtherwise(t *testing.T) {
	assert.DeepEqual(t, search.MaxRequests(arguments{}), 50)
	assert.DeepEqual(t, search.MaxRequests(arguments{MaxPages: new(0)}), 0)
}

func TestProgressCountsRequestsTowardsMaxPages(t *testing.T) {
	s := newSearcher(t, 2, inMemory)
	var last [2]int
	s.call.Progress = func(done, total int) { last = [2]int{done, total} }
	ask[*model.Search](s, arguments{URL: "/", Query: "tea", MaxPages: new(7)})
	assert.DeepEqual(t, last, [2]int{3, 7})
}

func TestALongURLIsShortenedInAResult(t *testing.T) {
	s := newSearcher(t, 0, inMemory)
	s.call.Budget = 1000
	long := "/" + strings.Repeat("a", 300)
	s.station.Serve(long, gemtext+"Tea")
	want := s.station.URL(long)[:250] + "…"
	assert.DeepEqual(t, ask[*model.Search](s, arguments{URL: long, Query: "tea"}).URL, want)
	siteMap := ask[*model.SiteMap](s, arguments{URL: long})
	assert.DeepEqual(t, siteMap.URL, want)
	assert.DeepEqual(t, siteMap.Pages, []model.SitePage{{URL: want, Title: "Tea"}})
}

func TestACursorRepeatsItsResultOnlyForTheSameArguments(t *testing.T) {
	s := newSearcher(t, 12, inMemory)
	first := ask[*model.Search](s, arguments{URL: "/", Query: "tea"})
	assert.DeepEqual(t, []int{first.TotalHits, len(first.Hits), first.MoreResults}, []int{12, 10, 2})

	next := arguments{URL: "/", Query: "tea", Cursor: first.Cursor}
	second := ask[*model.Search](s, next)
	assert.DeepEqual(t, ask[*model.Search](s, next), second)
	assert.DeepEqual(t, len(second.Hits), 2)
	next.Exclude = []string{second.Hits[0].URL}
	assert.DeepEqual(t, ask[*model.Search](s, next).TotalHits < 12, true)

	ofLibrary := arguments{Query: "tea"}
	ofLibrary.Cursor = ask[*model.Search](s, ofLibrary).Cursor
	assert.DeepEqual(t, len(ask[*model.Search](s, ofLibrary).Hits), 2)

	s.call.ForPerson = true
	assert.DeepEqual(t, ask[*model.Search](s, arguments{URL: "/", Query: "tea"}).Cursor, "")
}

func TestASaveIsAdvisedFrom20UnreadPages(t *testing.T) {
	s := newSearcher(t, 20, inMemory)
	args := arguments{URL: "/", Query: "tea", MaxPages: new(1)}
	first := ask[*model.Search](s, args)
	assert.DeepEqual(t, first.NextStep, "At least 20 pages are unread. Advice.")
	args.Cursor = first.Cursor
	assert.DeepEqual(t, ask[*model.Search](s, args).NextStep, "")
}

func TestTheAdviceSaysHowLongTheUnreadPagesTakeAtTheHostsRate(t *testing.T) {
	s := newSearcher(t, 30, inMemory, func(s *settings.Settings) { s.Gopher.RequestsPerMinute = 10 })
	advice := ask[*model.Search](s, arguments{URL: "/", Query: "tea", MaxPages: new(1)}).NextStep
	assert.DeepEqual(t, advice, "At least 30 pages are unread. Reading them takes 3 minutes or more. Advice.")
}

func TestASitesLimitIsNamedIfItsPagesExceedIt(t *testing.T) {
	s := newSearcher(t, 20)
	assert.NoError(t, s.Sites.Save(t.Context(), site.Order{URL: s.station.URL("/"), MaxPages: 1}).Err)
	located, err := s.Sites.Locate(t.Context(), s.station.URL("/"))
	assert.NoError(t, err)
	for limit, isNamed := range map[int]bool{20: true, 21: false} {
		located.Site.MaxPages = limit
		assert.NoError(t, located.Store.UpdateSite(t.Context(), located.Site))
		advice := ask[*model.Search](s, arguments{URL: "/", Query: "tea", MaxPages: new(0)}).NextStep
		assert.DeepEqual(t, strings.Contains(advice, fmt.Sprintf("limit of %d pages", limit)), isNamed)
	}
}

func TestADamagedLibraryIsAnErrorUntilThereIsSomethingElseToSearch(t *testing.T) {
	s := newSearcher(t, 1)
	assert.NoError(t, os.WriteFile(s.Settings.GopherMCP.LibraryPath, []byte(strings.Repeat("no library ", 100)), 0o600))
	damage := ask[*model.ErrorResult](s, arguments{Query: "tea"}).Error
	unread := ask[*model.Search](s, arguments{URL: "/", Query: "tea", MaxPages: new(0)})
	assert.DeepEqual(t, unread.LibraryError, &damage)
	for _, path := range []string{"/", ""} {
		result := ask[*model.Search](s, arguments{URL: path, Query: "tea"})
		assert.DeepEqual(t, len(result.Hits), 1)
		assert.DeepEqual(t, result.LibraryError, &damage)
	}
}

func TestAMapLeavesOutWhatRobotsTxtHasComeToForbid(t *testing.T) {
	s := newSearcher(t, 2)
	assert.DeepEqual(t, len(ask[*model.SiteMap](s, arguments{URL: "/"}).Pages), 3)
	s.station.Serve("/robots.txt", "2 text/plain\r\nUser-agent: *\nDisallow: /1\n")
	path := s.Settings.GopherMCP.LibraryPath
	s.App = apptest.New(t, func(s *settings.Settings) { s.GopherMCP.LibraryPath = path })
	_, err := s.Reader.Read(t.Context(), s.call, model.ReadArguments{URL: s.station.URL("/")}) // for robots.txt
	assert.NoError(t, err)

	pages := ask[*model.SiteMap](s, arguments{URL: "/", MaxPages: new(0)}).Pages
	assert.DeepEqual(t, pages[1:], []model.SitePage{{URL: s.station.URL("/0"), Title: "Tea 0"}})
}

func TestAGopherMenuThatIsExcludedHidesItsFilesToo(t *testing.T) {
	s := newSearcher(t, 0)
	s.station = apptest.Site(t, fake.Gopher)
	s.station.Serve("/", fmt.Sprintf("0Notes\t/old/notes\t%s\t%d\r\n.\r\n", s.station.Host, s.station.Port))
	s.station.Serve("/old/notes", "Oolong\r\n.\r\n")
	save := site.Order{URL: s.station.URL("/1/")}
	assert.NoError(t, s.Sites.Save(t.Context(), save).Err)
	old := []string{s.station.URL("/1/old/")}
	assert.DeepEqual(t, ask[*model.Search](s, arguments{Query: "oolong"}).TotalHits, 1)
	assert.DeepEqual(t, ask[*model.Search](s, arguments{Query: "oolong", Exclude: old}).TotalHits, 0)

	save.Exclude = old
	assert.NoError(t, s.Sites.Save(t.Context(), save).Err)
	assert.DeepEqual(t, ask[*model.Search](s, arguments{Query: "oolong"}).TotalHits, 0)
	advice := ask[*model.Search](s, arguments{URL: "/1/", Query: "oolong", MaxPages: new(0)}).NextStep
	assert.DeepEqual(t, strings.HasSuffix(advice, "that its save excludes were left out."), true)
}

func TestACursorReadsOnThoughThereIsAnAnswer(t *testing.T) {
	s := newSearcher(t, 8, inMemory)
	first := ask[*model.Search](s, arguments{URL: "/", Query: "tea", MaxPages: new(2)})
	assert.DeepEqual(t, ask[*model.Search](s, arguments{URL: "/", Query: "tea", Cursor: first.Cursor}).PagesRead, 9)
}

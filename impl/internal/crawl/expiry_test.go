package crawl_test

import (
	"database/sql"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/gophermcp/gopher-mcp/conformance/fake"
	"github.com/gophermcp/gopher-mcp/impl/internal/app"
	"github.com/gophermcp/gopher-mcp/impl/internal/app/apptest"
	"github.com/gophermcp/gopher-mcp/impl/internal/crawl"
)

func TestAfterADayEveryPageIsReadAgainAndTheIndexesFirst(t *testing.T) {
	const header = "20 text/gemini\r\n"
	const posts = 12
	a := apptest.New(t)
	site := apptest.Site(t, fake.Gemini)
	var links strings.Builder
	for i := range posts {
		site.Serve(fmt.Sprint("/", i), fmt.Sprint(header, "Post ", i))
		fmt.Fprintf(&links, "=> /%d\n", i)
	}
	site.Serve("/", header+links.String()+"=> /log/\n")
	site.Serve("/log/", header+"=> old\n")
	site.Serve("/log/old", header+"Old")
	walk(t, a, site)

	site.Serve("/log/", header+"=> new\n=> old\n")
	site.Serve("/log/new", header+"New")
	age(t, a, 23*time.Hour)
	if got := walk(t, a, site); !slices.Equal(got, []string{"/"}) {
		t.Errorf("after 23 hours, the walk requested %q", got)
	}

	age(t, a, 25*time.Hour)
	got := walk(t, a, site)
	const firstTwoRounds = 9
	if len(got) != posts+4 || !slices.Contains(got[:firstTwoRounds], "/log/new") {
		t.Errorf("after two days, the walk requested %q", got)
	}
	if got := walk(t, a, site); len(got) != 0 {
		t.Errorf("right after that, the walk requested %q", got)
	}
}

// walk goes on until nothing is due, and returns the pages that it requested.
func walk(t *testing.T, a *app.App, site *fake.Server) []string {
	t.Helper()
	before := len(site.Paths())
	store, err := a.Crawler.Library.Open(t.Context())
	check(t, err)
	start, err := a.Crawler.OpenStart(site.URL("/"))
	check(t, err)
	plan := crawl.Plan{Began: time.Now(), MaxRequests: 100, MaxMissing: 100, MaxDepth: 5}
	w, err := a.Crawler.NewWalk(t.Context(), store, start, plan)
	check(t, err)
	check(t, w.ReadStart(t.Context()))
	_, err = w.Advance(t.Context())
	check(t, err)
	return slices.DeleteFunc(site.Paths()[before:], func(path string) bool { return path == "/robots.txt" })
}

// age makes everything in the library that much older.
func age(t *testing.T, a *app.App, by time.Duration) {
	t.Helper()
	db, err := sql.Open("sqlite", a.Settings.GopherMCP.LibraryPath)
	check(t, err)
	defer db.Close()
	_, err = db.Exec(`UPDATE pages SET read_at = read_at - ?`, by.Milliseconds())
	check(t, err)
	_, err = db.Exec(`UPDATE leads SET checked_at = checked_at - ?`, by.Milliseconds())
	check(t, err)
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

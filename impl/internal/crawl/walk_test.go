package crawl_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/gophermcp/gopher-mcp/conformance/fake"
	"github.com/gophermcp/gopher-mcp/impl/internal/app/apptest"
	"github.com/gophermcp/gopher-mcp/impl/internal/crawl"
)

const gemtext = "20 text/gemini\r\n"

func begin(t *testing.T, url string, strategy crawl.Strategy) *crawl.Walk {
	t.Helper()
	loader := apptest.New(t).Loader
	start, err := loader.Open(url, nil)
	if err != nil {
		t.Fatal(err)
	}
	return crawl.New(loader, start, strategy)
}

// advance returns the paths of the pages that a walk yields.
func advance(t *testing.T, walk *crawl.Walk, site *fake.Server, maxPages int) string {
	t.Helper()
	var paths []string
	yield := func(page crawl.Page) { paths = append(paths, strings.TrimPrefix(page.URL, site.URL(""))) }
	if err := walk.Advance(t.Context(), crawl.Limits{MaxPages: maxPages, MaxDepth: 10}, func(int, int) {}, yield); err != nil {
		t.Fatal(err)
	}
	return strings.Join(paths, " ")
}

func gaps(walk *crawl.Walk) string {
	var counts []string
	for _, gap := range walk.Gaps(10) {
		counts = append(counts, fmt.Sprint(gap.Count, " ", gap.Reason))
	}
	return strings.Join(counts, ", ")
}

func TestAWalkStaysBelowItsStartAndResumes(t *testing.T) {
	capsule := apptest.Site(t, fake.Gemini)
	capsule.Serve("/log/", gemtext+"=> a\n=> b Tea\n=> ../up\n=> c?x\n=> d.png\n")
	capsule.Serve("/log/a", gemtext+"=> /log/\n")
	capsule.Serve("/log/b", gemtext+"=> a\n")
	walk := begin(t, capsule.URL("/log/"), crawl.Strategy{Prefer: func(label string) bool { return label == "Tea" }})

	if got := advance(t, walk, capsule, 2); got != "/log/ /log/b" || walk.IsFinished(10) {
		t.Fatalf("two pages are %q", got)
	}
	clone := walk.Clone()
	for _, w := range []*crawl.Walk{walk, clone} {
		if got := advance(t, w, capsule, 10); got != "/log/a" || !w.IsFinished(10) {
			t.Errorf("the rest is %q", got)
		}
	}
	if got := gaps(walk); got != "1 outside, 1 query, 1 binary" {
		t.Errorf("the gaps are %s", got)
	}
}

func TestRedirectsRequestNoPageTwice(t *testing.T) {
	capsule := apptest.Site(t, fake.Gemini)
	capsule.Serve("/log", "31 /log/\r\n")
	capsule.Serve("/log/", gemtext+"=> a\n=> b\n=> home\n=> away\n=> loop\n")
	capsule.Serve("/log/a", "30 new\r\n")
	capsule.Serve("/log/b", "30 new\r\n")
	capsule.Serve("/log/new", gemtext+"here")
	capsule.Serve("/log/home", "30 /log/\r\n")
	capsule.Serve("/log/away", "30 /other\r\n")
	capsule.Serve("/log/loop", "30 pool\r\n")
	capsule.Serve("/log/pool", "30 loop\r\n")
	walk := begin(t, capsule.URL("/log"), crawl.Strategy{})

	if got := advance(t, walk, capsule, 20); got != "/log/ /log/new" {
		t.Errorf("the pages are %q", got)
	}
	requested := slices.Sorted(slices.Values(capsule.Paths()))
	if len(slices.Compact(slices.Clone(requested))) != len(requested) || slices.Contains(requested, "/other") {
		t.Errorf("the requests are %q", requested)
	}
	if got := gaps(walk); got != "1 outside, 1 error" {
		t.Errorf("the gaps are %s", got)
	}
}

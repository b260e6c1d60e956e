package site_test

import (
	"errors"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/gophermcp/gopher-mcp/conformance/fake"
	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/generated/settings"
	"github.com/gophermcp/gopher-mcp/impl/internal/app/apptest"
	"github.com/gophermcp/gopher-mcp/impl/internal/assert"
	"github.com/gophermcp/gopher-mcp/impl/internal/store/library"
	"github.com/gophermcp/gopher-mcp/impl/internal/uri"
)

func TestAfterADayEveryPageIsReadAgainAndTheIndexesFirst(t *testing.T) {
	t.Parallel()
	const posts = 12
	r := newReader(t)
	server := apptest.Site(t, fake.Gemini)
	publishPosts(server, posts, wordFor)
	server.Serve("/0", gemtext+"=> /log/old\n")
	server.Serve("/log/old", gemtext+"Old")
	readOn := func() []string {
		return requestsDuring(server, func() {
			_, err := r.trySearch(model.SearchArguments{URL: server.URL("/"), Query: "tea", MaxPages: new(100)})
			assert.NoError(t, err)
		})
	}
	readOn()
	r.age(23 * time.Hour)
	if got := readOn(); !slices.Equal(got, []string{"/", "/0"}) {
		t.Errorf("after 23 hours, the walk requested %q", got)
	}
	r.age(25 * time.Hour)
	const firstStretch = 5
	if got := readOn(); len(got) != posts+2 || !slices.Contains(got[:firstStretch], "/0") {
		t.Errorf("after two days, the walk requested %q", got)
	}
	if got := readOn(); len(got) != 0 {
		t.Errorf("right after that, the walk requested %q", got)
	}
}

func TestTwoHundredSearchesAtOnceRequestEachPageOnce(t *testing.T) {
	t.Parallel()
	const posts = 40
	first := newReader(t, withoutRobots)
	readers := []reader{first, first.another(withoutRobots)}
	server := apptest.Site(t, fake.Gemini)
	publishPosts(server, posts, wordFor)
	var searches sync.WaitGroup
	for i := range 200 {
		searches.Go(func() {
			found, err := readers[i%2].trySearch(model.SearchArguments{URL: server.URL("/"), Query: wordFor(i % posts)})
			if err != nil || found.TotalHits != 1 || found.LibraryError != nil {
				t.Errorf("search %d: %+v, %v", i, found, err)
			}
		})
	}
	searches.Wait()
	if got := server.Connections(); got != posts+1 {
		t.Errorf("%d connections for %d pages", got, posts+1)
	}
}

func TestAQuestionIsAnsweredWhileAnotherProcessHoldsTheHost(t *testing.T) {
	path := filepath.Join(t.TempDir(), "library.db")
	simulate(t, fake.Spartan, func(t *testing.T, s scene) {
		s.publishLog(3)
		s.find("/", "tea")
		time.Sleep(time.Hour)
		store, err := s.another().Sites.Library.Open(t.Context())
		assert.NoError(t, err)
		host, err := store.HoldHost(t.Context(), s.Host)
		assert.NoError(t, err)
		defer host.Release()
		if got := s.find("/", wordFor(1)); len(got.hits) != 1 || len(got.requests) > 0 || got.took > 2*time.Second {
			t.Errorf("got %+v", got)
		}
	}, func(s *settings.Settings) { s.GopherMCP.LibraryPath = path })
}

func TestAFirstCallEndsOnceItHasAPageWithEveryWord(t *testing.T) {
	t.Parallel()
	r := newReader(t, inMemory, func(s *settings.Settings) { s.Gemini.RequestsPerMinute = 6 })
	server := apptest.Site(t, fake.Gemini)
	publishPosts(server, 30, wordFor)
	var found *model.Search
	requests := requestsDuring(server, func() { found = r.search(server.URL("/"), wordFor(1)) })
	if found.TotalHits != 1 || found.Cursor == "" || len(requests) > r.Settings.Gemini.RequestBurst {
		t.Errorf("after the requests %q: %+v", requests, found)
	}
}

func TestALogWhosePostsAreAllOnTheFrontPageIsStillAnIndex(t *testing.T) {
	t.Parallel()
	for _, log := range []string{"/log/", "/log/index.gmi"} {
		r := newReader(t, inMemory)
		server := capsuleOf(t, pages{"/": "=> " + log + "\n=> log/a", log: "=> a", "/log/a": "Apples"})
		assert.NoError(t, r.save(server.URL("/")).Err)
		pages{log: "=> a\n=> b", "/log/b": "Bananas"}.publishOn(server)
		assert.NoError(t, r.save(server.URL("/")).Err)
		if !r.has("bananas") {
			t.Errorf("with the log at %s, the saves requested %q", log, server.Paths())
		}
	}
}

func TestASearchOfTheLibraryGivesTheAgeOfItsOldestHit(t *testing.T) {
	t.Parallel()
	const age = 48 * time.Hour
	r := newReader(t)
	r.search(capsuleOf(t, pages{"/": "Old tea"}).URL("/"), "tea")
	r.age(age)
	r.search(capsuleOf(t, pages{"/": "Fresh tea"}).URL("/"), "tea")
	found := r.search("", "tea")
	if got := time.Duration(*found.OldestCopyAgeSeconds) * time.Second; found.TotalHits != 2 || got < age {
		t.Errorf("the oldest of %d hits is %v old, want 2 hits and %v", found.TotalHits, got, age)
	}
}

func TestASearchSaysWhenTheStoredAndTheUnreadPagesTogetherPassASavesLimit(t *testing.T) {
	t.Parallel()
	const posts, limit = 50, 30
	r := newReader(t)
	server := apptest.Site(t, fake.Gemini)
	publishPosts(server, posts, wordFor)
	args := model.LibraryUpdateArguments{Action: model.LibraryActionSave, URL: server.URL("/"), MaxPages: limit}
	_, err := r.Librarian.SaveNow(t.Context(), call(), args)
	assert.NoError(t, err)
	found, err := r.trySearch(model.SearchArguments{URL: server.URL("/"), Query: "posts", MaxPages: new(0)})
	assert.NoError(t, err)
	if want := "limit of 30 pages must be raised"; !strings.Contains(found.NextStep, want) {
		t.Errorf("the advice is %q, want %q in it", found.NextStep, want)
	}
}

func TestLaterQuestionsComeToEveryIndex(t *testing.T) {
	t.Parallel()
	const indexes = 8
	r := newReader(t, withoutRobots)
	site := pages{}
	for i := range indexes {
		index := "/" + wordFor(i) + "/"
		site["/"] += "=> " + index + "\n"
		site[index] = index + "\n=> post"
		site[index+"post"] = "Tea from " + index
	}
	server := capsuleOf(t, site)
	r.search(server.URL("/"), "coffee")
	requested := requestsDuring(server, func() {
		for range indexes / 2 {
			r.age(time.Hour)
			r.search(server.URL("/"), "tea")
		}
	})
	slices.Sort(requested)
	if got := slices.Compact(requested); len(got) != indexes+1 {
		t.Errorf("they requested %q", got)
	}
}

// A randomSite has pages that repeat each other, redirect or fail.
type randomSite struct {
	replies map[string]string
	links   map[string][]string
}

func drawSite(t *rapid.T) randomSite {
	directories := []string{"/", "/a/", "/b/", "/a/c/"}
	names := []string{"", "x", "y", "z", "c/", "../b/", "/a/", "/b/x"}
	s := randomSite{replies: map[string]string{}, links: map[string][]string{}}
	texts := rapid.SliceOfN(rapid.SliceOfN(rapid.SampledFrom(names[1:]), 1, 5), 4, 4).Draw(t, "texts")
	for _, directory := range directories {
		for _, name := range names[:4] {
			path := directory + name
			links := rapid.SampledFrom(texts).Draw(t, path)
			switch kind := rapid.IntRange(0, 9).Draw(t, "kind"); {
			case path == "/" || kind < 6:
				s.replies[path] = gemtext + "Tea\n=> " + strings.Join(links, "\n=> ")
			case kind < 8:
				links = links[:1]
				s.replies[path] = "30 " + links[0] + "\r\n"
			default:
				links = nil
				s.replies[path] = rapid.SampledFrom([]string{"41\r\n", "51\r\n", "60\r\n", "10 Q\r\n", ""}).Draw(t, "failure")
			}
			for _, link := range links {
				s.links[path] = append(s.links[path], uri.Split(uri.Split("gemini://h"+path).Resolve(link)).Path)
			}
		}
	}
	return s
}

// unaccounted returns a reachable page that is neither stored nor behind a gap, and how many gaps there are.
func (s randomSite) unaccounted(leads map[string]library.Lead) (missing string, gaps int) {
	seen := map[string]bool{"/": true}
	for paths := []string{"/"}; len(paths) > 0; paths = paths[1:] {
		lead, isKnown := leads[paths[0]]
		isRedirect := strings.HasPrefix(s.replies[paths[0]], "3")
		switch {
		case !isKnown || lead.Unread == library.Waiting || lead.Unread == "" && !isRedirect && !lead.HasCopy():
			return paths[0], gaps
		case lead.Unread != "":
			gaps++
			continue
		}
		for _, next := range s.links[paths[0]] {
			if !seen[next] {
				seen[next] = true
				paths = append(paths, next)
			}
		}
	}
	return "", gaps
}

func TestEveryReachablePageIsStoredOrCounted(t *testing.T) {
	t.Parallel()
	r := newReader(t, withoutRobots, inMemory)
	rapid.Check(t, func(rt *rapid.T) {
		drawn := drawSite(rt)
		server := apptest.Site(t, fake.Gemini)
		defer server.Close()
		for path, reply := range drawn.replies {
			server.Serve(path, reply)
		}
		found, err := r.trySearch(model.SearchArguments{URL: server.URL("/"), Query: "tea", MaxPages: new(500)})
		located, errLocating := r.Sites.Locate(t.Context(), server.URL("/"))
		leads := map[string]library.Lead{}
		errListing := located.Store.EachLead(t.Context(), located.Site, library.AllLeads, 0, func(lead library.Lead) {
			leads[uri.Split(lead.URL).Path] = lead
		})
		_, errForgetting := located.Store.Forget(t.Context(), located.Site)
		if err := errors.Join(err, errLocating, errListing, errForgetting); err != nil {
			rt.Fatal(err)
		}
		missing, gaps := drawn.unaccounted(leads)
		for _, gap := range found.NotRead {
			gaps -= gap.Count
		}
		if missing != "" || gaps != 0 {
			rt.Fatalf("%q is unaccounted for, and %d gaps are not in %+v", missing, gaps, found.NotRead)
		}
	})
}

package site_test

import (
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/gophermcp/gopher-mcp/conformance/fake"
	"github.com/gophermcp/gopher-mcp/conformance/fake/file"
	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/impl/internal/assert"
	"github.com/gophermcp/gopher-mcp/impl/internal/doc/feed/date"
	"github.com/gophermcp/gopher-mcp/impl/internal/doc/gophermap"
	"github.com/gophermcp/gopher-mcp/impl/internal/site"
	"github.com/gophermcp/gopher-mcp/impl/internal/store/library"
)

func TestAsOfPicksTheFirstCopyThatWasCurrentWithinATime(t *testing.T) {
	t.Parallel()
	day := func(number int) time.Time { return time.Date(2020, time.March, number, 0, 0, 0, 0, time.UTC) }
	versions := []library.Page{
		{Title: "first", Since: day(5), Read: day(10)},
		{Title: "second", Since: day(15), Read: day(20)},
		{Title: "third", Since: day(25), Read: day(28)},
	}
	for _, c := range []struct {
		since, until int
		want         string
	}{
		{1, 2, "first"}, {1, 31, "first"}, {10, 10, "first"}, {11, 14, "first"},
		{11, 15, "second"}, {20, 31, "second"}, {21, 24, "second"},
		{21, 25, "third"}, {30, 31, "third"},
	} {
		got := site.AsOf(versions, date.Range{Since: day(c.since), Until: day(c.until)})
		expect(t, fmt.Sprint("from ", c.since, " to ", c.until), got.Title, c.want)
	}
	expect(t, "without a time", site.AsOf(versions, date.Range{}).Title, "third")
}

// saved returns the text of the library's copy, or "" if there is none.
func (s scene) saved(path string) string {
	page, err := s.read(model.ReadArguments{URL: s.URL(path), Saved: true})
	if err != nil {
		return ""
	}
	return *page.Text
}

// publishTar serves an archive at /a.tar.
func (s scene) publishTar(members ...file.Member) {
	s.Serve("/a.tar", s.protocol.Header("application/octet-stream")+file.Tar(members...))
}

func TestAFragmentNamesTheCopyOfAFileOnlyInAnArchive(t *testing.T) {
	simulate(t, fake.Spartan, func(t *testing.T, s scene) {
		s.publish(pages{"/": linksTo("page", "a.tar", "b.epub"), "/page": "Tea"})
		s.publishTar(file.Member{Name: "green tea.txt", Body: "Sencha"})
		s.Serve("/b.epub", "2 application/epub+zip\r\nNo signature"+file.Zip(file.EPUBMembers("Book", "Matcha")...))
		s.keep("/")
		for path, want := range map[string]string{
			"/page#top":              "Tea",
			"/a.tar#green%20tea.txt": "Sencha",
			"/a.tar#none.txt":        "",
			"/b.epub#none.txt":       "",
		} {
			expect(t, "the copy of "+path, s.saved(path), want)
		}
		expect(t, "the archive has its list", strings.Contains(s.saved("/a.tar"), "green tea.txt"), true)
	})
}

func TestAPageThatAReadFindsMovedKeepsTheLabelOfItsLink(t *testing.T) {
	simulate(t, fake.Spartan, func(t *testing.T, s scene) {
		s.publish(pages{"/": "=> old Fruit", "/old": "Apples\nand pears"})
		s.keep("/")
		s.publish(pages{"/old": "3 /new\r\n", "/new": "Apples\nand pears"})
		tick()
		_, err := s.read(model.ReadArguments{URL: s.URL("/old"), Refresh: true})
		assert.NoError(t, err)
		hits := s.search("", "apples").Hits
		if len(hits) != 1 || hits[0].URL != s.URL("/new") || hits[0].Title != "Fruit" {
			t.Errorf("the hits are %+v", hits)
		}
	})
}

func TestAnExportLinksToWhatItsSiteHasStored(t *testing.T) {
	elsewhere := capsuleOf(t, pages{"/new": "Coffee"}).URL("/new")
	simulate(t, fake.Spartan, func(t *testing.T, s scene) {
		s.publish(pages{"/": linksTo("old", "a.tar"), "/old": "3 /new\r\n", "/new": "Tea"})
		s.publishTar(file.Member{Name: "b.txt", Body: "Sencha"})
		s.keep("/")
		assert.NoError(t, s.save(elsewhere).Err)
		export, err := s.Sites.Export(t.Context(), s.URL("/"))
		assert.NoError(t, err)
		for link, want := range map[string]string{
			s.URL("/old"):         s.URL("/new"),
			s.URL("/new#top"):     s.URL("/new"),
			s.URL("/a.tar#b.txt"): s.URL("/a.tar#b.txt"),
			s.URL("/new?page=2"):  "",
			s.URL("/none"):        "",
			elsewhere:             "",
			"mailto:a@b":          "",
		} {
			got, err := export.Resolve(t.Context(), link)
			assert.NoError(t, err)
			expect(t, link, got, want)
		}
	})
}

func TestAnExportHasEachVersionOfWhatIsNeitherExcludedNorDenied(t *testing.T) {
	simulate(t, fake.Gopher, func(t *testing.T, s scene) {
		s.publish(pages{
			"/": s.menuOf("0/a", "0/old/b"), "/a": "Apples\r\n", "/old/b": "Bananas\r\n",
		})
		s.keep("/1/")
		time.Sleep(25 * time.Hour)
		s.publish(pages{"/a": "Sold\r\n"})
		s.run(site.Order{URL: "/1/", Exclude: []string{"/old/"}})
		s.deny(gophermap.MediaType)
		export, err := s.Sites.Export(t.Context(), s.URL("/1/"))
		assert.NoError(t, err)
		expect(t, "the pages", len(export.Pages), 1)
		var texts []string
		for _, version := range export.Pages[0] {
			document, err := export.Document(t.Context(), version)
			assert.NoError(t, err)
			texts = append(texts, strings.TrimSpace(document.Text.String()))
		}
		expectPaths(t, "the versions", texts, "Apples Sold")

		assert.NoError(t, s.forget(s.URL("/1/")))
		_, err = export.Document(t.Context(), export.Pages[0][0])
		expectCode(t, err, model.CodeInvalidRequest)
	})
}

func TestAReadStoresAPageThatASaveHasRoomForAndDoesNotExclude(t *testing.T) {
	simulate(t, fake.Spartan, func(t *testing.T, s scene) {
		s.publish(pages{"/log/": linksTo("/a", "/b"), "/a": "Apples", "/b": "Bananas", "/log/c": "Cherries"})
		s.run(site.Order{URL: "/log/", MaxPages: 2, Exclude: []string{"/b"}})
		s.publish(pages{"/a": failsForGood})
		for _, path := range []string{"/a", "/b", "/log/c"} {
			tick()
			_, _ = s.read(model.ReadArguments{URL: s.URL(path), Refresh: true}) // the first fails, and so is gone
		}
		expect(t, "the page that is excluded", s.saved("/b"), "")
		expect(t, "the page that takes the room of the gone one", s.saved("/log/c"), "Cherries")
	})
}

func TestAURLThatNoLongerRedirectsHasNoCopyOfWhereItLed(t *testing.T) {
	simulate(t, fake.Spartan, func(t *testing.T, s scene) {
		s.publish(pages{"/": "=> old", "/old": "3 /new\r\n", "/new": "Tea"})
		s.keep("/")
		expect(t, "while it redirects", s.saved("/old"), "Tea")
		time.Sleep(25 * time.Hour)
		s.publish(pages{"/old": failsForGood})
		s.keep("/")
		expect(t, "once it is refused", s.saved("/old"), "")
		_, found := s.Sites.SavedCopy(t.Context(), s.Loader.Memory.Work.NewPass(), s.locate("/old").Start())
		expect(t, "a copy can stand in", found, false)
	})
}

func TestNeitherACachedReadNorOneWithAFragmentChangesACopy(t *testing.T) {
	simulate(t, fake.Spartan, func(t *testing.T, s scene) {
		read := func(args model.ReadArguments, want string) {
			tick()
			page, err := s.read(args)
			assert.NoError(t, err)
			expect(t, "the read", *page.Text, want)
			expect(t, "the copy", s.saved("/"), "Second")
		}
		s.publish(pages{"/": "Second"})
		s.keep("/")
		s.publish(pages{"/": "Third"})
		read(model.ReadArguments{URL: s.URL("/#top"), Refresh: true}, "Third")
		read(model.ReadArguments{URL: s.URL("/")}, "Third")
		s.deny("text/gemini")
		expect(t, "the copy of a type that is denied", s.saved("/"), "")
	})
}

func TestAskingADamagedLibraryForACopySaysWhatIsWrong(t *testing.T) {
	t.Parallel()
	r := newReader(t)
	assert.NoError(t, os.WriteFile(r.path(), []byte(strings.Repeat("No library. ", 100)), 0o600))
	_, err := r.read(model.ReadArguments{URL: capsuleOf(t, nil).URL("/"), Saved: true})
	expectCode(t, err, model.CodeLibraryUnavailable)
}

func TestASaveFollowsTheLinksOfAPageThatOnlyAReadHasFound(t *testing.T) {
	simulate(t, fake.Spartan, func(t *testing.T, s scene) {
		s.publish(pages{"/": "Tea", "/unlinked": "=> more", "/more": "Sencha"})
		s.keep("/")
		page, err := s.read(model.ReadArguments{URL: s.URL("/unlinked")})
		assert.NoError(t, err)
		expect(t, "the versions that the read names", len(page.Versions), 0)
		expectPaths(t, "the next save", s.keep("/"), "/ /unlinked /more")
	})
}

func TestAReadStoresTheFilesOfASavedArchiveAndNoPassingFailure(t *testing.T) {
	simulate(t, fake.Spartan, func(t *testing.T, s scene) {
		s.publish(pages{"/": "=> a.tar"})
		s.publishTar(file.Member{Name: "a.txt", Body: "Apples"})
		s.keep("/")
		s.publish(pages{"/": failsForNow})
		s.publishTar(file.Member{Name: "a.txt", Body: "Apples and pears"})
		for _, path := range []string{"/", "/a.tar"} {
			tick()
			_, _ = s.read(model.ReadArguments{URL: s.URL(path), Refresh: true}) // the first fails
		}
		if got := s.find("/", "pears"); len(got.hits) != 1 || got.PagesGone != 0 {
			t.Errorf("got %+v", got)
		}
	})
}

func TestALargeCopyWaitsForAPlaceAtTheGate(t *testing.T) {
	simulate(t, fake.Spartan, func(t *testing.T, s scene) {
		const places, overHalfOfWhatNeverWaits = 48, 65 << 10
		s.publish(pages{"/": strings.Repeat("-", overHalfOfWhatNeverWaits)})
		s.keep("/")
		for range places {
			pass := s.Loader.Memory.Work.NewPass()
			assert.NoError(t, pass.Reserve(t.Context(), 2*overHalfOfWhatNeverWaits))
			time.AfterFunc(time.Second, pass.Release)
		}
		began := time.Now()
		expect(t, "the size of the copy", len(s.saved("/")), overHalfOfWhatNeverWaits)
		expect(t, "the wait", time.Since(began), time.Second)
	})
}

func TestAReadLeavesASavedPageAtItsDepth(t *testing.T) {
	simulate(t, fake.Spartan, func(t *testing.T, s scene) {
		s.publish(pages{"/": "=> post", "/post": "Tea", "/new": "Pears"})
		s.keep("/")
		s.publish(pages{"/post": "Tea\n=> new"})
		tick()
		_, err := s.read(model.ReadArguments{URL: s.URL("/post"), Refresh: true})
		assert.NoError(t, err)
		expectPaths(t, "the requests", s.ask(model.SearchArguments{Query: "pears", MaxDepth: 2}).requests, "/new")
	})
}

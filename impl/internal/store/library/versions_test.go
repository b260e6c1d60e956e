package library_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/impl/internal/assert"
	"github.com/gophermcp/gopher-mcp/impl/internal/store/library"
)

func words(word string, count int) string { return strings.Repeat(word+" ", count) }

// daysOf returns the day on which each copy of a page was last read.
func (s shelf) daysOf(path string) (days []int) {
	for _, version := range assert.Must(s.Versions(s.t.Context(), server+path)) {
		days = append(days, version.Read.Day())
	}
	return days
}

func TestWhatTheLastOfSomeTextsDoesToASavedPage(t *testing.T) {
	type changes = library.Changes
	long := words("tea", 40)
	s := inMemory(t)
	site := s.saved("/")
	for name, c := range map[string]struct {
		texts []string // one on each day
		want  changes
		days  []int // of the copies that stay
		since int   // of the current one
	}{
		"first":             {[]string{"pear"}, changes{New: 1}, []int{1}, 1},
		"same":              {[]string{"pear", "pear"}, changes{}, []int{2}, 1},
		"grown":             {[]string{"pear", "pear jam"}, changes{Changed: 1}, []int{2}, 1},
		"19-in-20":          {[]string{words("tea", 20), words("tea", 19)}, changes{Changed: 1}, []int{2}, 1},
		"18-in-19":          {[]string{words("tea", 19), words("tea", 18)}, changes{Changed: 1, Superseded: 1}, []int{1, 2}, 2},
		"half":              {[]string{long, words("tea", 20)}, changes{Changed: 1, Superseded: 1}, []int{1, 2}, 2},
		"less-than-half":    {[]string{long, words("tea", 19)}, changes{Changed: 1, Superseded: 1, Emptied: 1}, []int{1, 2}, 2},
		"another-as-long":   {[]string{long, words("jam", 40)}, changes{Changed: 1, Superseded: 1}, []int{1, 2}, 2},
		"longer-is-back":    {[]string{long, "shut", long}, changes{Changed: 1}, []int{1, 2, 3}, 3},
		"shorter-is-back":   {[]string{"shut", long, "shut"}, changes{Changed: 1, Superseded: 1, Emptied: 1}, []int{1, 2, 3}, 3},
		"counter":           {[]string{"Visitor 7", "Visitor 8", "Visitor 9"}, changes{Changed: 1}, []int{3}, 1},
		"small-losses-grow": {[]string{words("a\n", 39), words("a\n", 38), "\n\n" + words("a\n", 37), words("a\n", 36)}, changes{Changed: 1}, []int{3, 4}, 4},
	} {
		t.Run(name, func(t *testing.T) {
			var last changes
			for i, text := range c.texts {
				last = s.putOn(i+1, site, "/"+name, text)
			}
			assert.DeepEqual(t, last, c.want)
			assert.DeepEqual(t, s.daysOf("/"+name), c.days)
			assert.DeepEqual(t, s.page("/"+name).Since, march(c.since))
		})
	}
}

func TestThreeWordsMayChangeInPlaceEveryDayButNotFour(t *testing.T) {
	s := inMemory(t)
	site := s.saved("/")
	for day, word := range []string{"rain", "sun", "fog", "snow"} {
		s.putOn(day+1, site,
			"/three", words(word, 3)+"\n"+words("tea", 57),
			"/four", words(word, 4)+"\n"+words("tea", 96))
	}
	assert.Items(t, s.daysOf("/three"), 4)
	assert.Items(t, s.daysOf("/four"), 3, 4) // of the five words that it may lose, each day has taken one for good
}

func TestATextIsNotBackBecauseAnotherPageHasIt(t *testing.T) {
	s := inMemory(t)
	site := s.saved("/")
	s.put(site, "/a", "tea", "/b", "This name is for sale")
	assert.DeepEqual(t, s.commit(site, batchOf(t, "/a", "This name is for sale")), library.Changes{Changed: 1, Superseded: 1})
}

func TestAPageKeepsItsOldestVersionAndFourOtherEarlierOnes(t *testing.T) {
	s := inMemory(t)
	site := s.saved("/")
	for day, text := range []string{"a", "bbbbb", "cccc", "dd", "eee", "ffffff"} {
		s.putOn(day+1, site, "/", text)
	}
	assert.Items(t, s.daysOf("/"), 1, 2, 3, 4, 5, 6)
	s.putOn(7, site, "/", "ggggggg")
	assert.Items(t, s.daysOf("/"), 1, 2, 3, 5, 6, 7) // the shortest went
	s.putOn(8, site, "/", "ffffff")
	assert.Items(t, s.daysOf("/"), 1, 2, 3, 5, 7, 8) // the one that came back went
	s.putOn(9, site, "/", "a")
	assert.Items(t, s.daysOf("/"), 1, 2, 3, 7, 8, 9)
}

func TestASearchedPageKeepsNoVersions(t *testing.T) {
	s := inMemory(t)
	site := s.site("/")
	s.putOn(1, site, "/", "tea")
	assert.DeepEqual(t, s.putOn(2, site, "/", "jam"), library.Changes{Changed: 1})
	assert.Items(t, s.daysOf("/"), 2)
}

func TestAnOlderReplyNeverReplacesANewerCopy(t *testing.T) {
	s := inMemory(t)
	site := s.site("/")
	s.putOn(2, site, "/", "tea")
	assert.DeepEqual(t, s.putOn(1, site, "/", "jam"), library.Changes{})
	assert.Items(t, s.found("tea"), "/")
	assert.Items(t, s.daysOf("/"), 2)
}

func TestTheSameBytesAreStoredAgainIfTheyAreReadAnotherWay(t *testing.T) {
	s := inMemory(t)
	site := s.site("/")
	for name, change := range map[string]func(*library.Page){
		"type":    func(p *library.Page) { p.Media = "text/plain" },
		"cutoff":  func(p *library.Page) { p.Cutoff = model.CutoffDeadline },
		"charset": func(p *library.Page) { p.Document = batchOf(t, "/", "thé").Pages[0].Document },
	} {
		s.put(site, "/"+name, "the")
		batch := batchOf(t, "/"+name, "the")
		change(&batch.Pages[0])
		if changes := s.commit(site, batch); changes != (library.Changes{Changed: 1}) {
			t.Errorf("another %s: %+v", name, changes)
		}
	}
}

func TestChangesAddUp(t *testing.T) {
	sum := library.Changes{New: 1, Changed: 2, Gone: 3, Superseded: 4, Emptied: 5}
	sum.Add(library.Changes{New: 10, Changed: 20, Gone: 30, Superseded: 40, Emptied: 50})
	assert.DeepEqual(t, sum, library.Changes{New: 11, Changed: 22, Gone: 33, Superseded: 44, Emptied: 55})
}

func TestALostPageIsMarkedIfItIsSavedAndElseRemovedIfTheLossIsForGood(t *testing.T) {
	s := inMemory(t)
	saved := s.saved("/saved/")
	s.put(saved, "/saved/gone", "first", "/saved/failed", "b", "/saved/well", "c")
	s.put(saved, "/saved/gone", "second")
	root := s.site("/")
	s.put(root, "/gone", "d", "/gone2", "e", "/failed", "f")
	losses := library.Batch{
		Gone:   []string{server + "/saved/gone", server + "/gone"},
		Failed: []string{server + "/failed", server + "/saved/failed"},
	}

	before := time.Now().Truncate(time.Millisecond)
	assert.DeepEqual(t, s.commit(root, losses), library.Changes{Gone: 3})
	assert.Items(t, s.stored(), "/failed", "/gone2", "/saved/failed gone", "/saved/gone earlier", "/saved/gone gone", "/saved/well")
	if since := s.page("/saved/gone").GoneSince; since.Before(before) || since.After(time.Now()) {
		t.Errorf("it is gone since %v", since)
	}
	assert.DeepEqual(t, s.commit(root, losses), library.Changes{})

	s.put(saved, "/saved/gone", "third", "/saved/failed", "b")
	assert.Items(t, s.copiesOf(saved), "/saved/failed", "/saved/gone earlier", "/saved/gone earlier", "/saved/gone", "/saved/well")
}

func TestAFileGoesWithItsArchiveOrWhenALaterOneLacksIt(t *testing.T) {
	s := inMemory(t)
	site := s.site("/")
	s.putOn(1, site, "/a.zip", "a", "/a.zip#kept", "b", "/a.zip#lacking", "c", "/a.zip#failed", "d", "/a.zip.sig", "e")
	s.commit(site, library.Batch{Settled: []library.Lead{{URL: server + "/a.zip#failed", Failures: 1}}})

	assert.DeepEqual(t, s.putOn(2, site, "/a.zip", "a", "/a.zip#kept", "b"), library.Changes{Gone: 1})
	assert.Items(t, s.stored(), "/a.zip", "/a.zip#failed", "/a.zip#kept", "/a.zip.sig")
	s.commit(site, library.Batch{Gone: []string{server + "/a.zip"}})
	assert.Items(t, s.stored(), "/a.zip.sig")
}

func redirect(from, to string) library.Batch {
	return library.Batch{
		Settled: []library.Lead{{URL: server + from, MovedTo: server + to, Checked: time.Now()}},
		Gone:    []string{server + from},
	}
}

func TestAPageThatMovesTakesItsVersionsAlong(t *testing.T) {
	s := inMemory(t)
	site := s.saved("/")
	s.putOn(1, site, "/old/a", "jam")
	s.putOn(2, site, "/old/a", words("tea", 20))
	s.site("/old/") // only a saved site holds a page back
	assert.DeepEqual(t, s.commit(site, redirect("/old/a", "/new/a")), library.Changes{Gone: 1})
	assert.DeepEqual(t, s.putOn(3, site, "/new/a", words("tea", 19)+"cake"), library.Changes{New: 1, Gone: -1})

	assert.Items(t, s.stored(), "/new/a earlier", "/new/a")
	assert.Items(t, s.copiesOf(s.site("/new/")), "/new/a earlier", "/new/a")
	oldest, _, err := s.Version(t.Context(), server+"/old/a", func(all []library.Page) library.Page { return all[0] })
	assert.NoError(t, err)
	assert.Items(t, []string{oldest.Document.Text.String(), oldest.Document.URL, oldest.Document.Key},
		"jam", server+"/new/a", server+"/new/a")
}

func TestAPageMovesOnlyToWhereItRedirects(t *testing.T) {
	s := inMemory(t)
	site := s.saved("/")
	s.put(site, "/old", "tea", "/deleted", "tea", "/to-jam", "tea", "/jam", "jam", "/new", "tea", "/other", "tea")
	s.commit(site, library.Batch{Gone: []string{server + "/deleted"}})
	s.commit(site, redirect("/to-jam", "/jam"))
	assert.DeepEqual(t, s.commit(site, redirect("/old", "/new")), library.Changes{})
	assert.Items(t, s.stored(), "/deleted gone", "/jam", "/new", "/other", "/to-jam gone")
}

func TestAPageDoesNotMoveToOneThatIsGoneOrOutOfItsSavedSite(t *testing.T) {
	s := inMemory(t)
	site := s.saved("/a/")
	s.put(site, "/a/to-gone", "tea", "/a/gone", "tea", "/a/leaving", "jam")
	s.put(s.saved("/b/"), "/b/arrived", "jam")
	s.commit(site, library.Batch{Gone: []string{server + "/a/gone"}})
	s.commit(site, redirect("/a/to-gone", "/a/gone"))
	s.commit(site, redirect("/a/leaving", "/b/arrived"))
	assert.Items(t, s.copiesOf(site), "/a/gone gone", "/a/leaving gone", "/a/to-gone gone")
}

func TestAFileStaysGoneIfTheArchiveThatMovedLacksIt(t *testing.T) {
	s := inMemory(t)
	site := s.saved("/")
	s.putOn(1, site, "/old.zip", "list", "/old.zip#a", "tea", "/old.zip#b", "jam", "/new.zip", "list", "/new.zip#a", "tea")
	assert.DeepEqual(t, s.commit(site, redirect("/old.zip", "/new.zip")), library.Changes{Gone: 1})
	assert.Items(t, s.stored(), "/new.zip", "/new.zip#a", "/old.zip#b gone")
}

func TestACopyIsFoundBehindFiveRedirectsButNotSix(t *testing.T) {
	s := inMemory(t)
	site := s.site("/")
	batch := batchOf(t, "/0", "tea")
	for n := range 6 {
		batch.Settled = append(batch.Settled, redirect(fmt.Sprint("/", n+1), fmt.Sprint("/", n)).Settled...)
	}
	s.commit(site, batch)
	assert.Items(t, []string{s.page("/5").URL, s.page("/6").URL}, server+"/0", "")
}

func TestTheRedirectThatWasSeenLastCounts(t *testing.T) {
	s := inMemory(t)
	s.put(s.site("/"), "/1", "a", "/2", "b", "/3", "c")
	for directory, seen := range map[string]library.Lead{
		"/a/": {MovedTo: server + "/1", Checked: march(1)},
		"/b/": {MovedTo: server + "/3", Checked: march(3)},
		"/c/": {MovedTo: server + "/2", Checked: march(2)},
		"/d/": {Unread: model.ReasonError, Checked: march(4)},
	} {
		seen.URL = server + "/old"
		s.commit(s.site(directory), library.Batch{Settled: []library.Lead{seen}})
	}
	assert.DeepEqual(t, s.page("/old").URL, server+"/3")
}

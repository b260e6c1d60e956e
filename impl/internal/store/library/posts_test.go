package library_test

import (
	"bytes"
	"errors"
	"slices"
	"testing"
	"time"

	"github.com/gophermcp/gopher-mcp/impl/internal/assert"
	"github.com/gophermcp/gopher-mcp/impl/internal/store/library"
)

// post returns an unread one from the start of a day in March. Each of its keys decides.
func post(title string, day int, keys ...int64) library.Post {
	p := library.Post{State: library.Unread, Title: title, Date: march(day), Precision: library.Exact}
	for _, key := range keys {
		p.Keys = append(p.Keys, library.PostKey{Hash: key, Decides: true})
	}
	return p
}

func inState(state library.PostState, p library.Post) library.Post {
	p.State = state
	return p
}

func (s shelf) follow(path string, posts ...library.Post) library.Feed {
	s.t.Helper()
	assert.NoError(s.t, s.Follow(s.t.Context(), library.Feed{URL: server + path, CheckedAt: march(1)}, posts))
	feeds := assert.Must(s.Feeds(s.t.Context()))
	return feeds[slices.IndexFunc(feeds, func(f library.Feed) bool { return f.URL == server+path })]
}

func (s shelf) posts(query library.PostQuery, feeds ...library.Feed) (posts []library.ListedPost, total int) {
	s.t.Helper()
	for _, feed := range feeds {
		query.Feeds = append(query.Feeds, feed.ID)
	}
	if query.Limit == 0 {
		query.Limit = 10
	}
	posts, total, err := s.Posts(s.t.Context(), query)
	assert.NoError(s.t, err)
	return posts, total
}

func (s shelf) titles(query library.PostQuery, feeds ...library.Feed) (titles []string) {
	s.t.Helper()
	posts, _ := s.posts(query, feeds...)
	for _, p := range posts {
		titles = append(titles, p.Title)
	}
	return titles
}

var (
	unreadPosts = library.PostQuery{}
	allPosts    = library.PostQuery{IncludeRead: true}
)

func TestFeedsComeBackAsStoredWithTheOneCheckedLongestAgoFirst(t *testing.T) {
	s := inMemory(t)
	a := library.Feed{
		ID: 1, URL: server + "/a", Pages: []string{"one", "two"}, Title: "Tea", Media: "text/gemini", ByLinks: true,
		CaughtUpTo: march(1), CheckedAt: march(3), Unread: 1,
	}
	b := library.Feed{ID: 2, URL: server + "/b", Pages: []string{"three"}, CheckedAt: march(2), Unread: 2}
	assert.NoError(t, s.Follow(t.Context(), a, []library.Post{post("", 1, 1), inState(library.Read, post("", 1, 2))}))
	assert.NoError(t, s.Follow(t.Context(), b, []library.Post{post("", 1, 3), post("", 1, 4), inState(library.Repeat, post("", 1, 5))}))
	assert.DeepEqual(t, assert.Must(s.Feeds(t.Context())), []library.Feed{b, a})

	b.Pages, b.CaughtUpTo, b.CheckedAt = []string{"four", "five"}, march(4), march(5)
	assert.NoError(t, s.RecordChecks(t.Context(), []library.Feed{b}))
	assert.DeepEqual(t, assert.Must(s.Feeds(t.Context())), []library.Feed{a, b})

	a.Pages, a.Title, a.Media, a.ByLinks = []string{"six"}, "Jam", "text/xml", false
	again := a
	again.CaughtUpTo = march(9) // following again must not skip what was missed
	assert.NoError(t, s.Follow(t.Context(), again, []library.Post{inState(library.Read, post("", 1, 1))}))
	assert.DeepEqual(t, assert.Must(s.Feeds(t.Context())), []library.Feed{a, b})
}

func TestUnfollowLeavesNothingOfOneFeed(t *testing.T) {
	s := open(t, plainPath(t), gigabyte)
	kept := s.follow("/kept", post("Tea", 1, 1))
	before := len(s.bytesOnDisk())
	long := post("9secret", 1, 2)
	long.Excerpt = filler(50_000)
	dropped := s.follow("/9secret", long)
	assert.NoError(t, s.Unfollow(t.Context(), dropped))
	assert.NoError(t, s.AddPosts(t.Context(), dropped, []library.Post{long})) // a check that was under way

	assert.DeepEqual(t, assert.Must(s.Feeds(t.Context())), []library.Feed{kept})
	assert.DeepEqual(t, bytes.Contains(s.bytesOnDisk(), []byte("9secret")), false)
	assert.DeepEqual(t, len(s.bytesOnDisk()), before)
}

func TestWhenAPostIsOneThatWasSeenBefore(t *testing.T) {
	byTitle := func(p library.Post, precision library.Precision) library.Post {
		p.TitleDecides, p.Precision = true, precision
		return p
	}
	undecided := post("Jam", 5, 8, 2)
	undecided.Keys[1].Decides = false
	s := inMemory(t)
	s.follow("/other", post("Elsewhere", 5, 7))
	for name, c := range map[string]struct {
		post   library.Post
		isSeen bool
	}{
		"its first key":                {post("Jam", 6, 1), true},
		"its second key":               {post("Jam", 6, 8, 2), true},
		"a key that does not decide":   {undecided, false},
		"a title that does not decide": {post("Tea", 5, 8), false},
		"its title and date":           {byTitle(post("Tea", 5, 8), library.Exact), true},
		"its title, later":             {byTitle(post("Tea", 6, 8), library.Exact), false},
		"its title, earlier":           {byTitle(post("Tea", 4, 8), library.Exact), false},
		"its title, and no date":       {byTitle(post("Tea", 6, 8), library.FirstSeen), true},
		"its date":                     {byTitle(post("Jam", 5, 8), library.Exact), false},
		"a post of another feed":       {byTitle(post("Elsewhere", 5, 7), library.Exact), false},
	} {
		feed := s.follow("/"+name, inState(library.Read, post("Tea", 5, 1, 2)))
		assert.NoError(t, s.AddPosts(t.Context(), feed, []library.Post{c.post}))
		if news := s.titles(unreadPosts, feed); (len(news) == 0) != c.isSeen {
			t.Errorf("%s: the news are %q", name, news)
		}
	}
}

func TestAPostIsKnownByEveryKeyThatItHasHad(t *testing.T) {
	s := inMemory(t)
	feed := s.follow("/", post("First", 1, 1, 2))
	assert.NoError(t, s.AddPosts(t.Context(), feed, []library.Post{post("Second", 1, 3, 2), post("Third", 1, 4, 3)}))
	assert.Items(t, s.titles(allPosts, feed), "Third")
}

func TestAPostIsBroughtUpToDateButForItsState(t *testing.T) {
	s := inMemory(t)
	bystander := post("Other", 1, 9)
	want := inState(library.Read, post("Tea", 2, 1, 2))
	want.URL, want.FirstChar, want.Excerpt, want.TotalChars = "first", 3, "Tea is", 40
	feed := s.follow("/", want, bystander)
	add := func(p library.Post) { assert.NoError(t, s.AddPosts(t.Context(), feed, []library.Post{p})) }
	expect := func() {
		t.Helper()
		want.State = library.Read
		want.Keys, bystander.Keys = []library.PostKey{{Hash: 1}}, []library.PostKey{{Hash: 9}}
		posts, _ := s.posts(allPosts, feed)
		assert.DeepEqual(t, posts, []library.ListedPost{{Post: want, FeedURL: feed.URL}, {Post: bystander, FeedURL: feed.URL}})
	}
	expect()

	want = post("Green tea", 3, 3, 2)
	want.URL, want.Precision = "second", library.WholeDay
	add(want)
	expect()

	want.Keys, want.FirstChar = post("", 0, 3).Keys, 70 // a newer post has pushed it down its page
	add(want)
	expect()

	want.Keys, want.FirstChar, want.Excerpt, want.TotalChars = post("", 0, 3).Keys, 0, "Green tea is", 50
	undated := want
	undated.Date, undated.Precision = march(9), library.FirstSeen
	add(undated)
	expect()

	add(inState(library.Repeat, post("As another page has it", 4, 4, 2)))
	expect()
}

func TestAFeedAtItsLimitForgetsItsOldestReadPostsFirst(t *testing.T) {
	s := inMemory(t)
	s.SetMaxPosts(3)
	read := func(title string, day int) library.Post { return inState(library.Read, post(title, day, int64(day))) }
	other := s.follow("/other", read("Other", 9))
	feed := s.follow("/", post("One", 1, 1), read("Two", 2), read("Three", 3))
	assert.Items(t, s.titles(allPosts, feed), "Three", "Two", "One")
	s.follow("/", post("Four", 4, 4))
	assert.Items(t, s.titles(allPosts, feed), "Four", "Three", "One")
	s.follow("/", post("Five", 5, 5), post("Six", 6, 6))
	assert.Items(t, s.titles(allPosts, feed, other), "Other", "Six", "Five", "Four")
}

func TestPostsComeNewestFirstAndOnceWhateverFeedsListThem(t *testing.T) {
	s := inMemory(t)
	a := s.follow("/a", post("Two", 2, 2), inState(library.Read, post("Shared", 4, 4)), inState(library.Read, post("Read", 5, 5)))
	b := s.follow("/b", post("One", 1, 1), post("Also two", 2, 3), post("Shared", 4, 4), inState(library.Repeat, post("Repeat", 6, 6)))
	s.follow("/c", post("Not asked for", 7, 7))

	assert.Items(t, s.titles(unreadPosts, a, b), "Shared", "Two", "Also two", "One")
	assert.Items(t, s.titles(allPosts, a, b), "Read", "Shared", "Two", "Also two", "One")
	window := library.PostQuery{IncludeRead: true, Offset: 1, Limit: 2}
	assert.Items(t, s.titles(window, a, b), "Shared", "Two")
	posts, total := s.posts(window, a, b)
	assert.DeepEqual(t, total, 5)
	assert.Items(t, []string{string(posts[0].State), posts[0].FeedURL}, "unread", b.URL)
}

func TestAPostIsInRangeIfAnyPartOfItsDayIs(t *testing.T) {
	const ms = time.Millisecond
	noon := march(5).Add(12 * time.Hour)
	exact, day := post("Exact", 5, 1), post("Day", 5, 2)
	exact.Date, day.Date, day.Precision = noon, noon, library.WholeDay
	s := inMemory(t)
	feed := s.follow("/", exact, day)

	assert.Items(t, s.titles(library.PostQuery{Since: noon, Until: noon}, feed), "Exact", "Day")
	assert.Items(t, s.titles(library.PostQuery{Since: noon.Add(ms)}, feed), "Day")
	assert.Items(t, s.titles(library.PostQuery{Until: noon.Add(-ms)}, feed), "Day")
	assert.Items(t, s.titles(library.PostQuery{Since: march(6).Add(-ms)}, feed), "Day")
	assert.Items(t, s.titles(library.PostQuery{Until: march(5)}, feed), "Day")
	assert.Items(t, s.titles(library.PostQuery{Since: march(6)}, feed))
	assert.Items(t, s.titles(library.PostQuery{Until: march(5).Add(-ms)}, feed))
}

func TestAMarkReadsItsPostsOnEveryFeedAndCountsEachOnce(t *testing.T) {
	s := inMemory(t)
	a := s.follow("/a", post("Shared", 1, 1), post("Left", 1, 2), inState(library.Read, post("Read", 1, 3)), post("Own", 1, 4))
	b := s.follow("/b", post("Shared", 1, 1), post("Left", 1, 2), inState(library.Repeat, post("Repeat", 1, 5)))
	mark := assert.Must(s.NewMark(t.Context(), []int64{1, 3, 4, 5}))
	assert.DeepEqual(t, len(mark), 12)
	assert.DeepEqual(t, assert.Must(s.NewMark(t.Context(), []int64{1, 3, 4, 5})), mark)
	for _, wantMarked := range []int{2, 0} {
		marked, left, err := s.MarkRead(t.Context(), mark)
		assert.NoError(t, err)
		assert.Items(t, []int{marked, left}, wantMarked, 1)
	}
	assert.Items(t, s.titles(unreadPosts, a, b), "Left")
	assert.Items(t, s.titles(allPosts, b), "Shared", "Left")
}

func TestTheLatestHundredMarksAreValid(t *testing.T) {
	s := inMemory(t)
	newMark := func(key int64) string { return assert.Must(s.NewMark(t.Context(), []int64{key})) }
	isValid := func(mark string) bool {
		_, _, err := s.MarkRead(t.Context(), mark)
		return !errors.Is(err, library.ErrUnknownMark)
	}
	renewed, oldest := newMark(1), newMark(2)
	for key := range int64(98) {
		newMark(3 + key)
	}
	newMark(1)
	assert.DeepEqual(t, isValid(oldest), true)
	newest := newMark(0)
	assert.Items(t, []bool{isValid(oldest), isValid(renewed), isValid(newest)}, false, true, true)
}

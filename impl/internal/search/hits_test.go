package search_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/gophermcp/gopher-mcp/impl/internal/assert"
	"github.com/gophermcp/gopher-mcp/impl/internal/doc/feed/date"
	"github.com/gophermcp/gopher-mcp/impl/internal/search"
	"github.com/gophermcp/gopher-mcp/impl/internal/store/library"
)

// numbered returns the paths and bodies of pages that differ only in a number.
func numbered(pages int, body string) (pathsAndBodies []string) {
	for n := range pages {
		pathsAndBodies = append(pathsAndBodies, fmt.Sprint("/", n), fmt.Sprint(body, " ", n))
	}
	return pathsAndBodies
}

func TestPartialHitsTakePartInAQueryOfMoreThanThreeWords(t *testing.T) {
	s := newShelf(t, "/all", "Green tea in a clay pot. 绿茶怎么泡", "/some", "Tea 绿茶")
	assert.Items(t, s.ranked("green tea clay"), "/all")
	assert.Items(t, s.ranked("green tea clay pot"), "/all", "/some")
	assert.Items(t, s.ranked("tea in a pot"), "/all", "/some")
	assert.Items(t, s.ranked("绿茶怎么泡"), "/all", "/some")
}

func TestTwentyFullHitsMakePartialOnesNeedless(t *testing.T) {
	const typed = "green tea clay pot"
	body := "# A\n" + strings.ReplaceAll(typed, " ", "\n"+filler(400))
	s := newShelf(t, append(numbered(19, body), "/some", "Green tea clay")...)
	answer := s.ask(typed)
	assert.Items(t, []int{answer.Total, len(answer.Hits), answer.More}, 19, 10, 10)
	s.put("/last", body)
	answer = s.ask(typed)
	assert.Items(t, []int{answer.Total, len(answer.Hits), answer.More}, 20, 10, 10)
}

func TestALimitAboveTwentyIsKept(t *testing.T) {
	answer := newShelf(t, numbered(23, "tea")...).askWith("tea", search.Request{Limit: 22})
	assert.Items(t, []int{len(answer.Hits), answer.More}, 22, 1)
}

func TestMorePagesAreReadThanAreAskedFor(t *testing.T) {
	pad := filler(400)
	s := newShelf(t, "/a", "clay\n"+pad+"oolong\n", "/b", pad+"clay oolong there\n")
	s.putOthers()
	assert.Items(t, pathsOf(s.askWith("oolong clay", search.Request{Limit: 1})), "/b")
}

func TestPartialHitsKeepToExclusionsAndDates(t *testing.T) {
	s := newShelf(t,
		"/2019-01-01", "tea", "/2019-01-02", "tea, milk", "/2020-01-01", "tea pot", "/a", "pot", "/b", "pot, milk")
	dates, err := date.ParseRange("2019", "2019")
	assert.NoError(t, err)
	answer := s.askWith("tea pot -milk", search.Request{Dates: dates})
	assert.Items(t, pathsOf(answer), "/2019-01-01")
	assert.Items(t, []int{answer.Total, answer.Undated}, 0, 1)
}

func TestAnExcludedPageHidesNoPartialHit(t *testing.T) {
	s := newShelf(t, "/a", "tea pot, milk", "/b", "tea")
	assert.Items(t, s.ranked("tea pot -milk"), "/b")
}

func TestPeekFindsNothingForAQueryWithoutWords(t *testing.T) {
	query, err := search.Parse("???")
	assert.NoError(t, err)
	hasFull, hasAny, err := search.Peek(t.Context(), newShelf(t, "/", "tea").Store, library.Scope{}, query)
	assert.NoError(t, err)
	assert.Items(t, []bool{hasFull, hasAny}, false, false)
}

// Each pair has the same words, and so the same BM25.
func TestAPageGainsHalfTheRarityOfTheWordsInItsBest300Characters(t *testing.T) {
	spanning := func(chars int) string {
		return "# T\nclay" + strings.Repeat(" ", chars-len("clayoolong")) + "oolong"
	}
	s := newShelf(t, "/a", spanning(301), "/b", spanning(300), "/c", "tea", "/d", "milk")
	hits := s.ask("clay oolong").Hits
	assert.Items(t, pathsOf(search.Answer{Hits: hits}), "/b", "/a")
	inHalfOfThePages := math.Log(2)
	if gain := hits[0].Score - hits[1].Score; math.Abs(gain-inHalfOfThePages/2) > 1e-9 {
		t.Errorf("the second word gains %f", gain)
	}
}

func TestAPassageShowsTheWordThatIsRareInTheLibrary(t *testing.T) {
	s := newShelf(t, append(numbered(3, "Tea"), "/long", "Some tea.\n"+filler(2000)+"Some oolong.\n")...)
	hit := s.ask("tea oolong").Hits[0]
	if !strings.Contains(hit.Passages[0].Text, "oolong") || !strings.Contains(hit.Glimpse.Text, "oolong") {
		t.Errorf("got %+v and %+v", hit.Passages[0], hit.Glimpse)
	}
}

func TestAHitHasThreePassagesOf700CharactersAndAGlimpseOf100(t *testing.T) {
	unbroken := strings.Repeat("茶", 1000)
	hit := newShelf(t, "/", strings.Repeat(unbroken+"oolong", 4)+unbroken).ask("oolong").Hits[0]
	var lengths []int
	for _, passage := range append(hit.Passages, hit.Glimpse) {
		lengths = append(lengths, utf8.RuneCountInString(passage.Text))
	}
	assert.Items(t, lengths, 700, 700, 700, 100)
}

func TestAPassageIsBoundedWhateverLiesBetweenTheWordsOfAPhrase(t *testing.T) {
	hit := newShelf(t, "/", "green "+strings.Repeat("~", 9000)+" tea").ask(`"green tea"`).Hits[0]
	assert.Items(t, []int{len(hit.Passages[0].Text), len(hit.Glimpse.Text)}, 4*700, 4*100)
}

func TestWhatCountsAsOneMatch(t *testing.T) {
	s := newShelf(t, "/oolong.gmi", "An e-mail from Köln: e-mail me, or email me. Ha ha ha.")
	for typed, want := range map[string]int{
		"oolong": 1, "Köln": 1, "e-mail": 3, "email OR mail": 3, `"email me"`: 1, `"ha ha"`: 2,
	} {
		if got := s.ask(typed).Hits[0].Matches; got != want {
			t.Errorf("%s has %d matches, want %d", typed, got, want)
		}
	}
}

func TestWhichVersionOfAPageIsTheHit(t *testing.T) {
	const (
		oldest  = "Samovar, samovar, samovar and kettle"
		earlier = "The domain is parked here for now: no samovar, no kettle, but an urn"
		current = "Oolong, oolong, oolong"
	)
	s := newShelf(t, "/a", oldest)
	s.put("/a", earlier)
	s.put("/a", current)
	s.putOthers()
	for typed, want := range map[string]string{
		"samovar kettle":          oldest,
		"oolong kettle":           current,
		"oolong kettle urn":       earlier,
		"oolong samovar, kettle":  oldest,
		"samovar kettle urn milk": earlier,
	} {
		if hits := s.ask(typed).Hits; len(hits) != 1 || hits[0].Passages[0].Text != want {
			t.Errorf("%s gives %+v, want %q", typed, hits, want)
		}
	}
}

func TestAnEarlierVersionThatLacksFewerWordsIsTheHitThoughItScoresLess(t *testing.T) {
	s := newShelf(t, append(numbered(3, "Green tea"), "/a", "Green tea, as it was at first")...)
	s.put("/a", "Oolong")
	hits := s.ask("green tea oolong milk").Hits
	hit := hits[slices.IndexFunc(hits, func(hit search.Hit) bool { return hit.Path == "/a" })]
	assert.Items(t, hit.Missing, "oolong", "milk")
}

// onIndex runs steps of a search.
func (s shelf) onIndex(typed string, steps func(library.Index, search.Query)) {
	query, err := search.Parse(typed)
	assert.NoError(s.t, err)
	assert.NoError(s.t, s.Search(s.t.Context(), library.Scope{}, func(index library.Index) error {
		steps(index, query)
		return nil
	}))
}

func TestOfOver25000HitsThoseWithAWordInTheirNamesStandInIfTheyAreEnough(t *testing.T) {
	s := newShelf(t, "/best", "# A\n"+strings.Repeat("tea pot ", 20), "/tea", filler(3000)+"pot", "/pot", "# B")
	s.putOthers()
	s.onIndex("tea pot", func(index library.Index, query search.Query) {
		picked := func(total, pages int) (paths []string) {
			matches, err := search.BestFull(t.Context(), index, query, total, pages)
			assert.NoError(t, err)
			for _, m := range matches {
				paths = append(paths, m.Path)
			}
			return paths
		}
		assert.Items(t, picked(25_000, 1), "/best")
		assert.Items(t, picked(25_001, 1), "/tea")
		assert.Items(t, picked(25_001, 2), "/best", "/tea")
	})
}

func TestAPageThatIsForgottenDuringASearchIsNoHit(t *testing.T) {
	s := newShelf(t, "/a", "tea", "/b", "more tea")
	s.onIndex("tea", func(index library.Index, query search.Query) {
		candidates, err := search.BestFull(t.Context(), index, query, 2, 2)
		assert.NoError(t, err)
		assert.NoError(t, s.ForgetPart(t.Context(), s.root, "/a"))
		hits, err := search.Rank(t.Context(), index, query, candidates)
		assert.NoError(t, err)
		assert.Items(t, pathsOf(search.Answer{Hits: hits}), "/b")
	})
}

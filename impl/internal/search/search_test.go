package search_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/gophermcp/gopher-mcp/impl/internal/assert"
	"github.com/gophermcp/gopher-mcp/impl/internal/doc/feed/date"
	"github.com/gophermcp/gopher-mcp/impl/internal/search"
	"github.com/gophermcp/gopher-mcp/impl/internal/store/library"
)

// In each case the pages differ in one signal alone. The loser comes first, so that it would win a tie.
func TestEachSignalLiftsAPage(t *testing.T) {
	pad := filler(1000)
	const feed = "<?xml version=\"1.0\"?>\n<feed><entry><title>Oolong</title><summary>Oolong, oolong</summary>"
	for name, c := range map[string]struct{ query, loser, winner string }{
		"title":     {"oolong", "# Notes\n" + "oolong\n", "# Oolong\n" + "notes\n"},
		"repeats":   {"oolong", pad + "oolong a b", pad + "oolong oolong b"},
		"length":    {"oolong", "oolong\n" + pad, "oolong\n"},
		"closeness": {"oolong clay", pad + "clay\n" + pad + "oolong\n", pad + pad + "clay oolong\n"},
		"rarity":    {"what quiet hill has oolong", "quiet hill\n", "oolong\n"},
		"no index":  {"oolong", "=> x Oolong\n=> y Oolong again\n=> z More oolong\n", filler(20_000) + "oolong\n"},
		"no feed":   {"oolong", feed, filler(20_000) + "oolong\n"},
	} {
		s := newShelf(t, "/a", c.loser, "/b", c.winner)
		s.putOthers()
		if ranked := s.ranked(c.query); len(ranked) < 2 || ranked[0] != "/b" {
			t.Errorf("%s: the order is %v", name, ranked)
		}
	}
}

func TestAFileNameLiftsAPage(t *testing.T) {
	s := newShelf(t, "/a", "oolong 1", "/oolong.gmi", "oolong 2")
	s.putOthers()
	assert.Items(t, s.ranked("oolong"), "/oolong.gmi", "/a")
}

func TestAnIndexHidesNoPage(t *testing.T) {
	s := newShelf(t, "/", "=> saison Buckwheat saison\n=> ginger Ginger beer\n", "/saison", "# Buckwheat saison\n")
	s.putOthers()
	assert.Items(t, s.ranked("buckwheat beer"), "/saison", "/")
	s.put("/notes", "A beer of buckwheat.")
	assert.Items(t, s.ranked("buckwheat beer"), "/notes", "/")
}

func TestPartialHitsNameWhatTheyLack(t *testing.T) {
	s := newShelf(t, "/both", "Green tea in a clay pot.", "/one", "Green tea in a glass.", "/none", "Coffee.")

	assert.Items(t, s.ranked("clay tea"), "/both")
	question := s.ask("which teas suit clay pots?")
	assert.Items(t, pathsOf(question), "/both", "/one")
	assert.Items(t, question.Hits[0].Missing, "suit")
	assert.Items(t, question.Hits[1].Missing, "suit", "clay", "pots")
	short := s.ask("glass samovar")
	assert.Items(t, pathsOf(short), "/one")
	assert.Items(t, []int{question.Total, short.Total, short.Searched}, 0, 0, 3)
}

func TestPeekTellsFullHitsFromPartialOnesAndIndexes(t *testing.T) {
	s := newShelf(t, "/", "=> a Black coffee\n", "/tea", "Green tea")
	for typed, want := range map[string][]bool{
		"green tea": {true, true}, "white tea": {false, true}, "black coffee": {false, true}, "milk": {false, false},
	} {
		query, err := search.Parse(typed)
		assert.NoError(t, err)
		hasFull, hasAny, err := search.Peek(t.Context(), s.Store, library.Scope{}, query)
		assert.NoError(t, err)
		assert.Items(t, []bool{hasFull, hasAny}, want...)
	}
}

func TestPassagesAreTheBestPlacesAtTheirOffsets(t *testing.T) {
	const best = "Oolong likes a clay pot."
	body := "# Łódź\nSome oolong.\n" + filler(30_000) + "A clay floor.\n\n" + filler(30_000) + best + "\n" + filler(900)
	hit := newShelf(t, "/long", body).ask("clay oolong").Hits[0]
	assert.Items(t, []int{len(hit.Passages), hit.Matches}, 3, 4)
	for i, want := range []string{best, "Some oolong.", "A clay floor.", best} {
		passage := append(hit.Passages, hit.Glimpse)[i]
		onward := strings.Join(strings.Fields(string([]rune(body)[passage.Offset:])), " ")
		if !strings.Contains(passage.Text, want) || !strings.HasPrefix(onward, passage.Text) {
			t.Errorf("got %+v, want it around %q", passage, want)
		}
	}
}

func TestAPassageIsAsLongInAnyScript(t *testing.T) {
	for _, sentence := range []string{"It was calm there. ", "Там было тихо днем. ", "那天山上很安静。"} {
		around := strings.Repeat(sentence, 200)
		for _, body := range []string{"Oolong. " + around, around + "Oolong. " + around, around + "Oolong."} {
			passage := newShelf(t, "/", body).ask("oolong").Hits[0].Passages[0]
			if chars := utf8.RuneCountInString(passage.Text); chars < 550 || chars > 750 {
				t.Errorf("%q has %d characters", passage.Text, chars)
			}
		}
	}
}

func TestAPageThatMatchesOnlyByNameShowsItsOpening(t *testing.T) {
	hit := newShelf(t, "/oolong.gmi", "It is half green.").ask("oolong").Hits[0]
	assert.Items(t, hit.Passages, search.Passage{Text: "It is half green."})
	assert.Items(t, hit.Missing)
}

func TestMatchesCountsAllOfALongPage(t *testing.T) {
	s := newShelf(t, "/long", strings.Repeat("Green tea, and teas.\n", 5000))
	for typed, want := range map[string]int{"tea": 10_000, "green tea": 15_000, `"green tea"`: 5000} {
		assert.Items(t, []int{s.ask(typed).Hits[0].Matches}, want)
	}
}

func TestASearchKeepsToItsScope(t *testing.T) {
	s := newShelf(t, "/log", "tea 1", "/log/a", "tea 2", "/log/old/b", "tea 3", "/logs", "tea 4", "/c", "tea 5")
	log := s.save("/log/")
	within := func(scope library.Scope) []string {
		found := s.foundIn(scope, "tea")
		answer := s.askWith("tea", search.Request{Scope: scope})
		assert.Items(t, []int{answer.Total, answer.Searched}, len(found), len(found))
		return found
	}

	assert.Items(t, within(library.Scope{Site: &log}), "/log", "/log/a", "/log/old/b")
	s.commit(log, library.Batch{Settled: []library.Lead{{URL: server + "/c", Attached: true}}})
	assert.Items(t, within(library.Scope{Site: &log}), "/c", "/log", "/log/a", "/log/old/b")
	assert.Items(t, within(library.Scope{Site: &log, Exclude: []string{server + "/log/"}}), "/c", "/log")
	assert.Items(t, within(library.Scope{Site: &library.Site{Place: library.Place{Server: "nex://x", Directory: "/"}}}))
	assert.Items(t, within(library.Scope{}), "/c", "/log", "/log/a", "/log/old/b", "/logs")
	assert.Items(t, within(library.Scope{Exclude: []string{server + "/log"}}), "/c")
	assert.Items(t, within(library.Scope{Allows: func(_, media string) bool { return media != "text/gemini" }}))
}

func TestWhatASaveExcludesIsLeftOutUnlessAnotherSaveHasIt(t *testing.T) {
	s := newShelf(t, "/a", "tea 1", "/log/b", "tea 2", "/log/old/c", "tea 3")
	scope := library.Scope{ExcludedBy: map[int64][]string{s.root.ID: {server + "/log/"}}}
	assert.Items(t, s.foundIn(scope, "tea"), "/a")
	s.save("/log/old/")
	assert.Items(t, s.foundIn(scope, "tea"), "/a", "/log/old/c")
}

func TestTheSameTextIsOneHitUnderItsShortestURL(t *testing.T) {
	s := newShelf(t, "/deep/er", "tea", "/a", "tea", "/deep/est", "tea")
	assert.Items(t, s.found("tea"), "/a")
	deep := s.save("/deep/")
	assert.Items(t, s.foundIn(library.Scope{Site: &deep}, "tea"), "/deep/er")
	s.put("/a", "coffee")
	assert.Items(t, s.found("tea"), "/deep/er")
}

func TestAPageIsOneHitWhicheverVersionsMatch(t *testing.T) {
	s := newShelf(t, "/a", "Tea, tea, tea from a samovar")
	s.put("/a", "This domain is for sale, with tea")
	for typed, isEarlier := range map[string]bool{"tea": false, "sale": false, "samovar": true, "tea samovar cup pot": true} {
		answer := s.ask(typed)
		assert.Items(t, []int{len(answer.Hits), answer.More, answer.Searched}, 1, 0, 1)
		assert.Items(t, []bool{answer.Hits[0].Earlier, answer.Total > 1}, isEarlier, false)
	}
}

func TestDatesNarrowASearch(t *testing.T) {
	s := newShelf(t, "/2019-03-01-a", "tea 1", "/b", "# B\n2019-12-31\ntea", "/c", "tea 3", "/2020/01/01/d", "tea 4", "/e", "tea 5")
	s.commit(s.root, library.Batch{Settled: []library.Lead{{URL: server + "/c", Label: "2018-05-06 On tea"}}})
	for period, want := range map[[2]string]string{
		{"2019", "2019"}:             "2019-03-01 2019-12-31",
		{"2019-12-31T18:00:00Z", ""}: "2019-12-31 2020-01-01",
		{"", "2019-03-01"}:           "2018-05-06 2019-03-01",
	} {
		dates, err := date.ParseRange(period[0], period[1])
		assert.NoError(t, err)
		answer := s.askWith("tea", search.Request{Dates: dates})
		var days []string
		for _, hit := range answer.Hits {
			days = append(days, hit.Date.String())
		}
		assert.Items(t, slices.Sorted(slices.Values(days)), strings.Fields(want)...)
		assert.Items(t, []int{answer.Total, answer.Undated}, 2, 1)
	}
	assert.Items(t, []int{s.ask("tea").Undated}, 0)
}

func TestPagingReturnsEveryHitOnce(t *testing.T) {
	s := newShelf(t)
	for i := range 65 {
		s.put(fmt.Sprint("/", i), strings.Repeat("tea ", i+1))
	}
	for typed, hits := range map[string]int{"tea": 65, "tea samovar": 20} {
		var shown []string
		for more := hits; more > 0; {
			answer := s.askWith(typed, search.Request{Shown: shown})
			for _, hit := range answer.Hits {
				shown = append(shown, hit.URL)
			}
			more = answer.More
			assert.Items(t, []int{more}, hits-len(shown))
		}
		slices.Sort(shown)
		assert.Items(t, []int{len(slices.Compact(shown))}, hits)
	}
}

func TestACancelledSearchLeavesTheStoreUsable(t *testing.T) {
	s := newShelf(t, "/", "tea")
	ctx, cancel := context.WithCancel(t.Context())
	query, err := search.Parse("tea")
	assert.NoError(t, err)
	cancelHalfway := func(_, _ string) bool {
		cancel()
		return true
	}
	_, err = search.Ask(ctx, s.Store, search.Request{Query: query, Scope: library.Scope{Allows: cancelHalfway}})
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
	assert.Items(t, s.found("tea"), "/")
}

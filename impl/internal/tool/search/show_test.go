package search

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/impl/internal/assert"
	engine "github.com/gophermcp/gopher-mcp/impl/internal/search"
	"github.com/gophermcp/gopher-mcp/impl/internal/tool/budget"
)

// hitWith returns a hit whose passages are at the offsets 1, 2 and so on.
func hitWith(passages ...string) engine.Hit {
	hit := engine.Hit{Glimpse: engine.Passage{Text: "glimpse", Offset: 9}}
	for i, text := range passages {
		hit.Passages = append(hit.Passages, engine.Passage{Text: text, Offset: i + 1})
	}
	return hit
}

func TestTheFirstHitHasEveryPassageTheNextTwoOneAndTheOthersAGlimpse(t *testing.T) {
	hit := hitWith("one", "two", "three")
	assert.DeepEqual(t, showHits([]engine.Hit{hit, hit, hit, hit}, 0, 9000), []model.Hit{
		{Snippet: "one", Offset: 1, MorePassages: []model.Passage{{Offset: 2, Text: "two"}, {Offset: 3, Text: "three"}}},
		{Snippet: "one", Offset: 1},
		{Snippet: "one", Offset: 1},
		{Snippet: "glimpse", Offset: 9},
	})
}

func TestTheFirstHitIsCutToTheRoom(t *testing.T) {
	long := strings.Repeat("a", 700)
	shown := showHits([]engine.Hit{hitWith("one", long, "three")}, 1000, 400)
	assert.DeepEqual(t, shown[0].MorePassages, []model.Passage{{Offset: 3, Text: "three"}})

	hit := hitWith(long, "two")
	hit.URL = long
	shown = showHits([]engine.Hit{hit, hit}, 1000, 400)
	assert.DeepEqual(t, len(shown), 1)
	assert.DeepEqual(t, shown[0].URL, long[:250]+"…")
	assert.DeepEqual(t, budget.Size(&shown[0]), 400)
}

func TestAHitSaysWhenItsVersionWasReadAndWhenItsPageWent(t *testing.T) {
	read := time.Date(2021, 2, 3, 4, 5, 6, 0, time.UTC)
	hit := engine.Hit{Matches: 2, Missing: strings.Fields("a b c d e")}
	hit.Title = "Tea"
	hit.Read = read
	want := model.Hit{Title: "Tea", Matches: 2, Missing: strings.Fields("a b c d")}
	assert.DeepEqual(t, describe(hit), want)

	hit.Earlier = true
	hit.GoneSince = read.Add(time.Hour)
	want.SavedAt = model.InstantOf(read)
	want.GoneSince = model.InstantOf(read.Add(time.Hour))
	assert.DeepEqual(t, describe(hit), want)
}

func TestNumbersAreASetOfAsFewRunsAsCanBe(t *testing.T) {
	first := numbers{}.with([]int64{7, 3, 2, 4})
	second := first.with([]int64{3, 8, 10})
	assert.DeepEqual(t, first, numbers{{2, 4}, {7, 7}})
	assert.DeepEqual(t, second, numbers{{2, 4}, {7, 8}, {10, 10}})
	var members []int64
	for number := range int64(12) {
		if second.has(number) {
			members = append(members, number)
		}
	}
	assert.DeepEqual(t, fmt.Sprint(members), "[2 3 4 7 8 10]")
}

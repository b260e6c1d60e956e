package budget_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/impl/internal/assert"
	"github.com/gophermcp/gopher-mcp/impl/internal/tool/budget"
)

func TestTheFormsOfAResultShareWhatEveryHostShows(t *testing.T) {
	assert.Equal(t, budget.ForEveryHost(1), 18_600)
	assert.Equal(t, budget.ForEveryHost(2), 9300)
}

func TestAResultHasAtMost1900Lines(t *testing.T) {
	most := strings.Repeat("a\n", 1900)
	assert.Equal(t, budget.Budget(9000).FirstLines(most), most)
	assert.Equal(t, budget.Budget(9000).FirstLines(most+"b"), most)
	assert.Equal(t, budget.Budget(0).FirstLines(most+"b"), most+"b")
}

func TestABudgetThatIsUsedUpIsStillALimit(t *testing.T) {
	assert.Equal(t, budget.Budget(100).Less("tea"), 95)
	assert.Equal(t, budget.Budget(5).Less("tea"), 1)
	assert.Equal(t, budget.Budget(0).Less("tea"), 0)

	assert.Equal(t, budget.Budget(316).EqualPart(3), 100)
	assert.Equal(t, budget.Budget(315).EqualPart(3), 99)
	assert.Equal(t, budget.Budget(16).EqualPart(3), 1)
	assert.Equal(t, budget.Budget(0).EqualPart(3), 0)
}

func TestRoomIsLeftForWhatIsKnownOnlyAfterTheCut(t *testing.T) {
	assert.Equal(t, budget.Budget(100).RoomAfter("tea"), 100-5-64)
}

func TestAQuoteTakesAQuarterOfTheBudgetWithinBounds(t *testing.T) {
	for b, bytes := range map[budget.Budget]int{1: 160, 1000: 250, 100_000: 10_000, 0: 10_000} {
		longest := strings.Repeat("a", bytes)
		assert.Equal(t, b.Quote(longest), longest)
		assert.Equal(t, b.Quote(longest+"a"), longest+"…")
	}
}

func TestAQuoteIsSanitized(t *testing.T) {
	assert.Equal(t, budget.Budget(0).Quote("\x1b[31mred"), "red")
}

func TestTakeSetsAsideRoomForAllOrNone(t *testing.T) {
	room := budget.Room(len(`"a","b",`))
	assert.Equal(t, room.Take("a", "bb"), false)
	assert.Equal(t, room.Take("a", "b"), true)
	assert.Equal(t, room, 0)
}

func TestFitCountsBytesAsJSONHasThemAndCharactersAsAReaderDoes(t *testing.T) {
	for _, c := range []struct {
		room       budget.Room
		maxChars   int
		text, want string
	}{
		{3, 0, "a b", "a b"},
		{3, 0, "a bc", "a b"},
		{5, 0, "ééé", "éé"},
		{5, 0, `"""`, `""`},
		{5, 0, `\\\`, `\\`},
		{5, 0, "\n\t\n", "\n\t"},
		{100, 2, "abc", "ab"},
		{100, 2, "éé", "éé"},
		{100, 2, "ééé", "éé"},
		{-9, 0, "茶茶", "茶"},
	} {
		assert.Equal(t, c.room.Fit(c.text, c.maxChars), c.want)
	}
}

func TestFillTakesTheFirstItemsThatFitAndAtLeastOne(t *testing.T) {
	items := []string{"a", "long", "b"}
	for room, count := range map[budget.Room]int{0: 1, 10: 1, 11: 2, 14: 2, 15: 3} {
		if got := budget.Fill(room, items); !slices.Equal(got, items[:count]) {
			t.Errorf("%d bytes hold %q", room, got)
		}
	}
	assert.Equal(t, budget.Size(budget.Fill[string](0, nil)), len("[]"))
}

func TestSizeIsThatOfTheEncoding(t *testing.T) {
	for want, value := range map[string]any{
		`"=> a&b"`:                     "=> a&b",
		`{"offset":1,"text":"=> a&b"}`: &model.Passage{Offset: 1, Text: "=> a&b"},
	} {
		var encoded strings.Builder
		assert.Equal(t, budget.Encode(&encoded, value), nil)
		assert.Equal(t, encoded.String(), want+"\n")
		assert.Equal(t, budget.Size(value), len(want))
	}
}

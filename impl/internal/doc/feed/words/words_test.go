package words_test

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/gophermcp/gopher-mcp/impl/internal/doc/feed/words"
)

func TestTheWordsOfALabelAreThoseOfItsFirst120Bytes(t *testing.T) {
	for label, want := range map[string][]string{
		"📝 Ann’s БЛОГ, 2019-03":              {"ann", "s", "блог", "2019", "03"},
		strings.Repeat("-", 117) + "teapots": {"tea"},
	} {
		if got := words.Of(label); !slices.Equal(got, want) {
			t.Errorf("%q has the words %q, want %q", label, got, want)
		}
	}
}

func TestASetKnowsAWordInThreeCases(t *testing.T) {
	got := slices.Sorted(maps.Keys(words.NewSet("tea\n\tчай")))
	if want := []string{"TEA", "Tea", "tea", "ЧАЙ", "Чай", "чай"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

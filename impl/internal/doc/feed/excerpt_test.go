package feed_test

import (
	"strings"
	"testing"

	"github.com/gophermcp/gopher-mcp/impl/internal/doc/feed"
)

func TestAnEntryOfAJournalEndsWhereTheNextBegins(t *testing.T) {
	for page, want := range map[string]feed.Excerpt{
		"# Log\n## 2024-03-14\nThé\n\nand cake\n## 2024-03-13\nJam\n":                  {Text: "Thé and cake", TotalChars: 28},
		"## 2024-03-14\nTea\n### Later\nCake\n## Links\nNot this\n":                    {Text: "Tea ### Later Cake", TotalChars: 33},
		"2024-03-14T10:00:00Z\tTea\n2024-03-13T10:00:00Z\tJam\n":                       {Text: "Tea", TotalChars: 25},
		"## Tea\n2024-03-14\nHot.\n## Cake\n2024-03-13\nCold.\n":                       {Text: "Hot.", TotalChars: 23},
		"## 2024-03-14 Tea\nHot.\n## Mar 13\nNot this\n":                               {Text: "Hot.", TotalChars: 23},
		"## 2024-03-14\nTea\n### Mar 13\nNot this\n":                                   {Text: "Tea", TotalChars: 18},
		"2024-03-14 Tea\n### Links\nNot this\n2024-03-13 Jam\n":                        {Text: "Tea", TotalChars: 15},
		"2024-03-14T10:00:00Z\tTea\n# A comment\n":                                     {Text: "Tea", TotalChars: 25},
		"2024-03-14T10:00:00Z\tTea  \n":                                                {Text: "Tea", TotalChars: 27},
		"2024-03-14 Thursday\nTea\n2024-03-13 Jam\n":                                   {Text: "Tea", TotalChars: 24},
		"## 2024-03-14\n```recipe\nTea\n```\n":                                         {Text: "Tea", TotalChars: 32},
		atom(updated + "<title>A</title><summary>On tea</summary>"):                    {Text: "On tea"},
		rss(updated + "<link>https://web/</link><description>&lt;p>Tea</description>"): {Text: "Tea"},
	} {
		if got := parse(page).Entries[0].Excerpt; got != want {
			t.Errorf("%s\ngives %+v, want %+v", page, got, want)
		}
	}
}

func TestAPostOpensAfterItsTitleAndArt(t *testing.T) {
	const post = "```\n /\\_/\\\n( o.o )\n```\n=> / Home\n# On tea\nPosted on 2024-03-14\nAuthor: Ann\n\nWater at a\nrolling boil.\n" +
		"=> a A\n-----\nOn tea\n"
	want := feed.Excerpt{Text: "Water at a rolling boil. On tea", TotalChars: len(post) + len(site+here)}
	if got := feed.ExcerptOf(documentOf(post), "Tea"); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestAPostOpensAfterItsEntrysTitleInAnyCase(t *testing.T) {
	const post = "# Ann's log\nGREEN TEA\nSteep it briefly.\n"
	if got := feed.ExcerptOf(documentOf(post), "Green tea").Text; got != "Steep it briefly." {
		t.Errorf("got %q", got)
	}
}

func TestAPostOfOneLineIsItsOwnExcerpt(t *testing.T) {
	if got := feed.ExcerptOf(documentOf("Update: the kettle works.\n"), "Kettle").Text; got != "Update: the kettle works." {
		t.Errorf("got %q", got)
	}
}

func TestExcerptsAreCutByCharacters(t *testing.T) {
	for text, want := range map[string]string{
		"чай с мёдом":       "чай с мёдом",
		"чай с сахаром":     "чай с сахаром",
		"a tablespoonful":   "a tablespoon…",
		"чай с мёдом и ещё": "чай с мёдом…",
		"お茶とお菓子をいただきましたとさ。": "お茶とお菓子をいただきま…",
	} {
		if got := (feed.Excerpt{Text: text}).Cut(13); got != want {
			t.Errorf("%q is cut to %q, want %q", text, got, want)
		}
	}
}

func TestAFeedHasNoExcerpt(t *testing.T) {
	if got := feed.ExcerptOf(documentOf(atom("<title>Tea with a slice of cake</title>")), "Tea"); got != (feed.Excerpt{}) {
		t.Errorf("got %+v", got)
	}
}

func TestAPostOpensAfterItsFields(t *testing.T) {
	short := "Note: " + strings.Repeat("x", 80)
	for top, want := range map[string]string{
		"draft = false":       "Text",
		"Größe: klein":        "Text",
		"## 2024-03-14 Tea":   "Text",
		short:                 "Text",
		short + "x":           short + "x Text",
		"Two words: a remark": "Two words: a remark Text",
	} {
		if got := feed.ExcerptOf(documentOf("# Log\n"+top+"\nText"), "Tea").Text; got != want {
			t.Errorf("after %q, the excerpt is %q", top, got)
		}
	}
}

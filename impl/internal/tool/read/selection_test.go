package read

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/impl/internal/assert"
	"github.com/gophermcp/gopher-mcp/impl/internal/doc"
	"github.com/gophermcp/gopher-mcp/impl/internal/doc/gemtext"
	"github.com/gophermcp/gopher-mcp/impl/internal/text"
	"github.com/gophermcp/gopher-mcp/impl/internal/tool/budget"
)

type arguments = model.ReadArguments

func documentOf(t *testing.T, body string) *doc.Document {
	source := doc.Source{URL: "gemini://h/", Media: text.Media{Type: text.Gemtext}, Body: body}
	document, err := gemtext.Decode(t.Context(), source)
	assert.NoError(t, err)
	return document
}

func partWithin(t *testing.T, limit budget.Budget, document *doc.Document, args arguments) *model.Page {
	t.Helper()
	args.Format = cmp.Or(args.Format, model.FormatText)
	args.MaxChars = cmp.Or(args.MaxChars, 12_000)
	wanted, err := parseSelection(args)
	assert.NoError(t, err)
	result := &model.Page{}
	wanted.fill(t.Context(), result, document, limit)
	return result
}

func partOf(t *testing.T, body string, args arguments) *model.Page {
	t.Helper()
	return partWithin(t, 0, documentOf(t, body), args)
}

// shown returns the text, the headings or the passages of a result, with a bar between them.
func shown(result *model.Page) string {
	var parts []string
	if result.Text != nil {
		parts = append(parts, *result.Text)
	}
	for _, heading := range result.Headings {
		parts = append(parts, heading.Text)
	}
	for _, passage := range slices.Concat(result.Matches, result.Near) {
		parts = append(parts, passage.Text)
	}
	return strings.Join(parts, "|")
}

func numbered(format string, count int) string {
	var lines strings.Builder
	for n := range count {
		fmt.Fprintf(&lines, format, n)
	}
	return lines.String()
}

func TestTheArgumentsNarrowEachOther(t *testing.T) {
	const (
		leaves = "=> nex://h/1 Tea leaves\n"
		beans  = "=> nex://h/2 Beans\n"
		pots   = "=> nex://h/3 Tea pots\n"
		green  = "## Green téa\n" + leaves
		black  = "## Black tea\n" + beans
		drinks = "# Drinks\n" + green + black
		body   = drinks + "# Wares\n" + pots
	)
	outline, links := model.FormatOutline, model.FormatLinks
	atBlack := utf8.RuneCountInString("# Drinks\n" + green)
	for _, c := range []struct {
		args arguments
		want string
	}{
		{arguments{Format: links, Find: "tea"}, leaves + pots},
		{arguments{Format: links, Find: "nex://h/2"}, beans},
		{arguments{Format: links, Section: "drinks"}, leaves + beans},
		{arguments{Format: links, Offset: atBlack}, beans + pots},
		{arguments{Format: links, MaxChars: len(leaves + beans)}, leaves + beans},
		{arguments{Format: links, MaxChars: len(leaves+beans) - 1}, leaves},
		{arguments{Format: links, MaxChars: 1}, leaves},
		{arguments{Format: outline, Find: "tea"}, "Green téa|Black tea"},
		{arguments{Format: outline, Section: "drinks"}, "Drinks|Green téa|Black tea"},
		{arguments{Format: outline, Offset: atBlack}, "Black tea|Wares"},
		{arguments{Format: outline, MaxChars: 15}, "Drinks|Green téa"},
		{arguments{Section: "tea"}, green},
		{arguments{Section: "black"}, black},
		{arguments{Section: "wares"}, "# Wares\n" + pots},
		{arguments{Section: "drinks", Offset: atBlack}, black},
		{arguments{Section: "green", Offset: 1000}, ""},
	} {
		if got := shown(partOf(t, body, c.args)); got != c.want {
			t.Errorf("%+v shows %q, want %q", c.args, got, c.want)
		}
	}
}

func TestAnOutlineHasEachHeadingsLevelAndOffsetAndALabelsLength(t *testing.T) {
	long := strings.Repeat("word ", 100)
	got := partOf(t, "# Thé\n### "+long+"\n", arguments{Format: model.FormatOutline}).Headings
	want := []model.Heading{{Offset: 0, Level: 1, Text: "Thé"}, {Offset: 6, Level: 3, Text: doc.Label(long)}}
	if !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestAMissedSectionGivesUpTo40HeadingsAndSaysIfThereAreMoreOrNone(t *testing.T) {
	for headings, ending := range map[int]string{
		0:  "read it from the start.",
		40: "or find a phrase.",
		41: "The outline format lists the rest.",
	} {
		result := partOf(t, "Text\n"+numbered("# H%d\n", headings), arguments{Section: "tea"})
		if len(result.Headings) != min(headings, 40) || !strings.HasSuffix(result.Note, ending) {
			t.Errorf("%d of %d headings come with the note %q", len(result.Headings), headings, result.Note)
		}
	}
}

func TestAMissedSectionKeepsTheNoteAboutThePage(t *testing.T) {
	wanted, err := parseSelection(arguments{Section: "tea", MaxChars: 100})
	assert.NoError(t, err)
	result := &model.Page{Note: "It has changed."}
	wanted.fill(t.Context(), result, documentOf(t, "# Coffee\n"), 0)
	if !strings.HasPrefix(result.Note, "No heading") || !strings.HasSuffix(result.Note, "phrase. It has changed.") {
		t.Errorf("the note is %q", result.Note)
	}
}

func TestWhereAWindowOfTextEnds(t *testing.T) {
	const link = "=> nex://h/far Far"
	for name, c := range map[string]struct{ want, rest string }{
		"at a line in its second half": {"abcde\n", "ghijklmn"},
		"not at one in its first half": {"abcd\nfghij", "klmn"},
		"before a link":                {"a\n", link + "\n"},
		"after a link that it starts":  {link + "\n", "abc"},
		"after a last link":            {link, ""},
		"with the page":                {"abcdef\nhij", ""},
	} {
		result := partOf(t, c.want+c.rest, arguments{MaxChars: 10})
		next := 0
		if c.rest != "" {
			next = len(c.want)
		}
		if strings.TrimSuffix(*result.Text, "\n") != strings.TrimSuffix(c.want, "\n") || result.NextOffset != next {
			t.Errorf("%s: got %q, to go on at %d", name, *result.Text, result.NextOffset)
		}
	}
}

func TestAnEarlierLinkDoesNotShortenAWindow(t *testing.T) {
	result := partOf(t, "=> nex://h/\n"+strings.Repeat("a", 100), arguments{MaxChars: 50})
	assert.Equal(t, result.NextOffset, 50)
}

func TestAPageWithoutHeadingsHasAnEmptyOutline(t *testing.T) {
	encoded := partOf(t, "Tea", arguments{Format: model.FormatOutline}).AppendJSON(nil)
	assert.Equal(t, strings.Contains(string(encoded), `"headings":[]`), true)
}

func TestAWindowOfShortLinesEndsAfter1900(t *testing.T) {
	result := partWithin(t, 9000, documentOf(t, strings.Repeat("a\n", 2000)), arguments{})
	assert.Equal(t, result.NextOffset, 2*1900)
}

func TestAPassageTakes240CharactersOnEachSideOrAThirdOfMaxChars(t *testing.T) {
	side := strings.Repeat("茶", 300)
	for maxChars, margin := range map[int]int{12_000: 240, 90: 30} {
		kept := strings.Repeat("茶", margin)
		result := partOf(t, side+"tea"+side, arguments{Find: "tea", MaxChars: maxChars})
		assert.Equal(t, result.Matches[0], model.Passage{Offset: 300 - margin, Text: kept + "tea" + kept})

		result = partOf(t, side+"tea"+side+side, arguments{Find: "teas", MaxChars: maxChars})
		assert.Equal(t, utf8.RuneCountInString(result.Near[0].Text), 2*margin)
	}
}

func TestAPassageIsBoundedWhateverLiesBetweenItsWords(t *testing.T) {
	result := partOf(t, "green"+strings.Repeat(" ", 5000)+"tea", arguments{Find: "green tea"})
	assert.Equal(t, len(result.Matches[0].Text), 1920)
}

func TestAMatchThatAPassageCutsInTwoIsShownWholeInTheNext(t *testing.T) {
	result := partOf(t, "Tea. Pot and tea. Pot"+strings.Repeat("s", 300), arguments{Find: "tea. pot"})
	assert.Equal(t, len(result.Matches), 2)
	assert.Equal(t, result.Matches[0].Text, "Tea. Pot and tea.")
	assert.Equal(t, result.Matches[1].Offset, len("Tea. Pot and "))
}

func TestAMatchThatEndsAPassageGetsNoneOfItsOwn(t *testing.T) {
	assert.Equal(t, shown(partOf(t, "Tea and tea", arguments{Find: "tea"})), "Tea and tea")
}

func TestOnlyAFirstPassageIsShortenedToFit(t *testing.T) {
	body := "Tea.\n\n" + strings.Repeat("x", 600) + "\n\nTea" + strings.Repeat(" etc", 55) + "."
	result := partWithin(t, 300, documentOf(t, body), arguments{Find: "tea"})
	assert.Equal(t, shown(result), "Tea.")
	assert.Equal(t, result.NextOffset, strings.LastIndex(body, "Tea"))
}

func TestNearHasUpToThreePassagesAndOnlyWithoutAMatch(t *testing.T) {
	body := numbered("Tea %d.\n\n"+strings.Repeat("x", 600)+"\n\n", 4)
	assert.Equal(t, shown(partOf(t, body, arguments{Find: "teas"})), "Tea 0.|Tea 1.|Tea 2.")
	assert.Equal(t, shown(partOf(t, body, arguments{Find: "tea 1"})), "Tea 1.")
}

func TestNearEndsAtTheFirstPassageThatDoesNotFit(t *testing.T) {
	long := "Green teas" + strings.Repeat(" etc", 60) + "."
	gap := "\n\n" + strings.Repeat("x", 600) + "\n\n"
	document := documentOf(t, long+gap+long+gap+"Teas, green.")
	assert.Equal(t, shown(partWithin(t, 550, document, arguments{Find: "tea greens"})), long)
}

func TestEveryPartFitsItsBudget(t *testing.T) {
	const quotes = `"a" "b" "c" `
	short := documentOf(t, numbered("# Tea %d\n=> nex://h/ Tea\n"+strings.Repeat(quotes, 8)+"\n", 50))
	long := documentOf(t, "=> nex://h/ "+strings.Repeat(quotes, 40)+"tea "+strings.Repeat(quotes, 40)+"\n=> nex://h/\n")
	for _, args := range []arguments{
		{}, {MaxChars: 20}, {Format: model.FormatLinks}, {Format: model.FormatOutline},
		{Find: "tea"}, {Find: "teas"}, {Section: "coffee"},
	} {
		for limit := 400; limit < 440; limit += 3 {
			for _, document := range []*doc.Document{short, long} {
				if result := partWithin(t, budget.Budget(limit), document, args); budget.Size(result) > limit {
					t.Fatalf("%+v takes %d of %d bytes: %s", args, budget.Size(result), limit, result.AppendJSON(nil))
				}
			}
		}
	}
}

func TestALinkThatFitsInNoResultIsShortenedWithAWarning(t *testing.T) {
	long := "=> nex://h/ " + strings.Repeat("a", 500) + "\n"
	document := documentOf(t, "=> nex://h/\n"+long+long)
	first := partWithin(t, 400, document, arguments{Format: model.FormatLinks})
	assert.Equal(t, *first.Text, "=> nex://h/\n")
	assert.Equal(t, len(first.Warnings), 0)

	second := partWithin(t, 400, document, arguments{Format: model.FormatLinks, Offset: first.NextOffset})
	if !strings.HasSuffix(*second.Text, "a…") || !slices.Equal(second.Warnings, []model.Warning{model.WarningItemShortened}) {
		t.Errorf("got %s", second.AppendJSON(nil))
	}
	assert.Equal(t, second.NextOffset, first.NextOffset+len(long))
}

package fetch_test

import (
	"slices"
	"strings"
	"testing"

	. "github.com/onsi/gomega"

	"github.com/gophermcp/gopher-mcp/conformance/fake"
	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/generated/settings"
	"github.com/gophermcp/gopher-mcp/impl/internal/app/apptest"
	"github.com/gophermcp/gopher-mcp/impl/internal/assert"
	"github.com/gophermcp/gopher-mcp/impl/internal/doc/gophermap"
	"github.com/gophermcp/gopher-mcp/impl/internal/fault"
	"github.com/gophermcp/gopher-mcp/impl/internal/tool"
	"github.com/gophermcp/gopher-mcp/impl/internal/tool/budget"
)

func callWithin(bytes budget.Budget) tool.Call {
	return tool.Call{Budget: bytes, Word: func(fault.Hint) string { return "" }, Progress: func(int, int) {}}
}

func TestAMenuGivesLinksThatCanBeOpenedAndEndsInAnEmptyWindow(t *testing.T) {
	g := NewWithT(t)
	hole := apptest.Site(t, fake.Gopher)
	hole.Serve("/", "0Spaced\t/a\t Example.org \t70\r\n0Bare\t/b\t2001:db8::1\t71\r\n0Bracketed\t/c\t[2001:db8::1]\t72\r\n.\r\n")
	gopher := apptest.New(t).Gopher
	from := func(offset int) (model.GopherResult, error) {
		return gopher.Fetch(t.Context(), callWithin(0), model.GopherFetchArguments{URL: hole.URL("/1/"), Offset: offset})
	}
	g.Expect(from(0)).To(HaveField("Items", HaveExactElements(
		HaveField("NextURL", "gopher://Example.org:70/0/a"),
		HaveField("NextURL", "gopher://[2001:db8::1]:71/0/b"),
		HaveField("NextURL", "gopher://[2001:db8::1]:72/0/c"),
	)))
	g.Expect(from(9)).To(And(
		HaveField("Items", []model.GopherMenuItem{}), HaveField("TotalItems", new(3)), HaveField("NextOffset", BeNil())))
}

func TestTheSmallestBudgetStillMakesProgress(t *testing.T) {
	g := NewWithT(t)
	a := apptest.New(t)
	hole := apptest.Site(t, fake.Gopher)
	hole.Serve("/", "i\t\t\t0\r\ni\t\t\t0\r\n.\r\n")
	g.Expect(a.Gopher.Fetch(t.Context(), callWithin(1), model.GopherFetchArguments{URL: hole.URL("/1/")})).
		To(And(HaveField("NextOffset", new(1)), HaveField("Warnings", BeEmpty())), "nothing of the item was cut")

	capsule := apptest.Site(t, fake.Gemini)
	capsule.Serve("/", "20 text/gemini\r\n\né\nab\n")
	var lines []string
	for next := new(0); next != nil && len(lines) < 9; {
		result, err := a.Gemini.Fetch(t.Context(), callWithin(1), model.GeminiFetchArguments{URL: capsule.URL("/"), Offset: *next})
		g.Expect(err).NotTo(HaveOccurred())
		window := result.(*model.GeminiGemtext)
		g.Expect(window.Document.Lines).To(HaveLen(1))
		lines = append(lines, window.Document.Lines[0].Content+map[bool]string{true: "…"}[window.PartialLine])
		next = window.NextOffset
	}
	g.Expect(lines).To(Equal([]string{"", "é", "a…", "b"}))
}

func TestWhatAResultRepeatsIsCleanAndShort(t *testing.T) {
	g := NewWithT(t)
	long := strings.Repeat("a", 900)
	capsule := apptest.Site(t, fake.Gemini)
	capsule.Serve("/"+long, "10 "+long+"\r\n")
	capsule.Serve("/club", "60 "+long+"\r\n")
	capsule.Serve("/links", "20 text/gemini\r\n=> /a Green\ttea\n")
	gemini := apptest.New(t).Gemini
	fetch := func(path string) (model.GeminiResult, error) {
		return gemini.Fetch(t.Context(), callWithin(1500), model.GeminiFetchArguments{URL: capsule.URL(path)})
	}
	g.Expect(fetch("/" + long)).To(And(HaveField("Prompt", HaveSuffix("a…")), HaveField("RequestInfo.Path", HaveSuffix("a…"))))
	g.Expect(fetch("/club")).To(HaveField("Message", HaveSuffix("a…")))
	g.Expect(fetch("/links")).To(HaveField("Document.Links", ConsistOf(HaveField("Text", new("Greentea")))))
}

func TestAMenuThatACapsuleSendsIsText(t *testing.T) {
	const menu = "1Tea\t/tea\texample.org\t70\n"
	capsule := apptest.Site(t, fake.Gemini)
	capsule.Serve("/", "20 "+gophermap.MediaType+"\r\n"+menu)
	NewWithT(t).Expect(apptest.New(t).Gemini.Fetch(t.Context(), callWithin(0), model.GeminiFetchArguments{URL: capsule.URL("/")})).
		To(HaveField("Content", menu))
}

func TestABatchThatIsTooLongGivesAtLeastOneErrorAndNoSecret(t *testing.T) {
	capsule := apptest.Site(t, fake.Gemini)
	args := model.BatchArguments{URLs: slices.Repeat([]string{capsule.URL("/login?secret")}, 51)}
	NewWithT(t).Expect(apptest.New(t).Gemini.Batch(t.Context(), callWithin(1), args)).
		To(HaveField("Result", ConsistOf(HaveField("RequestInfo.URL", new(capsule.URL("/login"))))))
}

func TestTheSameOffsetInAnotherPageIsNoChange(t *testing.T) {
	g := NewWithT(t)
	hole := apptest.Site(t, fake.Gopher)
	hole.Serve("/a", "green tea")
	hole.Serve("/b", "black tea")
	a := apptest.New(t, func(s *settings.Settings) { s.Gopher.MaxRenderedChars = 6 })
	call := callWithin(0)
	call.Offsets = tool.NewOffsets(a.Loader.Memory.Notes)
	for window, texts := range [][2]string{{"green ", "black "}, {"tea", "tea"}} {
		for i, path := range []string{"/0/a", "/0/b"} {
			g.Expect(a.Gopher.Fetch(t.Context(), call, model.GopherFetchArguments{URL: hole.URL(path), Offset: 6 * window})).
				To(And(HaveField("Text", texts[i]), HaveField("Warnings", BeEmpty())))
		}
	}
}

func TestALaterWindowOfAChangedMenuOrGemtextSaysSo(t *testing.T) {
	g := NewWithT(t)
	hole, capsule := apptest.Site(t, fake.Gopher), apptest.Site(t, fake.Gemini)
	a := apptest.New(t, func(s *settings.Settings) {
		s.Gopher.MaxMenuItems = 1
		s.Gemini.MaxRenderedChars = 6
	})
	call := callWithin(0)
	call.Offsets = tool.NewOffsets(a.Loader.Memory.Notes)
	menu := model.GopherFetchArguments{URL: hole.URL("/1/"), Refresh: true}
	page := model.GeminiFetchArguments{URL: capsule.URL("/"), Refresh: true}
	publish := func(word string) {
		hole.Serve("/", strings.Repeat("i"+word+"\t\t\t0\r\n", 2)+".\r\n")
		capsule.Serve("/", "20 text/gemini\r\n"+word+"\ntea\n")
	}
	publish("green")
	nextItem := assert.Must(a.Gopher.Fetch(t.Context(), call, menu)).(*model.GopherMenu).NextOffset
	nextLine := assert.Must(a.Gemini.Fetch(t.Context(), call, page)).(*model.GeminiGemtext).NextOffset

	publish("black")
	assert.Must(a.Gopher.Fetch(t.Context(), callWithin(0), menu))
	assert.Must(a.Gemini.Fetch(t.Context(), callWithin(0), page))
	hasChanged := HaveField("Warnings", ConsistOf(model.WarningPageChanged))
	g.Expect(a.Gopher.Fetch(t.Context(), call, model.GopherFetchArguments{URL: menu.URL, Offset: *nextItem})).To(hasChanged)
	g.Expect(a.Gemini.Fetch(t.Context(), call, model.GeminiFetchArguments{URL: page.URL, Offset: *nextLine})).To(hasChanged)
}

func TestAMenuInAnUnnamedCharsetSaysThatItWasAssumed(t *testing.T) {
	hole := apptest.Site(t, fake.Gopher)
	hole.Serve("/", "icaf\xe9\t\t\t0\r\n.\r\n")
	NewWithT(t).Expect(apptest.New(t).Gopher.Fetch(t.Context(), callWithin(0), model.GopherFetchArguments{URL: hole.URL("/1/")})).
		To(HaveField("Warnings", ConsistOf(model.WarningCharsetAssumed)))
}

func TestAQuotationLosesItsLastBlanksAndAWindowAlwaysHasItsLists(t *testing.T) {
	g := NewWithT(t)
	capsule := apptest.Site(t, fake.Gemini)
	capsule.Serve("/", "20 text/gemini\r\n>  Tea \t\n")
	gemini := apptest.New(t).Gemini
	args := model.GeminiFetchArguments{URL: capsule.URL("/")}
	g.Expect(gemini.Fetch(t.Context(), callWithin(0), args)).To(HaveField("Document.Lines", ConsistOf(HaveField("Text", new(" Tea")))))
	args.Offset = 99
	g.Expect(gemini.Fetch(t.Context(), callWithin(0), args)).
		To(HaveField("Document", model.GemtextDocument{Lines: []model.GemtextLine{}, Links: []model.GemtextLink{}}))
}

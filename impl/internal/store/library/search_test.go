package library_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/gophermcp/gopher-mcp/impl/internal/doc/match"
	"github.com/gophermcp/gopher-mcp/impl/internal/store/library"
)

func TestQueriesMeanWhatPeopleType(t *testing.T) {
	s := inMemory(t)
	s.put(s.site("/"),
		"/1", "A mechanical\nkeyboard, for the most part.",
		"/2", "Modern art is running late. He took tea with milk.",
		"/3", "Art that is modern. Black coffee. An e-mail to John's children.",
		"/4", "CP/M, C++ and RISC-V. To be or not to be. foo\"bar",
		"/5", "我喜欢绿\n茶，也喜欢咖啡。Łódź, Straße. ذَهَبَ",
		"/6", "Plain C on 2020-12-29, with green tea. An exam-\nple by email. IT",
	)
	for typed, want := range map[string]string{
		"mechanical keyboards":         "/1",
		"keyboard AND mechanic":        "/1",
		"art":                          "/2 /3",
		`"modern art"`:                 "/2",
		"“modern art”":                 "/2",
		`"modern art`:                  "/2 /3",
		`art -"modern art"`:            "/3",
		"key*":                         "/1",
		"runni*":                       "/2",
		`"green te*"`:                  "/6",
		"tea OR coffee":                "/2 /3 /6",
		"(milk OR coffee) art":         "/2 /3",
		"tea -milk":                    "/6",
		"tea NOT milk":                 "/6",
		"-tea -art -keyboard -c++":     "/5",
		"what does he take?":           "/2",
		"john child":                   "/3",
		"email":                        "/3 /6",
		"e-mail":                       "/3 /6",
		"example":                      "/6",
		"CP/M":                         "/4",
		"cpm":                          "/4",
		"C++":                          "/4",
		"C":                            "/6",
		"RISC-V":                       "/4",
		`foo"bar`:                      "/4",
		`"to be or not to be"`:         "/4",
		"or not":                       "/4",
		"绿茶 咖啡":                        "/5",
		"茶":                            "/5",
		"茶绿":                           "",
		"我喜欢绿茶吗":                       "/5",
		"lodz strasse":                 "/5",
		"ذهب":                          "/5",
		"2020-12-29":                   "/6",
		"2012":                         "",
		"???":                          "",
		`NEAR(a b) words: ^x {y} "" *`: "",
	} {
		if got := strings.Join(s.found(typed), " "); got != want {
			t.Errorf("%s finds %q, want %q", typed, got, want)
		}
	}
}

func FuzzNoQueryIsASyntaxError(f *testing.F) {
	for _, seed := range []string{`OR a OR`, `-"a" OR b*`, `a OR -b OR c`, `"" OR x`, `? OR x`, "a\x00\"*", `c++* ⑴ ﷺ`} {
		f.Add(seed)
	}
	s := inMemory(f)
	s.put(s.site("/"), "/", "# A\na b c++ x")
	f.Fuzz(func(t *testing.T, typed string) {
		query, err := match.ParseQuery(typed)
		if err != nil && len(typed) <= 512 {
			t.Fatal(err)
		}
		_, err = s.Search(t.Context(), library.Search{Query: query, Limit: 1})
		check(t, err)
	})
}

func TestPartialHitsNameWhatTheyLack(t *testing.T) {
	s := inMemory(t)
	s.put(s.site("/"), "/both", "Green tea in a clay pot.", "/one", "Green tea in a glass.", "/none", "Coffee.")

	equal(t, s.ranked("clay tea"), "/both")
	question := s.ask("which teas suit clay pots?", library.Search{})
	equal(t, pathsOf(question), "/both", "/one")
	equal(t, question.Hits[0].Missing, "suit")
	equal(t, question.Hits[1].Missing, "suit", "clay", "pots")
	short := s.ask("glass samovar", library.Search{})
	equal(t, pathsOf(short), "/one")
	equal(t, []int{question.Total, short.Total, short.Searched}, 0, 0, 3)
}

func TestTheSnippetIsTheBestPassageAtItsOffset(t *testing.T) {
	const best = "Oolong likes a clay pot."
	body := "# Łódź\nSome oolong.\n" + filler(30_000) + "A clay floor.\n\n" + filler(30_000) + best + "\n" + filler(900)
	s := inMemory(t)
	s.put(s.site("/"), "/long", body)
	hit := s.ask("clay oolong", library.Search{}).Hits[0]
	onward := strings.Join(strings.Fields(string([]rune(body)[hit.Offset:])), " ")
	if !strings.Contains(hit.Snippet, best) || !strings.HasPrefix(onward, hit.Snippet) || hit.Matches != 4 {
		t.Errorf("got %+v", hit)
	}
}

func TestMatchesCountsAllOfALongPage(t *testing.T) {
	s := inMemory(t)
	s.put(s.site("/"), "/long", strings.Repeat("Green tea, and teas.\n", 5000))
	for typed, want := range map[string]int{"tea": 10_000, "green tea": 15_000, `"green tea"`: 5000} {
		equal(t, []int{s.ask(typed, library.Search{}).Hits[0].Matches}, want)
	}
}

func TestAPhraseIsFoundWhereverAPageIsCut(t *testing.T) {
	s := inMemory(t)
	site := s.site("/")
	const pages = 60
	for i := range pages {
		s.put(site, fmt.Sprint("/", i), strings.Repeat("a ", 4064+i)+"green tea leaves"+strings.Repeat(" a", 2000))
	}
	answer := s.ask(`"green tea leaves"`, library.Search{Limit: pages})
	isWrong := func(hit library.Hit) bool {
		return hit.Matches != 1 || !strings.Contains(hit.Snippet, "green tea leaves")
	}
	if answer.Total != pages || slices.ContainsFunc(answer.Hits, isWrong) {
		t.Errorf("got %+v", answer)
	}
}

func TestASearchKeepsToItsScope(t *testing.T) {
	s := inMemory(t)
	log := s.site("/log/")
	s.put(s.site("/"), "/log", "tea 1", "/log/a", "tea 2", "/log/old/b", "tea 3", "/logs", "tea 4", "/c", "tea 5")
	within := func(search library.Search) []string {
		return slices.Sorted(slices.Values(pathsOf(s.ask("tea", search))))
	}

	equal(t, within(library.Search{Site: &log}), "/log", "/log/a", "/log/old/b")
	s.commit(log, library.Batch{Found: []library.Lead{{URL: server + "/c", Attached: true}}})
	equal(t, within(library.Search{Site: &log}), "/c", "/log", "/log/a", "/log/old/b")
	equal(t, within(library.Search{Site: &log, Exclude: []string{server + "/log/"}}), "/c", "/log")
	equal(t, within(library.Search{Site: &library.Site{Place: library.Place{Server: "nex://x", Directory: "/"}}}))
	equal(t, within(library.Search{}), "/c", "/log", "/log/a", "/log/old/b", "/logs")
	equal(t, within(library.Search{Allows: func(_, media string) bool { return media != "text/gemini" }}))
}

func TestTheSameTextIsOneHitUnderItsShortestURL(t *testing.T) {
	s := inMemory(t)
	root := s.site("/")
	s.put(root, "/deep/er", "tea", "/a", "tea", "/deep/est", "tea")
	equal(t, s.found("tea"), "/a")
	deep := s.site("/deep/")
	equal(t, pathsOf(s.ask("tea", library.Search{Site: &deep})), "/deep/er")
	twin, err := s.Twin(t.Context(), root, server+"/a", library.HashOf("tea"))
	check(t, err)
	equal(t, []string{twin}, server+"/deep/er")

	s.put(root, "/a", "coffee")
	equal(t, s.found("tea"), "/deep/er")
}

func TestPagingReturnsEveryHitOnce(t *testing.T) {
	s := inMemory(t)
	site := s.site("/")
	const pages = 65
	for i := range pages {
		s.put(site, fmt.Sprint("/", i), strings.Repeat("tea ", i+1))
	}
	var shown []string
	for more := pages; more > 0; {
		answer := s.ask("tea", library.Search{Shown: shown})
		for _, hit := range answer.Hits {
			shown = append(shown, hit.URL)
		}
		more = answer.More
		equal(t, []int{answer.Total, more}, pages, pages-len(shown))
	}
	slices.Sort(shown)
	equal(t, []int{len(slices.Compact(shown))}, pages)
}

func TestACancelledSearchLeavesTheStoreUsable(t *testing.T) {
	for _, s := range []shelf{inMemory(t), open(t, newPath(t), gigabyte)} {
		s.put(s.site("/"), "/", "tea")
		ctx, cancel := context.WithCancel(t.Context())
		query, err := match.ParseQuery("tea")
		check(t, err)
		cancelHalfway := func(_, _ string) bool {
			cancel()
			return true
		}
		_, err = s.Search(ctx, library.Search{Query: query, Allows: cancelHalfway})
		if !errors.Is(err, context.Canceled) {
			t.Errorf("got %v", err)
		}
		equal(t, s.found("tea"), "/")
	}
}

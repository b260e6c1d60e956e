package search_test

import (
	"strings"
	"testing"

	"github.com/gophermcp/gopher-mcp/impl/internal/assert"
	"github.com/gophermcp/gopher-mcp/impl/internal/search"
)

func TestQueriesMeanWhatPeopleType(t *testing.T) {
	s := newShelf(t,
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
		"what does he run?":            "/2",
		"john":                         "/3",
		"k*":                           "/1",
		"mechanica*":                   "/1",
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

// The index counts the full hits, and reading names what a hit lacks. They must agree.
func TestWhatAWordMatches(t *testing.T) {
	for _, c := range []struct {
		typed, text string
		isHit       bool
	}{
		{`"Go"`, "We went to the beach", false},
		{`"Go"`, "We are going", false},
		{`"Go"`, "Written in GÓ", true},
		{`"scored"`, "He scores", false},
		{`"scored twice"`, "He scored\ntwice", true},
		{`"email"`, "An e-mail", true},
		{`beach -Go`, "We went to the beach", true},
		{`beach -Go`, "We are going to the beach", false},
		{`beach -"Go"`, "We are going to the beach", true},
		{`scouring`, "He scored twice", false},
		{`scouring`, "He was scoring", false},
		{`l'ordinateur`, "Un ordinateur", true},
		{`ordinateur`, "L’ordinateur", true},
		{`dell’acqua`, "Acqua fredda", true},
		{`muenchen`, "München", true},
		{`munchen`, "München", true},
		{`Köln`, "Koeln", true},
		{`Köln`, "Koln", true},
		{`poet`, "A pot", false},
		{"한국", "\u1112\u1161\u11ab\u1100\u116e\u11a8", true},
		{"か\u3099っこう", "がっこう", true},
		{"か", "か\u3099", false},
		{"зелёный чай", "Чашка зеленого чая", true},
		{"новых домов", "Новый дом", true},
		{`"книга"`, "Две книги", false},
		{"книгам*", "С книгами", true},
		{"hopi*", "Hoping", true},
		{"dyi*", "Dying", true},
		{"happy*", "Happier", false},
		{`"b* c"`, "big cat", false},
		{`"e-mail"`, "An email", false},
		{`"email me"`, "Do e-mail me", false},
		{`e-mail-box`, "An emailbox", true},
		{`Köln-Bonn`, "Koeln", false},
		{`Bonn:Köln`, "Koeln", false},
		{`Köln:Bonn`, "Koeln", false},
		{`"green t*"`, "Green pots of tea", false},
		{`happi*`, "Happy", true},
		{`"green te"*`, "Green tea", true},
		{`"green te"*`, "Greens tea", false},
		{`茶*`, "绿茶", true},
		{`ч*`, "Чай", true},
		{`tea -milk -sugar`, "Tea with sugar", false},
		{`the -milk`, "The tea", true},
		{`the -milk`, "Tea", false},
		{`tea -the`, "The tea", false},
	} {
		answer := newShelf(t, "/", c.text).ask(c.typed)
		isFullHit := answer.Total == 1 && len(answer.Hits) == 1 && answer.Hits[0].Missing == nil
		isNoHit := answer.Total == 0 && len(answer.Hits) == 0
		if c.isHit && !isFullHit || !c.isHit && !isNoHit {
			t.Errorf("%s on %q gives %+v", c.typed, c.text, answer)
		}
	}
}

func FuzzNoQueryIsASyntaxError(f *testing.F) {
	for _, seed := range []string{`OR a OR`, `-"a" OR b*`, `a OR -b OR c`, `"" OR x`, `? OR x`, "a\x00\"*", `c++* ⑴ ﷺ`, "ü-ü"} {
		f.Add(seed)
	}
	s := newShelf(f, "/", "# A\na b c++ x")
	f.Fuzz(func(t *testing.T, typed string) {
		query, err := search.Parse(typed)
		if err != nil && len(typed) <= 512 {
			t.Fatal(err)
		}
		_, err = search.Ask(t.Context(), s.Store, search.Request{Query: query, Limit: 1})
		assert.NoError(t, err)
	})
}

package token

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"
	"unicode"

	"github.com/gophermcp/gopher-mcp/impl/internal/doc/doctest"
)

const home = "gemini://home.example/log/"

// inflections returns made-up words with every ending that the stemmers know, and some that they treat apart.
func inflections() []string {
	words := strings.Fields("dying lying tying skies skis idly gently ugly early only news generously communism")
	for root := range strings.FieldsSeq("hop hope runn rel poss happ condit fe книг нов чита") {
		for ending := range strings.FieldsSeq(`y s es ies ied ed eed ing ingly ational ional ency ancy izer ably ently
			ization ator alism iveness fulness ousness ality ivity ibility ibilities ogy fully lessly alize icate
			icity ical ative ement ible ous ive ll а ами ого ыи ая ость еишии ющиися вшись ете ии`) {
			words = append(words, root+ending)
		}
	}
	return words
}

// A library can drop a page only with the tokens that it was indexed with.
func TestTokensAreThoseOfTheLibrarysFormat(t *testing.T) {
	var text strings.Builder
	text.WriteString("=> " + home + "a.gmi John's e-mail\n=> gopher://far.example/1/ C++ in Köln\n")
	text.WriteString(strings.Join(inflections(), " "))
	for r := range rune(0x20000) {
		if !unicode.Is(unicode.Cs, r) {
			text.WriteString(" " + string(r))
		}
	}
	tokens := OfPage(t.Context(), doctest.Page(home, text.String()), "A title")
	columns := fmt.Appendf(nil, "{%s %s %s}", tokens.Names, tokens.Prose, tokens.Listings)
	const want = "a6fb824a521eb373"
	if got := fmt.Sprintf("%.8x", sha256.Sum256(columns)); got != want {
		t.Errorf("the tokens hash to %s: the library needs a new format, and an upgrade that indexes every page again", got)
	}
}

func TestEveryStartOfAWordFindsItsToken(t *testing.T) {
	for _, word := range inflections() {
		for at := range word + "." {
			if at == 0 {
				continue
			}
			prefix := Prefix(word[:at])
			finds := func(choice string) bool { return strings.HasPrefix(tokenOf(word), strings.Trim(choice, `"*`)) }
			if !slices.ContainsFunc(prefix.choices(), finds) || !prefix.Matches(word) {
				t.Errorf("%s* does not find %s", word[:at], tokenOf(word))
			}
		}
		if !AnyForm(word).Matches(word) {
			t.Errorf("%s is no form of itself", word)
		}
	}
}

func TestAPageHasALimitOnDifferentWords(t *testing.T) {
	var text strings.Builder
	for n := range 100_001 {
		fmt.Fprint(&text, "w", n, " ")
	}
	prose := OfPage(t.Context(), doctest.Page(home, text.String()+"w7"), "").Prose
	if want := " w99999^ ^ w7^ "; !strings.Contains(prose, want) {
		t.Errorf("the tokens end in %q, want %q", prose[len(prose)-40:], want)
	}
}

func TestAPageHasALimitOnTheUsesOfAWord(t *testing.T) {
	text := strings.Repeat("tea ", 2*maxUses) + "green oolong"
	prose := OfPage(t.Context(), doctest.Page(home, text), "").Prose
	if want := strings.Repeat("tea^ ", 65_536) + "^ green^ oolong^ "; !strings.HasPrefix(prose, want) {
		t.Errorf("%d bytes of tokens end in %q", len(prose), prose[len(prose)-60:])
	}
	if next := OfPage(t.Context(), doctest.Page(home, "tea"), "").Prose; !strings.HasPrefix(next, "tea^") {
		t.Errorf("the next page has the tokens %q", next)
	}
}

func TestSmallPagesDoNotCountEachOthersUses(t *testing.T) {
	const uses = 10_000
	page := doctest.Page(home, strings.Repeat("tea ", uses))
	for range 2 * maxUses / uses {
		if count := strings.Count(OfPage(t.Context(), page, "").Prose, "tea^"); count != uses {
			t.Fatalf("the word is indexed %d times, want %d", count, uses)
		}
	}
}

func TestSmallPagesDoNotCountEachOthersWords(t *testing.T) {
	const words = 8000
	for first := 0; first <= maxVocabulary; first += words {
		var text []byte
		for n := range words {
			text = append(strconv.AppendInt(text, int64(first+n), 10), ' ')
		}
		prose := OfPage(t.Context(), doctest.Page(home, string(text)), "").Prose
		if last := first + words - 1; !strings.Contains(prose, fmt.Sprint(" ", last, "^")) {
			t.Fatalf("the word %d is not indexed", last)
		}
	}
}

func TestTheEndOfAHugePageHasEachNewWordOnce(t *testing.T) {
	const words = "pneumonoultramicroscopic floccinaucinihilipilification honorificabilitudinitatibus " +
		"pseudopseudohypoparathyroidism antidisestablishmentarianism "
	text := strings.Repeat(words, maxInOrder/len(words)*2) + "oolong oolong"
	prose := OfPage(t.Context(), doctest.Page(home, text), "").Prose
	if count := strings.Count(prose, "oolong"); count != 1 || len(prose) < 6<<20 || len(prose) > 6<<20+100 {
		t.Errorf("%d bytes of tokens have the last word %d times", len(prose), count)
	}
	if !strings.HasSuffix(prose, " ^ oolong^") {
		t.Errorf("the last word is in a phrase: %q", prose[len(prose)-60:])
	}
}

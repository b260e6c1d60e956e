package library_test

import (
	"fmt"
	"testing"

	"github.com/gophermcp/gopher-mcp/impl/internal/store/library"
)

// In each case the pages differ in one signal alone. The loser comes first, so that it would win a tie.
func TestEachSignalLiftsAPage(t *testing.T) {
	pad := filler(1000)
	for name, c := range map[string]struct{ query, loser, winner string }{
		"title":     {"oolong", "# Notes\n" + "oolong\n", "# Oolong\n" + "notes\n"},
		"repeats":   {"oolong", pad + "oolong a b", pad + "oolong oolong b"},
		"length":    {"oolong", "oolong\n" + pad, "oolong\n"},
		"opening":   {"oolong", pad + "oolong\n", "oolong\n" + pad},
		"heading":   {"oolong", "# A\n" + pad + "a oolong\n", "# A\n" + pad + "# oolong\n"},
		"closeness": {"oolong clay", pad + "clay\n" + pad + "oolong\n", pad + pad + "clay and oolong\n"},
		"phrase":    {"clay pot", pad + "pot clay\n", pad + "clay pot\n"},
		"rarity":    {"what quiet hill has oolong", "quiet hill\n", "oolong\n"},
		"as typed":  {"brewing", "brewers brew\n", "brewers brewing\n"},
		"related":   {"oolong america", "oolong nearby\n", "oolong american\n"},
		"framing":   {"where does he mention oolong", "mention\n", "oolong\n"},
		"no index":  {"oolong", "=> a Oolong\n=> b Oolong again\n=> c More oolong\n", pad + "oolong\n"},
	} {
		s := inMemory(t)
		site := s.site("/")
		s.put(site, "/a", c.loser, "/b", c.winner)
		for _, other := range []string{"1", "2", "3", "4", "5", "6"} {
			s.put(site, "/"+other, pad+other)
		}
		if ranked := s.ranked(c.query); len(ranked) < 2 || ranked[0] != "/b" {
			t.Errorf("%s: the order is %v", name, ranked)
		}
	}
}

func TestFileNamesAndLaterLabelsLiftAPage(t *testing.T) {
	s := inMemory(t)
	site := s.site("/")
	s.put(site, "/a", "oolong 1", "/b", "oolong 2", "/oolong.gmi", "oolong 3")
	equal(t, s.ranked("oolong"), "/oolong.gmi", "/a", "/b")
	s.commit(site, library.Batch{Found: []library.Lead{waiting("/b", "On oolong", 1)}})
	equal(t, s.ranked("oolong"), "/b", "/oolong.gmi", "/a")
}

func TestOtherSpellingsAreFound(t *testing.T) {
	s := inMemory(t)
	s.put(s.site("/"), "/1", "My favourite colours, organised on a website. A licence.", "/2", "Test containers for the rapist.")
	equal(t, s.found(`favorite color organizing license`), "/1")
	equal(t, s.ask("web sites", library.Search{}).Hits[0].Missing)
	equal(t, s.found("testcontainers"), "/2")
	equal(t, s.found("therapist"))
	equal(t, s.found(`"testcontainers"`))
}

func TestARelatedWordIsNoMatch(t *testing.T) {
	s := inMemory(t)
	s.put(s.site("/"), "/1", "American tea.")
	equal(t, s.found("america"))
	hit := s.ask("america tea", library.Search{}).Hits[0]
	equal(t, hit.Missing, "america")
	equal(t, []int{hit.Matches}, 1)
}

func TestAnIndexHidesNoPage(t *testing.T) {
	s := inMemory(t)
	site := s.site("/")
	s.put(site, "/", "=> saison Buckwheat saison\n=> ginger Ginger beer\n", "/saison", "# Buckwheat saison\n")
	equal(t, s.ranked("buckwheat beer"), "/saison", "/")
	s.put(site, "/notes", "A beer of buckwheat.")
	equal(t, s.ranked("buckwheat beer"), "/notes", "/")
}

func TestManyPagesWithAFramingWordHideNoPage(t *testing.T) {
	s := inMemory(t)
	site := s.site("/")
	for n := range 30 {
		s.put(site, fmt.Sprint("/", n), fmt.Sprint(filler(1000), "I think so. ", filler(1000), "Some oolong ", n))
		s.put(site, fmt.Sprint("/other/", n), fmt.Sprint("I think not. ", n))
	}
	s.put(site, "/review", "# Oolong\nA fine oolong.")
	equal(t, s.ranked("what does he think of oolong?")[:1], "/review")
}

func TestAMisspeltWordLeadsToItsPageAndIsMissing(t *testing.T) {
	s := inMemory(t)
	s.put(s.site("/"), "/1", "Counterrevolutionary shakuhachi", "/2", "A crowned head", "/3", "A crowded room")
	for _, typed := range []string{"shakuachi", "shakuhatchi", "shakuhaci", "shakuhahci", "counterrevolutionery"} {
		answer := s.ask(typed, library.Search{})
		equal(t, pathsOf(answer), "/1")
		equal(t, answer.Hits[0].Missing, typed)
		equal(t, []int{answer.Total}, 0)
	}
	equal(t, s.found("crowded"), "/3")
	equal(t, s.found(`"shakuachi"`))
}

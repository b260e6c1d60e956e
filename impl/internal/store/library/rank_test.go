package library_test

import (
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
	s.put(s.site("/"), "/1", "My favourite colours, organised on a website.", "/2", "Test containers for the rapist.")
	equal(t, s.found(`favorite color organizing`), "/1")
	equal(t, s.ask("web sites", library.Search{}).Hits[0].Missing)
	equal(t, s.found("testcontainers"), "/2")
	equal(t, s.found("therapist"))
	equal(t, s.found(`"testcontainers"`))
}

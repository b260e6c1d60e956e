package library_test

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/gophermcp/gopher-mcp/impl/internal/store/library"
)

func TestReplacedPagesDoNotPileUpInTheFile(t *testing.T) {
	s := open(t, plainPath(t), gigabyte)
	site := s.saved("/")
	c := newCorpus(1)
	var bodies []string
	for range 12 {
		bodies = append(bodies, c.page(1))
	}
	var sizes []int64
	for day := range 9 {
		var pathsAndBodies []string
		for n, body := range bodies {
			pathsAndBodies = append(pathsAndBodies, fmt.Sprint("/", n), fmt.Sprint(body, "Visitors: ", day))
		}
		s.put(site, pathsAndBodies...)
		file, err := os.Stat(s.path)
		check(t, err)
		sizes = append(sizes, file.Size())
	}
	if slices.Max(sizes) > sizes[0]*11/10 {
		t.Errorf("the sizes of the file were %v", sizes)
	}
}

// Kept and dropped words alternate in the index, so that many of its blocks start with a dropped one.
func TestADroppedWordLeavesTheKeysOfTheIndex(t *testing.T) {
	const pages, wordsOnAPage = 12, 400
	s := open(t, plainPath(t), gigabyte)
	site := s.site("/")
	wordsOf := func(page int, ending string) (words []string) {
		for n := range wordsOnAPage {
			words = append(words, fmt.Sprintf("w%05d%s", n*pages+page, ending))
		}
		return words
	}
	for page := range pages {
		kept := strings.Join(wordsOf(page, "k"), " ")
		secret := strings.Join(wordsOf(page, "ksecret"), " ")
		s.put(site, fmt.Sprint("/kept/", page), kept, fmt.Sprint("/secret/", page), secret)
	}
	raw := rawFile(t, s.path)
	secretKeys := func() (count int) {
		check(t, raw.QueryRow(`SELECT count(*) FROM words_idx WHERE instr(term, CAST('ks' AS BLOB))`).Scan(&count))
		return count
	}
	if secretKeys() == 0 {
		t.Fatal("no key has a word that is to go")
	}

	for page := range pages {
		s.commit(site, library.Batch{Gone: []string{fmt.Sprint(server, "/secret/", page)}})
	}
	equal(t, []int{secretKeys()}, 0)
	_, err := raw.Exec(`INSERT INTO words (words) VALUES ('integrity-check')`)
	check(t, err)
	for page := range pages {
		var count int
		all := `"` + strings.Join(wordsOf(page, "k"), `^" "`) + `^"`
		check(t, raw.QueryRow(`SELECT count(*) FROM words(?)`, all).Scan(&count))
		equal(t, []int{count}, 1)
	}
}

package library_test

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/gophermcp/gopher-mcp/impl/internal/assert"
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
		assert.NoError(t, err)
		sizes = append(sizes, file.Size())
	}
	if slices.Max(sizes) > sizes[0]*11/10 {
		t.Errorf("the sizes of the file were %v", sizes)
	}
}

func TestTheIndexIsRewrittenOnceATwentiethOfTheFileHasBeenReplaced(t *testing.T) {
	s := open(t, plainPath(t), gigabyte)
	site := s.site("/")
	s.put(site, "/small", "tea", "/large", filler(len(s.bytesOnDisk())/10))
	raw := rawFile(t, s.path)
	bytesSinceRewrite := func() (count int) {
		assert.NoError(t, raw.QueryRow(`SELECT bytes FROM removed`).Scan(&count))
		return count
	}
	s.put(site, "/small", "cake")
	s.put(site, "/small", "jam")
	assert.DeepEqual(t, bytesSinceRewrite(), len("tea")+len("cake"))
	s.put(site, "/large", "fig")
	assert.DeepEqual(t, bytesSinceRewrite(), 0)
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
		assert.NoError(t, raw.QueryRow(`SELECT count(*) FROM words_idx WHERE instr(term, CAST('ks' AS BLOB))`).Scan(&count))
		return count
	}
	if secretKeys() == 0 {
		t.Fatal("no key has a word that is to go")
	}

	for page := range pages {
		s.commit(site, library.Batch{Gone: []string{fmt.Sprint(server, "/secret/", page)}})
	}
	assert.Items(t, []int{secretKeys()}, 0)
	_, err := raw.Exec(`INSERT INTO words (words) VALUES ('integrity-check')`)
	assert.NoError(t, err)
	for page := range pages {
		var count int
		all := `"` + strings.Join(wordsOf(page, "k"), `^" "`) + `^"`
		assert.NoError(t, raw.QueryRow(`SELECT count(*) FROM words(?)`, all).Scan(&count))
		assert.Items(t, []int{count}, 1)
	}
}

// FTS5 is the least inclined to drop the words from an index that once had many levels, and now is a single block.
func TestALargeSiteLeavesNoWordInTheIndex(t *testing.T) {
	s := open(t, plainPath(t), gigabyte)
	s.put(s.saved("/kept/"), "/kept/", "tea")
	prose := newCorpus(1).subjects(15_000)
	drawing := strings.Repeat("+-", 50_000)
	for _, body := range []string{prose, drawing} {
		large := s.saved("/large/")
		for n := range 4 {
			s.put(large, fmt.Sprint("/large/", n), fmt.Sprint("9secret ", n, "\n", body))
		}
		assert.NoError(t, errors.Join(s.Compact(t.Context()), s.Compact(t.Context()))) // each may add a level
		hasSecret := func() bool { return bytes.Contains(s.bytesOnDisk(), []byte("9secret")) }
		assert.Items(t, []bool{hasSecret()}, true)
		s.forget(large)
		assert.Items(t, []bool{hasSecret()}, false)
		assert.Items(t, s.found("tea"), "/kept/")
	}
}

func TestWordsAreErasedAgainAfterARewrite(t *testing.T) {
	s := open(t, plainPath(t), gigabyte)
	large := s.saved("/large/")
	for n := range 4 {
		s.put(large, fmt.Sprint("/large/", n), newCorpus(uint64(n)).subjects(15_000))
	}
	expectErased := func() {
		t.Helper()
		searched := s.site("/searched/")
		s.put(searched, "/searched/", "9secret")
		s.commit(searched, library.Batch{Gone: []string{server + "/searched/"}})
		assert.Items(t, []bool{bytes.Contains(s.bytesOnDisk(), []byte("9secret"))}, false)
	}
	for range 40 { // more than FTS5 has levels for
		assert.NoError(t, s.Compact(t.Context()))
	}
	expectErased()

	_, err := rawFile(t, s.path).Exec(`UPDATE texts SET deflated = x'ff' WHERE url = ?`, server+"/large/3")
	assert.NoError(t, err)
	if _, err := s.Forget(t.Context(), large); !errors.Is(err, library.ErrDamaged) {
		t.Fatalf("a rewrite that fails halfway gives %v", err)
	}
	expectErased()
}

func TestAKeyWhoseBlockAMergeHasTakenGoesWithItsWord(t *testing.T) {
	s := open(t, plainPath(t), gigabyte)
	site := s.site("/")
	s.put(site, "/kept", "tea", "/dropped", "zzsecret")
	s.Exec(t, `INSERT INTO words_idx VALUES (99, CAST('0zzsecret' AS BLOB), 4)`)
	s.commit(site, library.Batch{Gone: []string{server + "/dropped"}})
	assert.DeepEqual(t, bytes.Contains(s.bytesOnDisk(), []byte("zzsecret")), false)
}

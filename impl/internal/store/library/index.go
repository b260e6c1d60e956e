package library

import (
	"database/sql"
	"errors"
	"iter"
	"maps"
	"net/url"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/gophermcp/gopher-mcp/impl/internal/doc"
	"github.com/gophermcp/gopher-mcp/impl/internal/doc/match"
)

// FTS5 tells how often a passage has a word only by scoring every passage that has it, which is too slow for common
// words. So the index also gets the token ^tea for a passage that has "tea" at least repeats[0] times,
// and ^^tea as well from repeats[1] times.
const repeatMark = "^"

var repeats = [...]int{2, 5}

// indexer turns text into the tokens of the index. It is for one goroutine.
type indexer struct {
	byWord, byStem map[string]*stemCount
	texts          int // how many it has begun
	inOrder, extra []byte
}

type stemCount struct {
	stem        string
	text, count int // how often it is in which text
}

var indexers = sync.Pool{New: func() any {
	return &indexer{byWord: map[string]*stemCount{}, byStem: map[string]*stemCount{}}
}}

func tokensOf(words iter.Seq[match.Word]) string {
	x := indexers.Get().(*indexer)
	defer indexers.Put(x)
	return x.tokens(words)
}

// tokens returns the marks of repeats and the compounds, and then the stems of the words in order.
// A bare mark follows each compound, so that it is in no phrase.
func (x *indexer) tokens(words iter.Seq[match.Word]) string {
	const maxRemembered = 28_000
	if len(x.byWord) > maxRemembered {
		clear(x.byWord)
		clear(x.byStem)
	}
	x.texts++
	x.inOrder = x.inOrder[:0]
	x.extra = x.extra[:0]
	for word := range words {
		seen := x.count(word.Folded)
		if word.Compound {
			x.extra = append(append(x.extra, seen.stem...), " "+repeatMark+" "...)
		} else {
			x.inOrder = append(append(x.inOrder, seen.stem...), ' ')
		}
		if level := slices.Index(repeats[:], seen.count); level >= 0 && !match.IsStopWord(seen.stem) {
			x.extra = append(append(x.extra, repeatToken(seen.stem, level)...), ' ')
		}
	}
	return string(x.extra) + string(x.inOrder)
}

func (x *indexer) count(folded []byte) *stemCount {
	seen := x.byWord[string(folded)]
	if seen == nil {
		word := string(folded)
		stem := match.Stem(word)
		if seen = x.byStem[stem]; seen == nil {
			seen = &stemCount{stem: stem}
			x.byStem[stem] = seen
		}
		x.byWord[word] = seen
	}
	if seen.text != x.texts {
		seen.text = x.texts
		seen.count = 0
	}
	seen.count++
	return seen
}

func repeatToken(stem string, level int) string { return strings.Repeat(repeatMark, level+1) + stem }

// wordsOf yields the words of a passage of the page at url.
func wordsOf(passage, url string) iter.Seq[match.Word] {
	excerpt := doc.Excerpt(url, passage)
	return match.AuthoredWords(excerpt, excerpt.Whole())
}

// fileName returns the last name in a path, without its extension. An index goes by the name of its directory.
func fileName(escaped string) string {
	directory, name := path.Split(escaped)
	name = strings.TrimSuffix(name, path.Ext(name))
	if name == "" || name == "index" || name == "gophermap" {
		name = path.Base(directory)
	}
	if plain, err := url.PathUnescape(name); err == nil {
		return plain
	}
	return name
}

// expression writes spellings in the query syntax of FTS5. Stems hold no quotes, so each stays text.
func expression(spellings []match.Spelling) string {
	choices := make([]string, len(spellings))
	for i, spelling := range spellings {
		choices[i] = `"` + strings.Join(spelling.Stems, " ") + `"`
		if spelling.Prefix {
			choices[i] += "*"
		}
	}
	return strings.Join(choices, " OR ")
}

// repeated returns the spellings of the marks that say that a passage repeats a term. Phrases have none.
func repeated(spellings []match.Spelling, level int) (marks []match.Spelling) {
	for _, spelling := range spellings {
		if len(spelling.Stems) == 1 {
			spelling.Stems = []string{repeatToken(spelling.Stems[0], level)}
			marks = append(marks, spelling)
		}
	}
	return marks
}

// indexLabels brings up to date what the stored pages among those URLs are called: by their paths, and by links.
func (t *tx) indexLabels(urls []string) error {
	changed := map[int64]string{}
	slices.Sort(urls)
	for _, url := range slices.Compact(urls) {
		var id int64
		var path, old, labels string
		err := t.row(`
			SELECT id, path, labels,
				coalesce((SELECT labels FROM leads WHERE url = ?1 ORDER BY length(labels) DESC), '')
			FROM pages WHERE url = ?1 AND NOT earlier`, url).Scan(&id, &path, &old, &labels)
		if errors.Is(err, sql.ErrNoRows) {
			continue
		}
		if err != nil {
			return err
		}
		labels = fileName(path) + "\n" + labels
		if labels == old {
			continue
		}
		if err := t.exec(`UPDATE pages SET labels = ? WHERE id = ?`, labels, id); err != nil {
			return err
		}
		if old != "" {
			if err := t.exec(`DELETE FROM label_words WHERE rowid = ?`, id); err != nil {
				return err
			}
		}
		changed[id] = labels
	}
	for _, id := range slices.Sorted(maps.Keys(changed)) { // together and in order, as in storeRows
		err := t.exec(`INSERT INTO label_words (rowid, words) VALUES (?, ?)`, id, tokensOf(match.Words(changed[id])))
		if err != nil {
			return err
		}
	}
	return nil
}

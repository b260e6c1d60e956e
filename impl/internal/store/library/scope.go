package library

import (
	"cmp"
	"database/sql"
	"fmt"
	"slices"
	"strings"

	"github.com/gophermcp/gopher-mcp/impl/internal/doc/match"
)

// scope is the pages that a search may find. It is not changed once it is made.
type scope struct {
	key     string
	shelves map[shelf]bool // whether each was allowed
	pages   []scopedPage   // in the order of their IDs
	rows    int            // the titles and passages of them all

	typicalBytes float64
}

type scopedPage struct {
	id       int64
	passages int32
	bytes    int32
	firstRow int32 // where its title comes among the scope's rows
}

// shelf is the pages of one media type on one server, which a policy allows or denies together.
type shelf struct{ server, media string }

// scopeOf reuses the last scope while the store has the same pages, since listing them all is the slowest step.
func (s *Store) scopeOf(t *tx, search Search) (*scope, error) {
	var generation int64
	if err := t.row(`SELECT number FROM generation`).Scan(&generation); err != nil {
		return nil, err
	}
	site := cmp.Or(search.Site, &Site{})
	key := fmt.Sprintf("%d %d %q %q", generation, site.ID, site.Place, search.Exclude)
	if last := s.lastScope.Load(); last != nil && last.key == key && last.isStillAllowed(search) {
		return last, nil
	}
	made, err := t.makeScope(search)
	if err != nil {
		return nil, err
	}
	made.key = key
	s.lastScope.Store(made)
	return made, nil
}

func (s *scope) isStillAllowed(search Search) bool {
	for shelf, allowed := range s.shelves {
		if search.allows(shelf) != allowed {
			return false
		}
	}
	return true
}

func (t *tx) makeScope(search Search) (*scope, error) {
	s := &scope{shelves: map[shelf]bool{}}
	// A few strings for all the pages of a server are several times as fast as a row for each.
	const listing = `
		SELECT server, group_concat(media, char(10)),
			group_concat(id, ' '), group_concat(passages, ' '), group_concat(bytes, ' ')
		FROM pages `
	const byServer = ` GROUP BY server`
	queries := []string{listing + `INDEXED BY pages_by_place` + byServer}
	var parameters []any
	if search.Site != nil {
		parameters = search.Site.parameters()
		queries = []string{
			listing + `WHERE ` + inDirectory + byServer,
			listing + `WHERE id IN (` + pagesBesideDirectory + `)` + byServer,
		}
	}
	for _, query := range queries {
		err := t.each(func(rows *sql.Rows) error { return s.addServer(rows, search) }, query, parameters...)
		if err != nil {
			return nil, err
		}
	}
	slices.SortFunc(s.pages, func(a, b scopedPage) int { return cmp.Compare(a.id, b.id) })
	s.pages = slices.Compact(s.pages)

	for _, prefix := range search.Exclude {
		// No text follows the byte 0xff, which UTF-8 never has.
		excluded, err := t.numbers(`SELECT id FROM pages WHERE url >= ? AND url < ?`, prefix, prefix+"\xff")
		if err != nil {
			return nil, err
		}
		s.drop(excluded)
	}
	copies, err := t.copiesIn(s)
	s.drop(copies)
	s.number()
	return s, err
}

func (s *scope) addServer(rows *sql.Rows, search Search) error {
	var server, mediaList, idList, passageList, byteList string
	if err := rows.Scan(&server, &mediaList, &idList, &passageList, &byteList); err != nil {
		return err
	}
	ids := parseNumbers(idList)
	passages := parseNumbers(passageList)
	bytes := parseNumbers(byteList)
	s.pages = slices.Grow(s.pages, len(ids))
	for i, id := range ids {
		var media string
		media, mediaList, _ = strings.Cut(mediaList, "\n")
		const maxPassages = 1 << 16 // far more than the longest page has
		if i >= len(passages) || i >= len(bytes) || passages[i] > maxPassages {
			return ErrDamaged
		}
		allowed, known := s.shelves[shelf{server, media}]
		if !known {
			sh := shelf{server, strings.Clone(media)}
			allowed = search.allows(sh)
			s.shelves[sh] = allowed
		}
		if allowed {
			s.pages = append(s.pages, scopedPage{id: id, passages: int32(passages[i]), bytes: int32(bytes[i])})
		}
	}
	return nil
}

// copiesIn returns the pages of a scope that have the same content as one with a shorter URL.
func (t *tx) copiesIn(s *scope) (copies []int64, err error) {
	var original string
	err = t.each(func(rows *sql.Rows) error {
		var id int64
		var hash string
		if err := rows.Scan(&id, &hash); err != nil {
			return err
		}
		if _, inScope := s.find(id); !inScope {
			return nil
		}
		if hash == original {
			copies = append(copies, id)
		}
		original = hash
		return nil
	}, `SELECT id, hash FROM pages INDEXED BY twins WHERE has_twin ORDER BY hash, length(url), url`)
	return copies, err
}

func (s *scope) drop(ids []int64) {
	slices.Sort(ids)
	s.pages = slices.DeleteFunc(s.pages, func(p scopedPage) bool {
		_, dropped := slices.BinarySearch(ids, p.id)
		return dropped
	})
}

func (s *scope) number() {
	var bytes float64
	for i, p := range s.pages {
		s.pages[i].firstRow = int32(s.rows)
		s.rows += 1 + int(p.passages)
		bytes += float64(p.bytes)
	}
	s.typicalBytes = max(1, bytes/float64(max(1, len(s.pages))))
}

// find returns the index of the page with that ID.
func (s *scope) find(id int64) (int, bool) {
	return slices.BinarySearchFunc(s.pages, id, func(p scopedPage, id int64) int { return cmp.Compare(p.id, id) })
}

// row is the title or a passage of a page in a scope.
type row struct {
	page int32 // an index into the scope
	part int32 // passages count from 1
}

func (r row) isTitle() bool { return r.part == 0 }

func (s *scope) indexOf(r row) int32 { return s.pages[r.page].firstRow + r.part }

// matches returns, in order, the rows of the scope that have one of the spellings in an index.
func (s *scope) matches(t *tx, index string, spellings []match.Spelling) ([]row, error) {
	if len(spellings) == 0 || len(s.pages) == 0 {
		return nil, nil
	}
	last := s.pages[len(s.pages)-1]
	var list sql.NullString
	err := t.slowRow(`SELECT group_concat(rowid, ' ') FROM `+index+`(?) WHERE rowid BETWEEN ? AND ?`,
		expression(spellings), s.pages[0].id, last.id+int64(last.passages)).Scan(&list)
	numbers := parseNumbers(list.String)
	rows := make([]row, 0, len(numbers))
	page := 0
	for _, number := range numbers {
		for page+1 < len(s.pages) && s.pages[page+1].id <= number {
			page++
		}
		if part := number - s.pages[page].id; 0 <= part && part <= int64(s.pages[page].passages) {
			rows = append(rows, row{int32(page), int32(part)})
		}
	}
	return rows, err
}

// parseNumbers reads whole numbers with a space between them.
func parseNumbers(list string) []int64 {
	if list == "" {
		return nil
	}
	numbers := make([]int64, strings.Count(list, " ")+1)
	n := 0
	for i := range len(list) {
		if list[i] == ' ' {
			n++
		} else {
			numbers[n] = 10*numbers[n] + int64(list[i]-'0')
		}
	}
	return numbers
}

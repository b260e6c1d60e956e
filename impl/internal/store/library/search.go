package library

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"slices"
	"time"

	"github.com/gophermcp/gopher-mcp/impl/internal/doc/match"
)

const (
	// maxPartial is how many pages that lack a word may take part, and how many full hits are plenty.
	maxPartial = 20
	// extraReads is how many more pages than were asked for are read, in case the index underrates them.
	extraReads = 15
)

// Search is a question to the library.
type Search struct {
	Query match.Query
	// Site is nil for the whole library. A site without an ID stands for the pages at its place.
	Site    *Site
	Exclude []string // URL prefixes
	// Allows, if set, is today's policy on the pages of one media type from one server.
	Allows func(server, media string) bool
	// Shown lists the URLs of the hits that the caller has had. They are counted, but not returned again.
	Shown []string
	Limit int
}

func (s Search) allows(sh shelf) bool { return s.Allows == nil || s.Allows(sh.server, sh.media) }

// Answer is the best hits of a search.
type Answer struct {
	Hits []Hit
	// Total counts the pages that have every term, and Searched those that were looked at.
	Total, Searched int
	// More counts the hits, full or partial, that come after these.
	More int
}

// Hit is a page that matches.
type Hit struct {
	URL, Title string
	Read       time.Time
	// Snippet is the page's best passage on one line, and Offset the character at which that starts.
	Snippet string
	Offset  int
	// Matches is how often the page has the terms. It is at least 1.
	Matches int
	Missing []string // the terms that it lacks
}

// Search ranks in two steps. The index alone gives every page a rough score;
// then the best passages of the best pages are read, to see where and how close together the words stand.
func (s *Store) Search(ctx context.Context, search Search) (answer Answer, err error) {
	select {
	case s.searchers <- struct{}{}:
		defer func() { <-s.searchers }()
	case <-ctx.Done():
		return Answer{}, ctx.Err()
	}
	err = s.read(ctx, func(t *tx) error {
		pages, err := s.scopeOf(t, search)
		if err != nil {
			return err
		}
		answer, err = t.answer(search, pages)
		return err
	})
	return answer, err
}

func (t *tx) answer(search Search, pages *scope) (Answer, error) {
	counts, err := t.tally(search.Query, pages)
	if err != nil {
		return Answer{}, err
	}
	full, partial := counts.candidates()
	answer := Answer{Total: len(full), Searched: len(pages.pages)}
	judge := newJudge(counts)
	answered, err := judge.isAnswered(t, full)
	if err != nil {
		return Answer{}, err
	}
	candidates := full
	if !answered {
		candidates = append(candidates, best(partial, maxPartial)...)
	}
	if candidates, err = t.withoutShown(candidates, pages, search.Shown); err != nil {
		return Answer{}, err
	}
	limit := min(search.Limit, len(candidates))
	answer.More = len(candidates) - limit

	var judged []judgedHit
	for _, c := range best(candidates, limit+extraReads) {
		hit, err := judge.read(t, c.page)
		if err != nil {
			return Answer{}, err
		}
		judged = append(judged, hit)
	}
	slices.SortStableFunc(judged, func(a, b judgedHit) int { return cmp.Compare(b.score, a.score) })
	for _, kept := range judged[:limit] {
		hit, err := judge.finish(t, kept)
		if err != nil {
			return Answer{}, err
		}
		answer.Hits = append(answer.Hits, hit)
	}
	return answer, nil
}

// isAnswered reports whether the full hits are enough, so that no page that lacks a term takes part.
func (j *judge) isAnswered(t *tx, full []candidate) (bool, error) {
	if slices.ContainsFunc(j.query.Terms, func(term match.Term) bool { return term.Framing }) {
		return false, nil
	}
	if j.query.IsQuestion || len(full) >= maxPartial {
		return len(full) >= maxPartial, nil
	}
	// An index that has the words in the titles of several pages must not hide the best of those.
	for _, c := range full {
		hit, err := j.read(t, c.page)
		if err != nil || !hit.lists {
			return true, err
		}
	}
	return false, nil
}

// candidate is a page with its rough score.
type candidate struct {
	page  int // an index into the scope
	score float32
}

// best returns the n best candidates in order, without sorting the many others.
func best(candidates []candidate, n int) (kept []candidate) {
	trim := func() {
		slices.SortStableFunc(kept, func(a, b candidate) int { return cmp.Compare(b.score, a.score) })
		kept = kept[:min(n, len(kept))]
	}
	floor := float32(-1)
	for _, c := range candidates {
		if c.score <= floor {
			continue
		}
		kept = append(kept, c)
		if len(kept) > 2*n {
			trim()
			floor = kept[n-1].score
		}
	}
	trim()
	return kept
}

func (t *tx) withoutShown(candidates []candidate, pages *scope, urls []string) ([]candidate, error) {
	shown := map[int64]bool{}
	for _, url := range urls {
		var id int64
		err := t.row(`SELECT id FROM pages WHERE url = ?`, url).Scan(&id)
		if err != nil && !errors.Is(err, sql.ErrNoRows) {
			return nil, err
		}
		shown[id] = true
	}
	return slices.DeleteFunc(candidates, func(c candidate) bool { return shown[pages.pages[c.page].id] }), nil
}

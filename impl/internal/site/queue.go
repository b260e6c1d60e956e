package site

import (
	"strings"

	"github.com/gophermcp/gopher-mcp/impl/internal/uri"
)

// queue is the IDs of the leads that a walk may read. Other walks read them too, so each is checked when it is taken.
type queue struct {
	// These three take turns, and go before the rest.
	matching []match // the best last
	news     []int64 // found on an index that was read again
	indexes  []int64
	turn     int

	waiting directory
	old     []int64

	first        int64 // one that was put back
	firstMatches bool

	taken   map[int64]bool // so that no lead is read twice
	newest  int64          // the highest that has been added
	ranDry  bool           // a directory has given its last lead, and needs those on that page for its next turn
	hasNews bool           // the leads that are added next are news
}

type match struct {
	id    int64
	words int
}

func (q *queue) hasMatch() bool { return len(q.matching) > 0 || q.first != 0 && q.firstMatches }

// take returns 0 if there is none.
func (q *queue) take(isBrief bool) int64 {
	if id := q.first; id != 0 {
		q.first = 0
		return id
	}
	const likelyLists = 3
	for range likelyLists {
		q.turn = (q.turn + 1) % likelyLists
		switch {
		case q.turn == 1 && len(q.matching) > 0:
			best := q.matching[len(q.matching)-1]
			q.matching = q.matching[:len(q.matching)-1]
			return best.id
		case q.turn == 2 && len(q.news) > 0:
			return shift(&q.news)
		case q.turn == 0 && len(q.indexes) > 0:
			return shift(&q.indexes)
		}
	}
	switch {
	case isBrief:
		return 0
	case q.waiting.size > 0:
		id, wasLast := q.waiting.take()
		q.ranDry = q.ranDry || wasLast
		return id
	case len(q.old) > 0:
		return shift(&q.old)
	}
	return 0
}

func shift[T any](list *[]T) T {
	first := (*list)[0]
	*list = (*list)[1:]
	return first
}

// directory lets its own pages and each directory in it take turns, so that an endless one starves no other.
type directory struct {
	leads  []int64               // only the one without a name has any: its parent's own pages
	inside map[string]*directory // none is empty
	turns  []string
	size   int // the leads in it and below
}

// add files a lead under the names of its directories, of which the last is empty.
func (d *directory) add(id int64, names []string) {
	for _, name := range names {
		if d.inside == nil {
			d.inside = map[string]*directory{}
		}
		if d.inside[name] == nil {
			d.inside[name] = &directory{}
			d.turns = append(d.turns, name)
		}
		d.size++
		d = d.inside[name]
	}
	d.size++
	d.leads = append(d.leads, id)
}

// take also reports whether the lead was the last in its own directory.
func (d *directory) take() (id int64, wasLast bool) {
	d.size--
	if len(d.leads) > 0 {
		return shift(&d.leads), d.size == 0
	}
	name := shift(&d.turns)
	id, wasLast = d.inside[name].take()
	if d.inside[name].size == 0 {
		delete(d.inside, name)
	} else {
		d.turns = append(d.turns, name)
	}
	return id, wasLast
}

// directoriesOf returns the names that directory.add takes. The deepest share a turn, which bounds the memory.
func directoriesOf(url string) []string {
	const maxNames = 6
	names := strings.SplitN(strings.Trim(uri.Split(url).Path, "/"), "/", maxNames)
	names[len(names)-1] = ""
	return names
}

package feed

import (
	"cmp"
	"path"
	"strconv"
	"strings"
	"time"

	"github.com/gophermcp/gopher-mcp/impl/internal/doc/feed/date"
	"github.com/gophermcp/gopher-mcp/impl/internal/doc/feed/words"
)

// Archive is a link to older entries of the same log.
type Archive struct {
	URL string
	// Period is the time that its label or its name says it covers. It is zero for a link such as "older posts".
	Period date.Range
}

// archiveWords is what the words of a label or a name say about an archive.
type archiveWords struct {
	firstYear, lastYear int
	month, months       int // the last that is named, and how many are

	archive bool // "archive"
	older   bool // "older", "more"
	posts   bool // "posts", "page", "gemlog"
	numeral bool
	others  int // words that say none of this
}

func scanForArchive(text string) (w archiveWords) {
	hasCount := strings.Contains(text, "(") // 2026 (12)
	afterYear := false
	for _, word := range words.Of(text) {
		number, isNumber := smallNumber(word)
		switch {
		case date.Year(word) != 0:
			w.addYear(number)
			afterYear = true
			continue
		case isNumber && afterYear && len(word) == 2 && number <= 12 && !hasCount:
			w.addMonth(number)
		case isNumber:
			w.numeral = true
		case date.Months[word] != 0:
			w.addMonth(date.Months[word])
		default:
			w.addWord(word)
		}
		afterYear = false
	}
	return w
}

func smallNumber(word string) (int, bool) {
	if len(word) > len("2026") || strings.TrimFunc(word, words.IsDigit) != "" {
		return 0, false
	}
	number, err := strconv.Atoi(word)
	return number, err == nil
}

func (w *archiveWords) addYear(year int) {
	if w.firstYear == 0 || year < w.firstYear {
		w.firstYear = year
	}
	w.lastYear = max(w.lastYear, year)
}

func (w *archiveWords) addMonth(month int) {
	w.month = month
	w.months++
}

func (w *archiveWords) addWord(word string) {
	switch word {
	case "archive", "archives", "archived", "archiv", "archief", "archivo", "archivio", "arquivo", "архив":
		w.archive = true
	case "old", "older", "earlier", "before", "previous", "prev", "past", "more", "next", "all", "ältere":
		w.older = true
	case "post", "entry", "entries", "articles", "page", "news", "notes", "years", "phlogs", "gemlogs":
		w.posts = true
	case "the", "my", "of", "from", "for", "in", "to", "and", "year", "see", "view", "browse", "full", "list",
		"click", "here", "an":
	default:
		if likelihoodOfWord(word) >= Microlog || strings.TrimRightFunc(word, words.IsDigit) == "page" {
			w.posts = true
		} else {
			w.others++
		}
	}
}

func (w archiveWords) period() date.Range {
	switch {
	case w.firstYear == 0:
		return date.Range{}
	case w.older: // "2019 and earlier"
		return date.Range{Until: monthsFrom(w.lastYear, 1, 12).Until}
	case w.months == 1 && w.month > 0 && w.firstYear == w.lastYear && !w.numeral:
		return monthsFrom(w.firstYear, w.month, 1)
	}
	return monthsFrom(w.firstYear, 1, 12*(w.lastYear-w.firstYear+1))
}

func monthsFrom(year, month, count int) date.Range {
	return date.Period(time.Date(year, time.Month(month), 1, 0, 0, 0, 0, time.UTC), 0, count, 0)
}

// namesArchive reports whether the words are those of a link to an archive, and not the title of a post.
func (w archiveWords) namesArchive() bool {
	if w.others > 0 {
		return w.others <= 2 && w.posts && (w.archive || w.older && w.others == 1 && w.firstYear != 0)
	}
	return w.archive || w.older || w.firstYear != 0 || w.posts && w.numeral
}

// archivePeriod reports whether a link without a date of its own leads to an archive, and of which period.
func archivePeriod(text string, to, here Address) (date.Range, bool) {
	if !to.MayBeArchive() {
		return date.Range{}, false
	}
	name := to.stem()
	if parent := path.Base(path.Dir(to.Path)); len(name) <= len("03") && (parent == "page" || date.Year(parent) != 0) {
		if to.extension() == "" || parent == "page" { // 2026/03/ and page/2.gmi, but not the post 2026/03.gmi
			name = parent + "/" + name
		}
	}
	byLabel := scanForArchive(text)
	byName := scanForArchive(name)
	switch {
	case byLabel.namesArchive() && byLabel.firstYear != 0:
		return byLabel.period(), true
	case byName.namesArchive():
		return byName.period(), true
	}
	isNextPage := byLabel.older && seriesOf(to) == seriesOf(here)
	return date.Range{}, byLabel.namesArchive() || isNextPage
}

// seriesOf returns what log1.gmi and log2.gmi have in common. Pages with only a number are posts, and have no series.
func seriesOf(a Address) string {
	return cmp.Or(strings.TrimRightFunc(a.stem(), words.IsDigit), a.Path)
}

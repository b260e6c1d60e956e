package feed

import (
	"cmp"
	"path"
	"slices"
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

// A link to an archive has no words but these, those for a log, months and numbers.
var (
	archiveWords = words.NewSet("archive archives archived archiv archief archivo archivio arquivo архив")
	olderWords   = words.NewSet("old older earlier before previous prev past more next all ältere")
	postWords    = words.NewSet("post entry entries articles page news notes years phlogs gemlogs")
	fillers      = words.NewSet("the my of from for in to and year see view browse full list click here an")
)

// wording is what a label or a name says about an archive.
type wording struct {
	years, months []int

	archive, older, posts bool
	numeral               bool // it has a number that is neither a year nor a month
	isTitle               bool // it has another word
}

func wordingOf(text string) (w wording) {
	hasCount := strings.Contains(text, "(") // 2026 (12)
	afterYear := false
	for _, word := range words.Of(text) {
		stem := strings.TrimRightFunc(word, words.IsDigit)
		switch {
		case date.Year(word) != 0:
			w.years = append(w.years, date.Year(word))
		case date.Months[word] != 0:
			w.months = append(w.months, date.Months[word])
		case afterYear && !hasCount && len(word) == 2 && "01" <= word && word <= "12" && stem == "":
			month, _ := strconv.Atoi(word)
			w.months = append(w.months, month)
		case stem == "" && len(word) <= len("2026"):
			w.numeral = true
		case archiveWords[word]:
			w.archive = true
		case olderWords[word]:
			w.older = true
		case postWords[word], stem == "page", likelihoodOfWord(word) >= Microlog:
			w.posts = true
		case !fillers[word]:
			w.isTitle = true
		}
		afterYear = date.Year(word) != 0
	}
	return w
}

// namesArchive allows other words only in one such as "Ann's gemlog archive".
func (w wording) namesArchive() bool {
	if w.isTitle {
		return w.archive && w.posts
	}
	return w.archive || w.older || w.years != nil || w.posts && w.numeral
}

func (w wording) period() date.Range {
	if w.years == nil {
		return date.Range{}
	}
	first := slices.Min(w.years)
	last := slices.Max(w.years)
	switch {
	case w.older: // "2019 and earlier"
		return date.Range{Until: monthsFrom(last, 1, 12).Until}
	case len(w.months) == 1 && first == last && !w.numeral:
		return monthsFrom(first, w.months[0], 1)
	}
	return monthsFrom(first, 1, 12*(last-first+1))
}

func monthsFrom(year, month, count int) date.Range {
	return date.Period(time.Date(year, time.Month(month), 1, 0, 0, 0, 0, time.UTC), 0, count, 0)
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
	byLabel := wordingOf(text)
	byName := wordingOf(name)
	switch {
	case byLabel.namesArchive() && byLabel.years != nil:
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

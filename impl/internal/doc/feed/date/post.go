package date

import (
	"strings"

	"github.com/gophermcp/gopher-mcp/impl/internal/doc"
	"github.com/gophermcp/gopher-mcp/impl/internal/doc/feed/words"
	"github.com/gophermcp/gopher-mcp/impl/internal/text"
	"github.com/gophermcp/gopher-mcp/impl/internal/uri"
)

// OfPost returns the day of a post, from the label of the link to it, its URL, or the start of its text.
// Any of them may be empty. A date such as 03/04/2026 is not guessed at.
func OfPost(label, url, opening string) (Date, bool) {
	inURL := Find(uri.Unescape(uri.Split(url).Path))
	for _, stamp := range []Stamp{Split(label).Stamp, inURL, dateline(opening)} {
		if day := stamp.WithoutTime().Date(Order{}); !day.IsZero() {
			return day, true
		}
	}
	return Date{}, false
}

// dateline returns the date of the first short line near the top that starts or ends with one.
func dateline(opening string) Stamp {
	const top, shortLine = 1024, 100
	for _, line := range text.Lines(text.Prefix(opening, top)) {
		if len(line) > shortLine || strings.HasPrefix(line, doc.LinkMarker) {
			continue
		}
		if l := Split(line); l.IsWhole() && !l.IsOfUpdate() {
			return l.Stamp
		}
	}
	return Stamp{}
}

// IsOfUpdate reports whether the date says when a page was last changed.
func (l Label) IsOfUpdate() bool {
	return l.Trailing && words.Include(words.Of(l.Title), "updated", "modified", "changed", "since", "generated")
}

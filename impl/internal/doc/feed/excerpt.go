package feed

import (
	"regexp"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/gophermcp/gopher-mcp/impl/internal/doc"
	"github.com/gophermcp/gopher-mcp/impl/internal/doc/feed/date"
	"github.com/gophermcp/gopher-mcp/impl/internal/text"
)

// maxExcerpt is the most characters in an excerpt.
const maxExcerpt = 2000

// Excerpt is the opening of a post, as one line of prose.
type Excerpt struct {
	Text string
	// TotalChars is the length of the whole post, or 0 if that is not known.
	TotalChars int
}

// ExcerptOf returns that of a post with a page of its own, which starts after its title, its date and the like.
func ExcerptOf(post *doc.Document, title string) Excerpt {
	if isSyndication(post) { // the URL of an entry that has neither a link nor a summary
		return Excerpt{}
	}
	const top = 64 << 10
	all := text.Prefix(post.Text.String(), top)
	ownTitle := post.Title()
	start := 0 // a post that is all heading is its own excerpt
	for at, line := range text.Lines(all) {
		bare := strings.TrimSpace(date.Split(strings.TrimLeft(line, "# ")).Title)
		isHeading := bare == "" || strings.EqualFold(bare, title) || bare == ownTitle || field().MatchString(line)
		if isProse(line) && !isHeading {
			start = at
			break
		}
	}
	return Excerpt{Text: openingOf(all[start:]), TotalChars: post.Text.Chars()}
}

// field matches a line such as "Author: Ann", or one of a site generator's front matter.
var field = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^\pL+(: .{0,80}$| = )`)
})

// Cut returns at most so many characters of the text, with an ellipsis after the last whole word if there is more.
func (e Excerpt) Cut(chars int) string {
	letters := []rune(e.Text)
	if len(letters) <= chars {
		return e.Text
	}
	start := string(letters[:chars-1])
	if space := strings.LastIndexByte(start, ' '); space > len(start)/2 {
		start = start[:space]
	}
	return start + "…"
}

// openingOf joins the first lines of prose.
func openingOf(body string) string {
	const enough = utf8.UTFMax * (maxExcerpt + 1) // one more character tells that it goes on
	var opening strings.Builder
	for _, line := range text.Lines(body) {
		line = text.Prefix(line, enough)
		if opening.Len() > enough {
			break
		}
		if !isProse(line) {
			continue
		}
		for word := range strings.FieldsSeq(line) {
			opening.WriteString(" ")
			opening.WriteString(word)
		}
	}
	return Excerpt{Text: strings.TrimPrefix(opening.String(), " ")}.Cut(maxExcerpt)
}

// isProse reports whether a line is mostly letters and digits, and neither a link nor a fence.
func isProse(line string) bool {
	return text.IsWords(line) && !strings.HasPrefix(line, doc.LinkMarker) && !strings.HasPrefix(line, doc.Fence)
}

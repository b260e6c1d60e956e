package cli

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/rivo/uniseg"

	"github.com/gophermcp/gopher-mcp/impl/internal/doc"
	"github.com/gophermcp/gopher-mcp/impl/internal/tool"
)

// wrapPage wraps the prose of some gemtext, and leaves code and drawings alone. A width of 0 wraps nothing.
func wrapPage(page string, width int) string {
	if width == 0 {
		return page
	}
	var wrapped strings.Builder
	preformatted := false
	for line := range strings.Lines(page) {
		if strings.HasPrefix(line, doc.Fence) {
			preformatted = !preformatted
		}
		if !preformatted && !isArt(line) {
			line = wrapLine(line, width)
		}
		wrapped.WriteString(line)
	}
	return wrapped.String()
}

// wrapRemarks is wrapPage for our own words. A command gets a line to itself, so that it can be copied.
func wrapRemarks(remarks string, width int) string {
	if width == 0 {
		return remarks
	}
	var wrapped strings.Builder
	for line := range strings.Lines(remarks) {
		advice, command, hasCommand := strings.Cut(line, tool.BeforeCommand)
		isQuotation := strings.HasSuffix(line, "\"\n") // of a server, whose command must not look like our advice
		if hasCommand && !isQuotation {
			wrapped.WriteString(wrapLine(advice+":\n", width) + "    gopher-mcp " + command)
		} else {
			wrapped.WriteString(wrapLine(line, width))
		}
	}
	return wrapped.String()
}

// isArt tells a drawing or a table from prose, where no fence does: it is laid out with spaces, or mostly signs.
func isArt(line string) bool {
	line = strings.TrimSpace(line)
	letters := 0
	for _, r := range line {
		if unicode.In(r, unicode.Letter, unicode.Number, unicode.Mark) {
			letters++
		}
	}
	return strings.Contains(line, "   ") || strings.Contains(line, "\t") || 2*letters < utf8.RuneCountInString(line)
}

// wrapLine breaks a line between words. A word that is too long is left whole, since it may be a URL.
func wrapLine(line string, width int) string {
	indent := hangingIndent(line)
	if len(indent) > width/2 {
		indent = ""
	}
	var wrapped, row strings.Builder
	used := 0
	for line != "" {
		var word string
		word, line = firstWord(line)
		hasWord := row.Len() > len(indent)
		if hasWord && used+columns(strings.TrimRight(word, " ")) > width {
			wrapped.WriteString(strings.TrimRight(row.String(), " ") + "\n")
			row.Reset()
			word = indent + word
			used = 0
		}
		row.WriteString(word)
		used += columns(word)
	}
	return wrapped.String() + row.String()
}

// hangingIndent returns what the later rows of a line start with.
func hangingIndent(line string) string {
	words := strings.TrimLeft(line, doc.Blanks)
	indent := line[:len(line)-len(words)]
	switch {
	case strings.HasPrefix(words, "> "):
		return indent + "> "
	case strings.HasPrefix(words, "* ") || strings.HasPrefix(words, "- "):
		return indent + "  "
	case strings.HasPrefix(words, doc.LinkMarker) || strings.HasPrefix(words, doc.PromptMarker):
		return indent + "   "
	}
	return indent
}

// firstWord cuts where Unicode allows a break, but not in a URL, nor at the slashes and hyphens of paths and flags.
func firstWord(line string) (word, rest string) {
	state := -1
	isURL := false
	for rest = line; ; {
		_, rest, _, state = uniseg.FirstLineSegmentInString(rest, state)
		word = line[:len(line)-len(rest)]
		last := word[len(word)-1]
		if rest == "" || last == ' ' {
			return word, rest
		}
		isURL = isURL || strings.HasSuffix(word, "://")
		isWithinASCII := last < utf8.RuneSelf && rest[0] < utf8.RuneSelf
		if !isURL && !isWithinASCII {
			return word, rest
		}
	}
}

// columns takes a tab for as wide as one can be.
func columns(s string) int { return uniseg.StringWidth(s) + 8*strings.Count(s, "\t") }

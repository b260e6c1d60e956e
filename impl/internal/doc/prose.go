package doc

import (
	"strings"
	"unicode/utf8"

	"github.com/gophermcp/gopher-mcp/impl/internal/text"
)

// Prose adds a line of plain text, where headings are underlined or marked as in Markdown.
func (b *Builder) Prose(line string) {
	if strings.HasPrefix(line, "#") {
		if isMarkdownHeading(line) {
			b.write(&b.document.headings, line)
		} else {
			b.Line(line)
		}
		return
	}
	if b.previous != "" && underlines(line, b.previous) {
		previousStart := b.text.Len() - len(b.previous) - len("\n")
		b.document.headings = append(b.document.headings, int32(previousStart))
	}
	b.Line(line)

	const longestHeading = 200
	if len(line) <= longestHeading && !b.document.Clipped {
		b.previous = line
	}
}

// isMarkdownHeading is false for code, such as #include, and for a box drawn with #.
func isMarkdownHeading(line string) bool {
	level, words := ParseHeading(line)
	return strings.HasPrefix(line[level:], " ") && !strings.HasSuffix(words, " #") && text.IsWords(words)
}

// underlines tells an underline from a rule across the page by its length.
func underlines(line, heading string) bool {
	if underlineLevel(line) == 0 {
		return false
	}
	width := len(strings.TrimSpace(line))
	words := strings.TrimSpace(heading)
	return width >= utf8.RuneCountInString(words)-2 && width <= len(words)+4 && text.IsWords(words)
}

// underlineLevel returns the level of the heading that a line could underline, or 0.
func underlineLevel(line string) int {
	line = strings.Trim(line, Blanks)
	if len(line) < 3 || strings.Trim(line, line[:1]) != "" {
		return 0
	}
	return strings.IndexByte("=-~", line[0]) + 1
}

// Package gemtext parses text/gemini.
package gemtext

import (
	"strings"

	"github.com/gophermcp/gopher-mcp/generated/model"
	content "github.com/gophermcp/gopher-mcp/impl/internal/text"
	"github.com/gophermcp/gopher-mcp/impl/internal/uri"
)

const (
	// Fence opens and closes a preformatted block.
	Fence = "```"
	// LinkMarker starts a link line.
	LinkMarker = "=>"
	blanks     = " \t" // gemtext has no other white space
)

// Link splits a line that starts with marker into its target and label.
func Link(line, marker string) (target, label string, ok bool) {
	rest, ok := strings.CutPrefix(line, marker)
	if !ok {
		return "", "", false
	}
	target = strings.Trim(rest, blanks)
	if end := strings.IndexAny(target, blanks); end >= 0 {
		target, label = target[:end], strings.TrimLeft(target[end:], blanks)
	}
	return target, label, target != ""
}

// Heading returns a line's level and words. The level is 0 if it is not a heading.
func Heading(line string) (level int, text string) {
	for level < min(3, len(line)) && line[level] == '#' {
		level++
	}
	return level, strings.Trim(line[level:], blanks)
}

var headingTypes = [...]model.LineType{1: model.LineTypeHeading1, 2: model.LineTypeHeading2, 3: model.LineTypeHeading3}

// parse classifies a whole line outside a preformatted block.
func parse(text string, base uri.Reference) model.GemtextLine {
	line := model.GemtextLine{Type: model.LineTypeText, Content: text}
	if target, label, ok := Link(text, LinkMarker); ok {
		line.Type, line.Link = model.LineTypeLink, &model.GemtextLink{URL: base.Resolve(target)}
		if label != "" {
			line.Link.Text = new(content.SanitizeField(label))
		}
	} else if alt, ok := strings.CutPrefix(text, Fence); ok {
		line.Type, line.AltText = model.LineTypePreformat, strings.Trim(alt, blanks)
		line.Language = languages[strings.ToLower(line.AltText)]
	} else if item, ok := strings.CutPrefix(text, "* "); ok {
		line.Type, line.Text = model.LineTypeList, new(strings.Trim(item, blanks))
	} else if quote, ok := strings.CutPrefix(text, ">"); ok {
		line.Type, line.Text = model.LineTypeQuote, new(strings.TrimRight(strings.TrimPrefix(quote, " "), blanks))
	} else if level, words := Heading(text); level > 0 {
		line.Type, line.Level, line.Text = headingTypes[level], level, new(words)
	}
	return line
}

// languages maps the caption of a preformatted block to the language that it names.
var languages = map[string]string{
	"bash": "bash", "sh": "bash", "shell": "bash",
	"cpp": "cpp", "c++": "cpp",
	"go": "go", "golang": "go",
	"javascript": "javascript", "js": "javascript",
	"markdown": "markdown", "md": "markdown",
	"python": "python", "py": "python",
	"ruby": "ruby", "rb": "ruby",
	"rust": "rust", "rs": "rust",
	"text": "text", "txt": "text",
	"typescript": "typescript", "ts": "typescript",
	"yaml": "yaml", "yml": "yaml",
	"c": "c", "css": "css", "html": "html", "java": "java", "json": "json", "kotlin": "kotlin",
	"php": "php", "sql": "sql", "swift": "swift", "toml": "toml", "xml": "xml",
}

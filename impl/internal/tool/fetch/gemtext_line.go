package fetch

import (
	"strings"

	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/impl/internal/doc"
	"github.com/gophermcp/gopher-mcp/impl/internal/text"
	"github.com/gophermcp/gopher-mcp/impl/internal/uri"
)

// lineParser classifies the lines of a window, in order.
type lineParser struct {
	base         uri.Reference
	preformatted bool
	midLine      bool // the window starts inside a line
}

func (p *lineParser) parse(raw string) model.GemtextLine {
	line := model.GemtextLine{Type: model.LineTypeText, Content: raw}
	if p.preformatted {
		line.Type = model.LineTypePreformat
	}
	if p.midLine { // the tail of a line could pass for a link or a fence that the server did not write
		p.midLine = false
		return line
	}
	if !p.preformatted {
		p.classify(&line)
	}
	if strings.HasPrefix(raw, doc.Fence) {
		p.preformatted = !p.preformatted
	}
	return line
}

var headingTypes = [...]model.LineType{1: model.LineTypeHeading1, 2: model.LineTypeHeading2, 3: model.LineTypeHeading3}

// classify completes a whole line outside a preformatted block.
func (p *lineParser) classify(line *model.GemtextLine) {
	if url, label, ok := doc.ParseLink(line.Content, doc.LinkMarker); ok {
		line.Type = model.LineTypeLink
		line.Link = &model.GemtextLink{URL: p.base.Resolve(url)}
		if label != "" {
			line.Link.Text = new(text.SanitizeField(label))
		}
	} else if caption, ok := strings.CutPrefix(line.Content, doc.Fence); ok {
		line.Type = model.LineTypePreformat
		line.AltText = strings.Trim(caption, doc.Blanks)
		line.Language = languages[strings.ToLower(line.AltText)]
	} else if item, ok := strings.CutPrefix(line.Content, "* "); ok {
		line.Type = model.LineTypeList
		line.Text = new(strings.Trim(item, doc.Blanks))
	} else if quote, ok := strings.CutPrefix(line.Content, ">"); ok {
		line.Type = model.LineTypeQuote
		line.Text = new(strings.TrimRight(strings.TrimPrefix(quote, " "), doc.Blanks))
	} else if level, words := doc.ParseHeading(line.Content); level > 0 {
		line.Type = headingTypes[level]
		line.Level = level
		line.Text = new(words)
	}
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

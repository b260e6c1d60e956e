package epub

import (
	"context"
	"encoding/xml"
	"slices"
	"strings"

	"github.com/gophermcp/gopher-mcp/impl/internal/doc"
	"github.com/gophermcp/gopher-mcp/impl/internal/doc/html"
	"github.com/gophermcp/gopher-mcp/impl/internal/text"
	"github.com/gophermcp/gopher-mcp/impl/internal/uri"
)

// item is a line of the table of contents, as it is written.
type item struct {
	level int
	label []byte
	link  string
}

// readContents returns the entries that lead into each member. A book whose contents cannot be read has none.
func (f files) readContents(ctx context.Context, name string) map[string][]html.Entry {
	decoder, err := f.openXML(ctx, name)
	if err != nil {
		return nil
	}
	items := readItems(decoder)
	for i := len(items) - 2; i >= 0; i-- {
		if items[i].link == "" && items[i+1].level > items[i].level { // a part starts with its first chapter
			items[i].link = items[i+1].link
		}
	}
	entries := map[string][]html.Entry{}
	for _, item := range items {
		label := doc.Label(text.Sanitize(string(item.label)))
		if label == "" || item.link == "" {
			continue
		}
		member := f.resolve(name, item.link)
		_, id, _ := strings.Cut(item.link, "#")
		entries[member] = append(entries[member], html.Entry{Label: label, Level: item.level, ID: uri.Unescape(id)})
	}
	return entries
}

// readItems reads the nav element of EPUB 3 and the navMap of EPUB 2 alike, as far as they are well formed.
func readItems(decoder *xml.Decoder) (items []item) {
	inContents := false
	level := 0
	for {
		token, err := decoder.Token()
		if err != nil {
			return items
		}
		inItem := level > 0 && items[len(items)-1].level == level
		switch token := token.(type) {
		case xml.StartElement:
			switch name := token.Name.Local; {
			case !inContents:
				inContents = startsContents(token)
			case isItem(name):
				level++
				items = append(items, item{level: level})
			case name == "rt" || name == "rp": // the readings of a label
				_ = decoder.Skip() // if that fails, so does the next token
			case inItem && name == "br":
				items[len(items)-1].label = append(items[len(items)-1].label, ' ')
			case inItem && (name == "a" || name == "content"):
				items[len(items)-1].link = attribute(token, "href") + attribute(token, "src")
			}
		case xml.CharData:
			if inItem {
				items[len(items)-1].label = append(items[len(items)-1].label, token...)
			}
		case xml.EndElement:
			if name := token.Name.Local; inContents && (name == "nav" || name == "navMap") {
				return items
			}
			if level > 0 && isItem(token.Name.Local) {
				level--
			}
		}
	}
}

func startsContents(element xml.StartElement) bool {
	isTOC := slices.Contains(strings.Fields(attribute(element, "type")), "toc")
	return element.Name.Local == "navMap" || element.Name.Local == "nav" && isTOC
}

func isItem(name string) bool { return name == "li" || name == "navPoint" }

func attribute(element xml.StartElement, name string) string {
	for _, a := range element.Attr {
		if a.Name.Local == name {
			return a.Value
		}
	}
	return ""
}

package gopher

import (
	"iter"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/gophermcp/gopher-mcp/generated/model"
	content "github.com/gophermcp/gopher-mcp/impl/internal/text"
	"github.com/gophermcp/gopher-mcp/impl/internal/uri"
)

// menuLines yields the lines before the terminator that are not empty, and where each starts.
func menuLines(reply string) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		body := strings.TrimPrefix(reply, "\ufeff")
		for start, line := range content.Lines(body) {
			if line != "" && (strings.Trim(line, " \t") == "." || !yield(len(reply)-len(body)+start, line)) {
				return
			}
		}
	}
}

// itemReader parses menu lines from their raw bytes, so that a selector in any charset survives its URL.
type itemReader struct {
	charset content.Charset
	// root returns the scheme and authority of a link, or "" if the host is not one.
	root func(host string, port int) string

	// Most lines of a menu name the same server.
	lastHost, lastRoot string
	lastPort           int
}

// explicitRoot always writes the port, as next_url always has.
func explicitRoot(host string, port int) string {
	if _, err := uri.NormalizeHost(host); err != nil {
		return ""
	}
	return Plain.Name + "://" + uri.Endpoint{Host: strings.Trim(strings.TrimSpace(host), "[]"), Port: port}.String()
}

func (r *itemReader) item(line string) model.GopherMenuItem {
	line = uncoloured(line)
	display, rest, _ := strings.Cut(line, "\t")
	selector, rest, _ := strings.Cut(rest, "\t")
	host, rest, wellFormed := strings.Cut(rest, "\t")
	port, _, _ := strings.Cut(rest, "\t")
	if !wellFormed { // nothing is dropped: what is not an item is prose
		if !strings.HasPrefix(line, string(Info)) {
			display = string(Info) + strings.ReplaceAll(line, "\t", " ")
		}
		return model.GopherMenuItem{Type: string(Info), Title: field(display[len(Info):], r.charset)}
	}

	itemType := Info
	first, size := utf8.DecodeRuneInString(display)
	if first != utf8.RuneError && unicode.IsPrint(first) {
		itemType = ItemType(display[:size])
	} else if first == '\x1b' || first == utf8.RuneError { // it starts a colour or a letter, which the title needs whole
		size = 0
	}
	item := model.GopherMenuItem{
		Type: string(itemType), Title: field(display[size:], r.charset),
		Selector: field(selector, r.charset), Host: field(host, r.charset), Port: defaultPort,
	}
	if number, err := strconv.ParseUint(strings.TrimSpace(port), 10, 16); err == nil {
		item.Port = int(number)
	}

	if external, ok := strings.CutPrefix(item.Selector, "URL:"); ok && strings.TrimSpace(external) != "" {
		item.NextURL = strings.TrimSpace(external)
	} else if itemType != Info {
		if item.Host != r.lastHost || item.Port != r.lastPort {
			r.lastHost, r.lastPort, r.lastRoot = item.Host, item.Port, r.root(item.Host, item.Port)
		}
		if r.lastRoot != "" {
			item.NextURL = r.lastRoot + itemPath(itemType, selector)
		}
	}
	return item
}

// uncoloured drops a colour that stands before the type of a whole item.
func uncoloured(line string) string {
	if plain := content.TrimColours(line); plain != line && strings.Count(plain, "\t") >= 3 && ItemType(plain[:1]).isOneOf("013579gIhi") {
		return plain
	}
	return line
}

func field(raw string, charset content.Charset) string {
	return content.SanitizeField(charset.Decode(raw).Text)
}

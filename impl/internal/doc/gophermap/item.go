package gophermap

import (
	"iter"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/gophermcp/gopher-mcp/impl/internal/text"
	"github.com/gophermcp/gopher-mcp/impl/internal/uri"
)

// Lines yields the lines before the terminator that are not empty, and where each starts.
func Lines(menu string) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		body := strings.TrimPrefix(menu, "\ufeff")
		skipped := len(menu) - len(body)
		for start, line := range text.Lines(body) {
			if line == "" {
				continue
			}
			isTerminator := strings.Trim(line, " \t") == "."
			if isTerminator || !yield(skipped+start, line) {
				return
			}
		}
	}
}

// Item is one line of a menu, sanitized.
type Item struct {
	Type     ItemType
	Title    string
	Selector string
	Host     string
	Port     int
	URL      string // empty if it leads nowhere
}

// Parser reads items from their raw bytes, so that a selector in any charset survives its URL.
type Parser struct {
	Charset text.Charset
	// Root returns the scheme and authority of a link, or "" if the host is not one.
	Root func(host string, port int) string
	// PartsWords has a separator in a title leave a space, as text.Sanitize does.
	PartsWords bool

	mirrored ItemType // the type that a mirror item has at this point

	// Most lines of a menu name the same server.
	lastHost string
	lastPort int
	lastRoot string
}

// Parse drops nothing: a line that is not an item becomes an info item.
func (p *Parser) Parse(line string) Item {
	line = uncoloured(line)
	display, rest, _ := strings.Cut(line, "\t")
	selector, rest, _ := strings.Cut(rest, "\t")
	host, rest, wellFormed := strings.Cut(rest, "\t")
	port, _, _ := strings.Cut(rest, "\t")
	if !wellFormed {
		title, isInfo := strings.CutPrefix(display, string(Info))
		if !isInfo {
			title = strings.ReplaceAll(line, "\t", " ")
		}
		return Item{Type: Info, Title: p.title(title)}
	}

	itemType, title := cutType(display)
	item := Item{
		Type:     itemType,
		Title:    p.title(title),
		Selector: p.field(selector),
		Host:     p.field(host),
		Port:     uri.Gopher.DefaultPort,
	}
	if number, err := strconv.ParseUint(strings.TrimSpace(port), 10, 16); err == nil {
		item.Port = int(number)
	}
	if itemType.canBeMirrored() {
		p.mirrored = itemType
	}
	item.URL = p.urlOf(item, selector)
	return item
}

func cutType(display string) (_ ItemType, title string) {
	first, size := utf8.DecodeRuneInString(display)
	switch {
	case first == '\x1b' || first == utf8.RuneError: // it starts a colour or a letter, which the title needs whole
		return Info, display
	case !unicode.IsPrint(first):
		return Info, display[size:]
	}
	return ItemType(display[:size]), display[size:]
}

func (p *Parser) urlOf(item Item, rawSelector string) string {
	if external := externalURL(item.Selector); external != "" {
		return external
	}
	if item.Type == Info {
		return ""
	}
	if item.Host != p.lastHost || item.Port != p.lastPort {
		p.lastHost = item.Host
		p.lastPort = item.Port
		p.lastRoot = p.Root(item.Host, item.Port)
	}
	if p.lastRoot == "" {
		return ""
	}
	if item.Type == Mirror && p.mirrored != "" {
		return p.lastRoot + p.mirrored.URLPath(rawSelector)
	}
	return p.lastRoot + item.Type.URLPath(rawSelector)
}

// externalURL returns where a URL: selector leads, or "". Servers that make every selector absolute write /URL:.
func externalURL(selector string) string {
	if url, ok := strings.CutPrefix(selector, "URL:"); ok {
		return strings.TrimSpace(url)
	}
	prefix, url, _ := strings.Cut(strings.TrimPrefix(selector, "/"), ":")
	url = strings.TrimSpace(url)
	if strings.EqualFold(prefix, "URL") && uri.Split(url).Scheme != "" {
		return url
	}
	return ""
}

// StartAfter tells the parser of the lines before the first that it will read, nearest first,
// since a mirror item takes its type from one of them.
func (p *Parser) StartAfter(earlier iter.Seq[string]) {
	for line := range earlier {
		line = uncoloured(line)
		if itemType, _ := cutType(line); hasAllFields(line) && itemType.canBeMirrored() {
			p.mirrored = itemType
			return
		}
	}
}

func (p *Parser) field(raw string) string { return text.SanitizeField(p.Charset.Decode(raw).Text) }

func (p *Parser) title(raw string) string {
	if p.PartsWords {
		return text.Sanitize(p.Charset.Decode(raw).Text)
	}
	return p.field(raw)
}

// uncoloured drops a colour that stands before the type of a whole item.
func uncoloured(line string) string {
	plain := text.TrimColours(line)
	if plain != line && hasAllFields(plain) && ItemType(plain[:1]).isOneOf("013579gIhi") {
		return plain
	}
	return line
}

func hasAllFields(line string) bool { return strings.Count(line, "\t") >= 3 }

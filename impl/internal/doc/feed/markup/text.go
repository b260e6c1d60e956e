package markup

import (
	"html"
	"slices"
	"strconv"
	"strings"

	"github.com/gophermcp/gopher-mcp/impl/internal/text"
)

// Field sanitizes decoded text, in which an entity may have spelled any character.
func Field(chars string) string { return strings.TrimSpace(text.SanitizeField(chars)) }

// Unescape decodes the entities of XML and HTML. An & that starts none stays, as in a URL's &copy=1.
func Unescape(chars string) string {
	const longestEntity = 32
	if !strings.Contains(chars, "&") {
		return chars
	}
	var decoded strings.Builder
	decoded.Grow(len(chars))
	for {
		at := strings.IndexByte(chars, '&')
		if at < 0 {
			return decoded.String() + chars
		}
		decoded.WriteString(chars[:at])
		chars = chars[at:]
		entity := chars[:1]
		end := strings.IndexAny(text.Prefix(chars[1:], longestEntity), ";& =")
		if end > 0 && chars[end+1] == ';' {
			entity = chars[:end+2]
		}
		decoded.WriteString(character(entity))
		chars = chars[len(entity):]
	}
}

// character returns what an entity stands for, or the entity itself if it is unknown.
func character(entity string) string {
	if entity == "&" {
		return entity
	}
	if digits, isNumber := strings.CutPrefix(strings.ToLower(entity), "&#x"); isNumber {
		code, _ := strconv.ParseUint(strings.TrimSuffix(digits, ";"), 16, 21)
		return string(rune(code)) // HTML would read a control such as &#x9b; as windows-1252
	}
	decoded := html.UnescapeString(entity)
	if len(decoded) > 1 && strings.HasSuffix(decoded, ";") { // only its start is a name, as in &notes;
		return entity
	}
	return decoded
}

// Text returns the start of the text in markup, decoded and without its tags.
func Text(markup string) string {
	const most = 8000
	s := Scanner{text.Prefix(strings.TrimSpace(markup), most)}
	if !strings.Contains(s.Rest, "<") {
		return Unescape(s.Rest)
	}
	var chars strings.Builder
	for t := s.Next(); t.Kind != EndOfText; t = s.Next() {
		switch {
		case t.Kind == characters:
			chars.WriteString(Unescape(t.Text))
		case t.Kind == cdata:
			chars.WriteString(t.Text)
		case t.partsWords():
			chars.WriteByte(' ')
		}
	}
	return chars.String()
}

func (t Token) partsWords() bool {
	inline := []string{"a", "b", "i", "u", "em", "strong", "span", "code", "sub", "sup", "abbr"}
	return !slices.ContainsFunc(inline, t.Is)
}

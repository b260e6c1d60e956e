package html

import (
	"errors"
	"io"
	"iter"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/gophermcp/gopher-mcp/impl/internal/text"
)

// token is good until the next one is read.
type token struct {
	kind       html.TokenType
	text       string // as it is written
	isLiteral  bool   // an & in the text starts no entity
	name       string // of a tag, in lower case and without the prefix of a namespace
	element    atom.Atom
	attributes []attribute
}

// tokens reads HTML and XHTML alike.
type tokens struct {
	tokenizer *html.Tokenizer
	rest      string // the source, from the next token on
	current   token
}

func newTokens(source string) *tokens {
	t := &tokens{rest: source}
	t.startWith("")
	return t
}

// startWith takes a new tokenizer, which reads tag and then the rest.
func (t *tokens) startWith(tag string) {
	t.tokenizer = html.NewTokenizer(io.MultiReader(strings.NewReader(tag), strings.NewReader(t.rest)))
	t.tokenizer.AllowCDATA(true)
}

// next returns nil at the end.
func (t *tokens) next() *token {
	t.tokenizer.SetMaxBuf(0)
	if startsTag(t.rest) && !t.current.startsRawText() {
		t.tokenizer.SetMaxBuf(longTag)
	}
	after := t.read(t.rest)
	switch {
	case t.current.kind != html.ErrorToken:
		t.rest = after
	case errors.Is(t.tokenizer.Err(), html.ErrBufferExceeded):
		t.readLongTag()
	default:
		return nil
	}
	return &t.current
}

// read takes the token that source starts with. Its text and name are cut from there: the tokenizer would copy them.
func (t *tokens) read(source string) (after string) {
	isLiteral := t.current.startsRawText() && t.current.element != atom.Title && t.current.element != atom.Textarea
	t.current = token{kind: t.tokenizer.Next(), isLiteral: isLiteral, attributes: t.current.attributes[:0]}
	written := source[:len(t.tokenizer.Raw())]
	switch t.current.kind {
	case html.TextToken:
		t.current.text = written
		if inside, isCDATA := strings.CutPrefix(written, "<![CDATA["); isCDATA {
			t.current.text = strings.TrimSuffix(inside, "]]>")
			t.current.isLiteral = true
		}
	case html.StartTagToken, html.SelfClosingTagToken, html.EndTagToken:
		t.readTag(written)
	default:
	}
	return source[len(written):]
}

func (t *tokens) readTag(written string) {
	tag := &t.current
	tag.name = nameOf(written)
	tag.element = atom.Lookup([]byte(tag.name))
	for name, value, _ := t.tokenizer.TagAttr(); name != nil; name, value, _ = t.tokenizer.TagAttr() {
		tag.attributes = append(tag.attributes, attribute{name: name, value: value})
	}
	if !tag.startsRawText() {
		t.tokenizer.NextIsNotRawText()
	}
}

func nameOf(tag string) string {
	name := strings.TrimPrefix(tag[len("<"):], "/")
	end := 0
	for name[end] != '>' && name[end] != '/' && !isSpace(name[end]) {
		end++
	}
	return strings.ToLower(name[strings.IndexByte(name[:end], ':')+1 : end])
}

// pieces yields a text of any length in short steps, with its entities decoded.
func (t *token) pieces() iter.Seq[string] {
	return func(yield func(string) bool) {
		for rest := t.text; rest != ""; {
			piece := firstPiece(rest)
			rest = rest[len(piece):]
			if !t.isLiteral {
				piece = html.UnescapeString(piece)
			}
			if !yield(piece) {
				return
			}
		}
	}
}

// firstPiece splits no entity, and if it can no line or word.
func firstPiece(all string) string {
	const most, half = 16 << 10, 8 << 10
	if len(all) <= most {
		return all
	}
	piece := text.Prefix(all, most)
	for _, boundary := range []byte{'\n', ' ', '&'} {
		if at := strings.LastIndexByte(piece[half:], boundary); at >= 0 {
			return strings.TrimSuffix(piece[:half+at], "\r")
		}
	}
	return piece
}

// startsRawText is true of an element in which < starts no tag. XHTML's <script/> must not swallow the page,
// and what a browser with scripts and frames passes over is markup to us.
func (t *token) startsRawText() bool {
	switch t.element {
	case atom.Script, atom.Style, atom.Title, atom.Textarea, atom.Xmp, atom.Plaintext:
		return t.kind == html.StartTagToken
	default:
		return false
	}
}

func startsTag(source string) bool {
	name, isMarkup := strings.CutPrefix(source, "<")
	name = strings.TrimPrefix(name, "/")
	return isMarkup && name != "" && 'a' <= name[0]|0x20 && name[0]|0x20 <= 'z'
}

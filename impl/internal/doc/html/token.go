package html

import (
	"io"
	"iter"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/gophermcp/gopher-mcp/impl/internal/text"
)

const (
	cdataStart = "<![CDATA["
	cdataEnd   = "]]>"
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

// tokens reads HTML and XHTML alike. Texts and names are cut from the source, since the tokenizer would copy them.
type tokens struct {
	tokenizer *html.Tokenizer
	rest      string    // the source, from the next token on
	raw       atom.Atom // the element, such as script, whose text comes next and has no tags
	current   token
}

func newTokens(source string) *tokens {
	t := &tokens{rest: source}
	t.restart()
	return t
}

func newTokenizer(parts ...io.Reader) *html.Tokenizer {
	tokenizer := html.NewTokenizer(io.MultiReader(parts...))
	tokenizer.AllowCDATA(true)
	tokenizer.SetMaxBuf(maxToken)
	return tokenizer
}

// restart goes on with a new tokenizer.
func (t *tokens) restart() {
	if t.raw == 0 {
		t.tokenizer = newTokenizer(strings.NewReader(t.rest))
		return
	}
	t.tokenizer = newTokenizer(strings.NewReader("<"+t.raw.String()+">"), strings.NewReader(t.rest))
	t.tokenizer.Next()
}

// next returns nil at the end.
func (t *tokens) next() *token {
	t.current = token{kind: t.tokenizer.Next(), attributes: t.current.attributes[:0]}
	size := len(t.tokenizer.Raw())
	if size >= maxToken {
		t.readLong()
		return &t.current
	}
	written := t.rest[:size]
	t.rest = t.rest[size:]
	switch t.current.kind {
	case html.ErrorToken:
		return nil
	case html.TextToken:
		t.readText(written)
		t.raw = 0
	case html.StartTagToken, html.SelfClosingTagToken, html.EndTagToken:
		t.readTag(written)
		if len(t.current.attributes) > usualAttributes {
			t.restart()
		}
	default:
	}
	return &t.current
}

func (t *tokens) readText(written string) {
	inside, isCDATA := strings.CutPrefix(written, cdataStart)
	if isCDATA {
		inside = strings.TrimSuffix(inside, cdataEnd)
	}
	t.current.text = inside
	t.current.isLiteral = isCDATA || t.raw != 0 && t.raw != atom.Title && t.raw != atom.Textarea
}

func (t *tokens) readTag(written string) {
	tag := &t.current
	name, hasPrefix := nameOf(written)
	tag.name = name
	tag.element = atom.Lookup([]byte(tag.name))
	for key, value, _ := t.tokenizer.TagAttr(); key != nil; key, value, _ = t.tokenizer.TagAttr() {
		tag.attributes = append(tag.attributes, attribute{name: key, value: value})
	}
	if tag.startsRawText() && !hasPrefix {
		t.raw = tag.element
	} else {
		t.raw = 0
		t.tokenizer.NextIsNotRawText()
	}
}

func nameOf(tag string) (name string, hasPrefix bool) {
	name = strings.TrimPrefix(tag[len("<"):], "/")
	end := 0
	for name[end] != '>' && name[end] != '/' && !isSpace(name[end]) {
		end++
	}
	start := strings.IndexByte(name[:end], ':') + 1
	return strings.ToLower(name[start:end]), start > 0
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
	const most, half = maxPiece, maxPiece / 2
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

// Package html reads the text and the links of an HTML, XHTML or SVG document.
package html

import (
	"cmp"
	"context"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/gophermcp/gopher-mcp/impl/internal/doc"
	"github.com/gophermcp/gopher-mcp/impl/internal/text"
)

const maxBase = 8192

// Decode keeps the readable text, with each block's links after it.
func Decode(ctx context.Context, source doc.Source) (*doc.Document, error) {
	decoded := source.TextUntil(ctx)
	page := doc.NewBuilder(ctx, decoded, source.Allowance)
	book := NewBook(page)
	book.Add(decoded.Text, source.Base(), nil)
	document, err := page.Finish()
	if err == nil && !book.HasWords() && decoded.Text != "" {
		document.Note = "The page has no text. It may consist of pictures, or need scripts, which are not run here."
	}
	return document, err
}

// Book writes one document after another to a page.
type Book struct {
	page     *doc.Builder
	outline  outline
	notes    noteMarks
	hasWords bool
}

// NewBook returns one that writes to page.
func NewBook(page *doc.Builder) *Book {
	return &Book{page: page, outline: outline{page: page}, notes: noteMarks{}}
}

// HasWords reports whether any document had text of its own.
func (b *Book) HasWords() bool { return b.hasWords }

// Add writes a sanitized document, with a heading for each entry that leads into it.
// It builds no tree, so no nesting can slow it down.
func (b *Book) Add(source string, base doc.Base, entries []Entry) {
	b.outline.start(entries)
	r := &reader{block: block{page: b.page, outline: &b.outline, base: base}, notes: b.notes}
	tokens := newTokens(source)
	for t := tokens.next(); t != nil && !b.page.Done(); t = tokens.next() {
		r.read(t)
	}
	r.closeSpans(0)
	r.block.closeLink()
	r.block.end()
	b.outline.writeDue()
	b.hasWords = b.hasWords || r.hasWords
}

// Skip writes the entries that lead to a document that cannot be added.
func (b *Book) Skip(entries []Entry) {
	b.outline.due = append(b.outline.due, entries...)
	b.outline.writeDue()
}

// reader turns tokens into blocks.
type reader struct {
	block  block
	spans  []span
	lists  stack[list]
	tables stack[table]
	notes  noteMarks

	root     atom.Atom // the first element
	rebased  bool
	hasWords bool
}

func (r *reader) read(t *token) {
	switch t.kind {
	case html.TextToken:
		for piece := range t.pieces() {
			if r.block.page.Done() {
				break
			}
			r.readText(piece)
			r.block.limit()
		}
	case html.StartTagToken, html.SelfClosingTagToken:
		r.open(t)
		r.block.limit()
	case html.EndTagToken:
		r.close(t)
		r.block.limit()
	default:
	}
}

func (r *reader) readText(words string) {
	inside := r.innermost()
	if inside.effect == title {
		r.block.page.Title(text.Sanitize(words))
		return
	}
	endsDoctype := !r.hasWords && strings.TrimSpace(words) == "]>" // the tokenizer ends one at its first >
	if inside.isSilent() || endsDoctype {
		return
	}
	r.hasWords = r.hasWords || strings.TrimSpace(words) != ""
	if inside.place == inFormula {
		r.writeSymbols(words)
	} else {
		r.block.write(words)
	}
}

func (r *reader) open(tag *token) {
	r.root = cmp.Or(r.root, tag.element)
	r.closeSpansBefore(tag.element)
	opened := r.spanOf(tag)
	if opened.effect != hidden && opened.effect != title {
		r.openElement(tag)
	}
	if id := tag.anchor(); id != "" {
		r.reach(id, opened)
	}
	if isVoid(tag.element) {
		return
	}
	r.openSpan(opened, tag)
	if tag.kind == html.SelfClosingTagToken {
		r.close(tag)
	}
}

func (r *reader) openElement(tag *token) {
	switch tag.element {
	case atom.Base:
		if href := tag.url("href"); href != "" && len(href) <= maxBase && !r.rebased { // only the first counts
			r.block.base = r.block.base.Rebase(href)
			r.rebased = true
		}
	case atom.A:
		r.block.openLink(tag.url("href"))
	case atom.Img:
		r.block.addLink(tag.url("src"), tag.attribute("alt"))
	case atom.Image:
		r.block.addLink(cmp.Or(tag.url("href"), tag.url("xlink:href")), "")
	case atom.Area:
		r.linkApart(tag.url("href"), tag.attribute("alt"))
	case atom.Frame, atom.Iframe, atom.Embed, atom.Audio, atom.Video, atom.Source:
		r.linkApart(tag.url("src"), cmp.Or(tag.attribute("title"), tag.attribute("name")))
	case atom.Object:
		r.linkApart(tag.url("data"), tag.attribute("title"))
	case atom.Meta:
		r.linkApart(tag.refreshTarget(), "This page redirects to here")
	case atom.Br:
		r.breakLine()
	default:
		r.markInline(tag.element, "“")
		r.openBlock(tag)
	}
}

// linkApart adds a link whose label is no part of the text around it.
func (r *reader) linkApart(target, label string) {
	if leadsAnywhere(target) {
		r.block.end()
		r.block.addLink(target, label)
		r.block.end()
	}
}

func (r *reader) close(tag *token) {
	if isVoid(tag.element) {
		return
	}
	if wasShown := r.closeSpansAt(tag); !wasShown {
		return
	}
	if tag.element == atom.A {
		r.block.closeLink()
	}
	r.markInline(tag.element, "”")
	r.closeBlock(roleOf(tag.element))
}

// markInline writes what stands for either end of an element within a line.
func (r *reader) markInline(element atom.Atom, quote string) {
	switch element {
	case atom.Del, atom.S, atom.Strike:
		r.block.write("~~")
	case atom.Q:
		r.block.write(quote)
	case atom.Button, atom.Label, atom.Input, atom.Svg, atom.Math:
		r.block.keepApart()
	default:
	}
}

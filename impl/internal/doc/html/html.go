// Package html reads the text and the links of an HTML document.
package html

import (
	"cmp"
	"context"
	"strings"

	"golang.org/x/net/html/atom"

	"github.com/gophermcp/gopher-mcp/impl/internal/doc"
	"github.com/gophermcp/gopher-mcp/impl/internal/text"
)

const maxBase = 8192

// Decode keeps the readable text, with each block's links after it.
func Decode(ctx context.Context, source doc.Source) (*doc.Document, error) {
	decoded := source.Text()
	page := doc.NewBuilder(ctx, decoded, source.Allowance)
	Write(page, decoded.Text, source.Base())
	return page.Finish()
}

// Write adds sanitized HTML to a page. It builds no tree, so no nesting can slow it down.
func Write(page *doc.Builder, source string, base doc.Base) {
	r := &reader{block: block{page: page, base: base}}
	tokens := scanner{rest: source}
	for !tokens.done() && !page.Done() {
		r.read(tokens.next())
	}
	r.block.closeLink()
	r.block.end()
}

// reader turns tokens into blocks.
type reader struct {
	block   block
	rebased bool
	lists   stack[list]
	tables  stack[table]

	// hidden is the element whose content is being left out, and hiddenDepth is how many like it are open.
	hidden      atom.Atom
	hiddenDepth int
	raised      bool // a sup element has just started
}

func (r *reader) read(t token) {
	switch {
	case r.hidden != 0:
		r.skip(t)
	case t.kind == textToken:
		r.write(t.text)
	case t.kind == endTag:
		r.close(t.element)
	case t.kind == startTag:
		r.open(t)
		if t.selfClosing && t.element != atom.Br {
			r.close(t.element)
		}
	}
	r.block.limit()
}

func (r *reader) skip(t token) {
	switch {
	case t.kind == textToken && r.hidden == atom.Title:
		r.block.page.Title(text.Sanitize(t.text))
	case t.element != r.hidden || t.selfClosing:
	case t.kind == startTag:
		r.hiddenDepth++
	case t.kind == endTag && r.hiddenDepth > 1:
		r.hiddenDepth--
	case t.kind == endTag:
		r.hidden = 0
	}
}

func (r *reader) write(words string) {
	if r.raised && strings.IndexAny(words, "0123456789-−") == 0 { // ten squared is not 102
		r.block.write("^")
	}
	r.raised = false
	r.block.write(words)
}

func (r *reader) open(tag token) {
	switch tag.element {
	case atom.Title, atom.Script, atom.Style, atom.Svg, atom.Template:
		if !tag.selfClosing {
			r.hidden = tag.element
			r.hiddenDepth = 1
		}
	case atom.Base:
		if href := tag.url("href"); href != "" && len(href) <= maxBase && !r.rebased { // only the first counts
			r.block.base = r.block.base.Rebase(href)
			r.rebased = true
		}
	case atom.A:
		r.block.openLink(tag.url("href"))
	case atom.Img:
		r.block.addLink(tag.url("src"), tag.attribute("alt"))
	case atom.Area:
		r.linkApart(tag.url("href"), tag.attribute("alt"))
	case atom.Frame, atom.Iframe, atom.Embed, atom.Audio, atom.Video, atom.Source:
		r.linkApart(tag.url("src"), cmp.Or(tag.attribute("title"), tag.attribute("name")))
	case atom.Object:
		r.linkApart(tag.url("data"), tag.attribute("title"))
	case atom.Meta:
		r.linkApart(tag.refreshTarget(), "This page redirects to here")
	case atom.Sup:
		r.raised = true
	case atom.Del, atom.S, atom.Strike:
		r.block.write("~~")
	case atom.Br:
		r.breakLine()
	default:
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

func (r *reader) close(element atom.Atom) {
	switch element {
	case atom.A:
		r.block.closeLink()
	case atom.Sup:
		r.raised = false
	case atom.Del, atom.S, atom.Strike:
		r.block.write("~~")
	default:
		r.closeBlock(roleOf(element))
	}
}

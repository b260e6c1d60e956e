// Package html decodes HTML and XHTML.
package html

import (
	"cmp"
	"context"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/gophermcp/gopher-mcp/impl/internal/doc"
	"github.com/gophermcp/gopher-mcp/impl/internal/text"
	"github.com/gophermcp/gopher-mcp/impl/internal/uri"
)

// Decode keeps a document's readable text, with each block's links after it.
// It reads tokens and builds no tree, so no nesting can slow it down.
func Decode(ctx context.Context, source doc.Source) (*doc.Document, error) {
	decoded := source.Text()
	h := &reader{Builder: doc.NewBuilder(ctx, decoded), base: uri.Split(source.URL)}
	tokens := html.NewTokenizer(strings.NewReader(decoded.Text))
	for !h.Done() && tokens.Next() != html.ErrorToken {
		switch token := tokens.Token(); token.Type {
		case html.TextToken:
			h.write(token.Data)
		case html.StartTagToken:
			h.open(token)
		case html.SelfClosingTagToken: // XHTML's <script/> must not swallow the page
			tokens.NextIsNotRawText()
			h.open(token)
			h.close(token.DataAtom)
		case html.EndTagToken:
			h.close(token.DataAtom)
		}
	}
	h.closeAnchor()
	h.endBlock()
	return h.Finish()
}

const maxBase = 8192

type reader struct {
	*doc.Builder
	base    uri.Reference
	rebased bool

	block        strings.Builder
	marker       string // the gemtext marker of the block
	anchors      []anchor
	openAnchor   int       // counts from 1; 0 if every anchor is closed
	inside       atom.Atom // an element whose text is not part of the page
	preformatted bool
}

type anchor struct {
	url        string
	start, end int // of its label in the block
}

var blockMarkers = map[atom.Atom]string{
	atom.H1: "# ", atom.H2: "## ", atom.H3: "### ", atom.H4: "### ", atom.H5: "### ", atom.H6: "### ",
	atom.Li: "* ", atom.Blockquote: "> ",
	atom.P: "", atom.Div: "", atom.Br: "", atom.Hr: "", atom.Tr: "", atom.Dt: "", atom.Dd: "", atom.Pre: "",
	atom.Ul: "", atom.Ol: "", atom.Table: "", atom.Section: "", atom.Article: "", atom.Header: "", atom.Footer: "",
	atom.Nav: "", atom.Main: "", atom.Aside: "", atom.Figure: "", atom.Figcaption: "", atom.Center: "", atom.Address: "",
}

func (h *reader) write(words string) {
	words = text.Sanitize(words) // an entity can spell any character
	switch h.inside {
	case 0:
		h.block.WriteString(words)
	case atom.Title:
		h.Title(words)
	}
}

func (h *reader) open(tag html.Token) {
	if h.inside != 0 {
		return
	}
	if marker, isBlock := blockMarkers[tag.DataAtom]; isBlock && (!h.preformatted || tag.DataAtom == atom.Pre) {
		h.endBlock()
		h.marker, h.preformatted = cmp.Or(marker, h.marker), tag.DataAtom == atom.Pre
		return
	}
	switch tag.DataAtom {
	case atom.Title, atom.Script, atom.Style, atom.Iframe, atom.Noembed, atom.Noframes, atom.Noscript, atom.Svg, atom.Template:
		h.inside = tag.DataAtom
	case atom.Br:
		h.write("\n")
	case atom.Td, atom.Th:
		h.write(" ")
	case atom.Base:
		if href := attribute(tag, "href"); href != "" && len(href) <= maxBase && !h.rebased { // only the first counts
			h.base, h.rebased = uri.Split(h.base.Resolve(href)), true
		}
	case atom.A:
		h.closeAnchor()
		if h.addAnchor(attribute(tag, "href"), "") {
			h.openAnchor = len(h.anchors)
		}
	case atom.Img:
		h.addAnchor(attribute(tag, "src"), attribute(tag, "alt"))
	}
}

// addAnchor writes label, and reports whether target leads anywhere.
func (h *reader) addAnchor(target, label string) bool {
	start := h.block.Len()
	h.write(label)
	if scheme := uri.Split(target).Scheme; target == "" || target[0] == '#' || scheme == "javascript" || scheme == "data" {
		return false
	}
	h.anchors = append(h.anchors, anchor{target, start, h.block.Len()})
	return true
}

func (h *reader) close(tag atom.Atom) {
	switch _, isBlock := blockMarkers[tag]; {
	case h.inside != 0:
		if tag == h.inside {
			h.inside = 0
		}
	case isBlock && (!h.preformatted || tag == atom.Pre):
		h.endBlock()
		h.marker, h.preformatted = "", false
	case tag == atom.A:
		h.closeAnchor()
	}
}

func (h *reader) closeAnchor() {
	if h.openAnchor > 0 {
		h.anchors[h.openAnchor-1].end, h.openAnchor = h.block.Len(), 0
	}
}

func (h *reader) endBlock() {
	var around []anchor // a link that wraps the next block takes its label from there
	if last := h.openAnchor - 1; last >= 0 && last == len(h.anchors)-1 && strings.TrimSpace(h.block.String()[h.anchors[last].start:]) == "" {
		around, h.anchors, h.openAnchor = []anchor{{url: h.anchors[last].url}}, h.anchors[:last], 0
	}
	h.closeAnchor()
	block := h.block.String()
	label := func(link anchor) string { return doc.Label(block[link.start:link.end]) }
	switch words := strings.Join(strings.FieldsFunc(block, isHTMLSpace), " "); {
	case words == "":
	case h.preformatted:
		lines := "\n" + strings.Trim(text.UnixLines(block), "\n")
		h.Line(doc.Fence, strings.ReplaceAll(lines, "\n"+doc.Fence, "\n"+doc.Inert(doc.Fence)), "\n", doc.Fence)
	case strings.HasPrefix(h.marker, "#"):
		h.Heading(h.marker, words)
	case len(h.anchors) != 1 || label(h.anchors[0]) != words: // a block that is one link is not said twice
		h.Line(doc.Inert(h.marker + words))
	}
	for _, link := range h.anchors {
		if !h.Done() {
			h.Link(h.base.Resolve(link.url), label(link))
		}
	}
	h.block.Reset()
	h.anchors, h.openAnchor = append(h.anchors[:0], around...), len(around)
}

func isHTMLSpace(r rune) bool { return r <= ' ' }

func attribute(tag html.Token, name string) string {
	for _, attr := range tag.Attr {
		if attr.Key == name {
			return strings.TrimSpace(text.SanitizeField(attr.Val))
		}
	}
	return ""
}

package html

import (
	"slices"
	"strings"

	"golang.org/x/net/html/atom"
)

// maxSpans is how deep elements are followed. Past it their text is written as if they had ended.
const maxSpans = 64

// A span is an open element that has an effect on its text, or that lies in one that has.
// Outside those, nothing needs to know which elements are open.
type span struct {
	name    string
	element atom.Atom
	effect  effect
	place   place
	start   position // of its text
	target  string   // the ID that it links to
	formula formula
}

// place is the language that an element's content is in.
type place int

const (
	inProse place = iota
	inFormula
	inDrawing
	inLettering // the text of a drawing
)

func (s *span) isSilent() bool { return s.effect == hidden || s.place == inDrawing }

var noSpan span

func (r *reader) innermost() *span {
	if len(r.spans) == 0 {
		return &noSpan
	}
	return &r.spans[len(r.spans)-1]
}

func (r *reader) spanOf(tag *token) span {
	parent := r.innermost()
	s := span{name: tag.name, element: tag.element, effect: effectOf(tag, parent), place: parent.place}
	switch {
	case tag.element == atom.Math:
		s.place = inFormula
	case tag.element == atom.Svg:
		s.place = inDrawing
	case parent.place == inDrawing && (tag.name == "text" || tag.name == "foreignobject"):
		s.place = inLettering
	case parent.element == atom.Svg && r.root == atom.Svg && (tag.name == "title" || tag.name == "desc"):
		s.place = inLettering // a drawing that is a whole page says what it shows; an icon in a page does not
		s.effect = none
	}
	if s.effect == noteMark || s.effect == innerLink {
		_, s.target, _ = strings.Cut(tag.url("href"), "#")
	}
	return s
}

func (r *reader) openSpan(s span, tag *token) {
	if len(r.spans) == 0 && s.effect == none && s.place == inProse {
		return
	}
	if len(r.spans) == maxSpans {
		r.closeSpans(0)
		return
	}
	switch {
	case s.effect == hidden:
	case s.place == inFormula:
		s.formula = r.openFormula(tag)
	case s.place == inLettering && r.innermost().place == inDrawing:
		r.endParagraph()
	case s.place == inLettering && tag.startsLine():
		r.block.keepApart()
	}
	s.start = r.block.position()
	r.spans = append(r.spans, s)
	r.block.write(s.formula.opening)
}

// closeSpans closes all but the outermost ones.
func (r *reader) closeSpans(keep int) {
	for len(r.spans) > keep {
		s := *r.innermost()
		r.spans = r.spans[:len(r.spans)-1]
		switch {
		case s.effect == hidden:
		case s.place == inFormula:
			r.closeFormula(s)
		case s.place == inLettering && r.innermost().place == inDrawing:
			r.endParagraph()
		default:
			r.applyEffect(s)
		}
	}
}

// closeSpansBefore closes those whose end tag HTML lets a writer leave out before this one.
func (r *reader) closeSpansBefore(next atom.Atom) {
	for len(r.spans) > 0 && endsBefore(r.innermost().element, next) {
		r.closeSpans(len(r.spans) - 1)
	}
}

// closeSpansAt closes the span that a tag ends, and reports whether the tag is one of the page that is shown.
func (r *reader) closeSpansAt(end *token) (wasShown bool) {
	for i, s := range slices.Backward(r.spans) {
		if s.name == end.name {
			r.closeSpans(i)
			return s.effect != hidden
		}
	}
	// It is a stray tag, or it ends an element around the spans. Only a block can hold other blocks.
	if holdsBlocks(end.element) {
		r.closeSpans(0)
	}
	r.closeSpansBefore(atom.P)
	return r.innermost().effect != hidden
}

package html

import (
	"bytes"

	"golang.org/x/net/html/atom"
)

// effect is what an element does to its text, so that what is no part of a sentence never joins its words.
type effect int

const (
	none effect = iota
	hidden
	title
	aside // it stands beside the sentence, and is moved after its paragraph
	raised
	lowered
	noteMark
	innerLink // it has a fragment, so it may be the mark of a note
	note
)

func effectOf(tag *token, parent *span) effect {
	if parent.effect == hidden {
		return hidden
	}
	switch tag.name {
	case "title":
		if parent.place == inProse {
			return title
		}
		return hidden
	case "html", "body": // only a script would hide these, until it has run
		return none
	case "script", "style", "template", "datalist", "rp", "annotation", "annotation-xml", "mphantom":
		return hidden
	}
	declared := declaredEffect(tag)
	switch {
	case declared != none:
		return declared
	case tag.element == atom.Rt || tag.element == atom.Rtc:
		return aside
	case tag.element == atom.Sup:
		return raised
	case tag.element == atom.Sub:
		return lowered
	case tag.element == atom.A && tag.has("href", "#"):
		return innerLink
	}
	return none
}

// declaredEffect goes by an element's attributes. A note counts even if it is hidden until its mark is pressed.
func declaredEffect(tag *token) (found effect) {
	for _, a := range tag.attributes {
		switch string(a.name) {
		case "hidden":
			if !bytes.EqualFold(a.value, []byte("until-found")) {
				found = max(found, hidden)
			}
		case "style":
			if hides(a.value) {
				found = max(found, hidden)
			}
		case "aria-hidden": // it repeats the text beside it, unless it is a picture that stands in for that text
			if string(a.value) == "true" && tag.element == atom.Span {
				found = max(found, hidden)
			}
		case "epub:type", "role", "class":
			for word := range bytes.FieldsSeq(a.value) {
				found = max(found, effectOfKind(word, tag))
			}
		}
	}
	return found
}

func hides(style []byte) bool {
	for declaration := range bytes.SplitSeq(bytes.ToLower(style), []byte(";")) {
		property, value, _ := bytes.Cut(declaration, []byte(":"))
		value, _, _ = bytes.Cut(value, []byte("!"))
		switch string(bytes.TrimSpace(property)) + ":" + string(bytes.TrimSpace(value)) {
		case "display:none", "visibility:hidden":
			return true
		}
	}
	return false
}

// effectOfKind knows the words of EPUB and ARIA, and the classes that Project Gutenberg and converters use.
func effectOfKind(word []byte, tag *token) effect {
	isBlock := roleOf(tag.element) != inline
	switch string(bytes.TrimPrefix(word, []byte("doc-"))) {
	case "pagebreak", "pagenum":
		if !isBlock {
			return hidden
		}
	case "noteref", "footnote-ref", "fnanchor":
		return noteMark
	case "footnote", "endnote", "rearnote", "sidenote", "marginnote", "linenum", "lnum":
		if isBlock {
			return note
		}
		if tag.element == atom.Span {
			return aside
		}
	}
	return none
}

// applyEffect rewrites the text of a span that has ended.
func (r *reader) applyEffect(s span) {
	switch s.effect {
	case aside:
		r.block.moveAside(s.start)
	case raised:
		r.block.rewrite(s.start, raise)
	case lowered:
		r.block.rewrite(s.start, lower)
	case noteMark, innerLink:
		r.block.rewrite(s.start, func(before rune, words string) string { return r.bracketMark(s, before, words) })
	default:
	}
}

package html

import "golang.org/x/net/html/atom"

// role is what an element does to the layout of a page.
type role int

const (
	inline role = iota
	paragraph
	heading
	preformatted
	quotation
	bulletedList
	numberedList
	listItem
	wholeTable
	tableRow
	tableCell
)

func roleOf(element atom.Atom) role {
	switch element {
	case atom.P, atom.Div, atom.Hr, atom.Dl, atom.Dt, atom.Dd, atom.Center, atom.Address, atom.Caption,
		atom.Section, atom.Article, atom.Header, atom.Footer, atom.Nav, atom.Main, atom.Aside,
		atom.Figure, atom.Figcaption, atom.Details, atom.Summary, atom.Dialog,
		atom.Form, atom.Fieldset, atom.Legend, atom.Option, atom.Textarea,
		atom.Noscript, atom.Noframes, atom.Noembed, atom.Body:
		return paragraph
	case atom.H1, atom.H2, atom.H3, atom.H4, atom.H5, atom.H6:
		return heading
	case atom.Pre, atom.Xmp, atom.Listing, atom.Plaintext:
		return preformatted
	case atom.Blockquote:
		return quotation
	case atom.Ul, atom.Menu, atom.Dir:
		return bulletedList
	case atom.Ol:
		return numberedList
	case atom.Li:
		return listItem
	case atom.Table:
		return wholeTable
	case atom.Tr:
		return tableRow
	case atom.Td, atom.Th:
		return tableCell
	}
	return inline
}

func holdsBlocks(element atom.Atom) bool { return roleOf(element) != inline && element != atom.P }

// isVoid is true of an element that has no content, and needs no end tag.
func isVoid(element atom.Atom) bool {
	switch element {
	case atom.Area, atom.Base, atom.Br, atom.Col, atom.Embed, atom.Frame, atom.Hr, atom.Img, atom.Input, atom.Link,
		atom.Meta, atom.Param, atom.Source, atom.Track, atom.Wbr:
		return true
	}
	return false
}

// endsBefore reports whether an open element ends where the next one starts.
func endsBefore(open, next atom.Atom) bool {
	switch open {
	case atom.Rt, atom.Rp:
		return next == atom.Rt || next == atom.Rp || next == atom.Rb || next == atom.Rtc || roleOf(next) != inline
	case atom.Rtc:
		return next == atom.Rb || next == atom.Rtc || roleOf(next) != inline
	case atom.Li, atom.Option, atom.Tr:
		return next == open
	case atom.Dt, atom.Dd:
		return next == atom.Dt || next == atom.Dd
	case atom.Td, atom.Th:
		return next == atom.Td || next == atom.Th || next == atom.Tr
	case atom.P, atom.Math, atom.Svg,
		atom.A, atom.Span, atom.Sup, atom.Sub, atom.Font, atom.B, atom.I, atom.Em, atom.Strong, atom.Small:
		return roleOf(next) != inline
	}
	return false
}

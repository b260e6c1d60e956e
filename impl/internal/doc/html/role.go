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

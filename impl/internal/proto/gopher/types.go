package gopher

import (
	"strings"

	content "github.com/gophermcp/gopher-mcp/impl/internal/text"
)

// ItemType is the one character that says what an item is.
type ItemType string

// The item types that have a meaning of their own here.
const (
	Text   ItemType = "0"
	Menu   ItemType = "1"
	Error  ItemType = "3"
	Search ItemType = "7"
	HTML   ItemType = "h"
	Info   ItemType = "i"
)

const menuMedia = "text/x-gophermap"

func (t ItemType) isOneOf(types string) bool { return strings.Contains(types, string(t)) }

// isInteractive reports whether the item is a session for a person: CSO, telnet or tn3270.
func (t ItemType) isInteractive() bool { return t.isOneOf("28T") }

// media returns what a reply of this type is taken to be. An unknown type is text.
func (t ItemType) media() content.Media {
	switch {
	case t == Menu || t == Search:
		return content.Media{Type: menuMedia}
	case t == HTML:
		return content.Media{Type: content.HTML}
	case t.isOneOf("4569gIds;pP:M<"):
		return content.Media{Type: content.Unknown}
	}
	return content.Media{Type: content.PlainText}
}

// Package gophermap reads Gopher menus.
package gophermap

import (
	"strings"
	"unicode/utf8"

	"github.com/gophermcp/gopher-mcp/impl/internal/text"
	"github.com/gophermcp/gopher-mcp/impl/internal/uri"
)

// MediaType is our name for a menu.
const MediaType = "text/x-gophermap"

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
	Mirror ItemType = "+" // another server for the item before it
)

func (t ItemType) isOneOf(types string) bool { return strings.Contains(types, string(t)) }

func (t ItemType) canBeMirrored() bool { return t != Mirror && t != Info && t != Error }

// IsInteractive reports whether the item is a session for a person: CSO, telnet or tn3270.
func (t ItemType) IsInteractive() bool { return t.isOneOf("28T") }

// IsSoundOrPicture reports whether the item is an image, a sound or a video.
func (t ItemType) IsSoundOrPicture() bool { return t.isOneOf("gIp:s<;") }

// Media returns what a reply of this type is taken to be. An unknown type is text.
func (t ItemType) Media() text.Media {
	switch {
	case t == Menu || t == Search:
		return text.Media{Type: MediaType}
	case t == HTML:
		return text.Media{Type: text.HTML}
	case t.isOneOf("4569gIds;pP:M<"):
		return text.Media{Type: text.Unknown}
	}
	return text.Media{Type: text.PlainText}
}

// URLPath returns the path of the URL for an item of this type.
func (t ItemType) URLPath(selector string) string {
	escaped := string(t)
	isNonASCIILetter := escaped[0] >= utf8.RuneSelf && utf8.ValidString(escaped)
	if t != Mirror && !isNonASCIILetter {
		escaped = uri.EscapeQuery(escaped)
	}
	return "/" + escaped + uri.EscapePath(selector)
}

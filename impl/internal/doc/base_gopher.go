package doc

import (
	"strings"
	"unicode/utf8"

	"github.com/gophermcp/gopher-mcp/impl/internal/uri"
)

// gopherBase reads links as paths of selectors. The item type, which a Gopher URL has before its selector,
// is no part of that path, and each link gets its own.
func gopherBase(root string, page uri.Reference) Base {
	selector := withoutItemType(strings.TrimPrefix(page.Path, "/"))
	startsWithSlash := strings.HasPrefix(selector, "/")
	address := func(target string, link uri.Reference) string {
		switch {
		case hasItemType(link.Path):
		case startsWithSlash || strings.HasPrefix(link.Path, "/"):
			target = "/" + itemTypeFor(target) + target
		default:
			target = "/" + itemTypeFor(target) + target[len("/"):]
		}
		return root + target + link.Query + link.Fragment
	}
	return Base{scheme: page.Scheme, address: address}.at(selector)
}

func withoutItemType(typed string) string {
	if strings.HasPrefix(typed, "%") {
		return typed[min(len("%3B"), len(typed)):]
	}
	_, size := utf8.DecodeRuneInString(typed)
	return typed[size:]
}

// hasItemType recognizes a link such as /0/notes.txt, which was written for a Gopher client.
func hasItemType(link string) bool {
	if len(link) < len("/0/") || link[0] != '/' || link[2] != '/' {
		return false
	}
	written := link[1:2]
	expected := itemTypeFor(link)
	return written == expected || strings.ContainsAny(written, "0179I") && expected != "h"
}

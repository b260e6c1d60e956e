package doc

import (
	"cmp"
	"strings"

	"github.com/gophermcp/gopher-mcp/impl/internal/uri"
)

// Base is the place that a document's relative links start from.
// Resolving a link costs only the link and its result, however long the base is.
type Base struct {
	scheme string
	path   string // absolute, without dot segments
	// folderEnds holds the length of each prefix of path that ends in a slash.
	folderEnds []int
	// address returns the URL of a link whose path has been made absolute.
	address func(path string, link uri.Reference) string
}

// Base returns where the source's relative links start from. Those of a member lead to other members.
func (s Source) Base() Base {
	if s.archiveRoot == "" {
		return baseOfURL(s.URL)
	}
	address := func(path string, _ uri.Reference) string { return s.archiveRoot + path[len("/"):] }
	return Base{scheme: uri.Split(s.URL).Scheme, address: address}.at(strings.TrimPrefix(s.URL, s.archiveRoot))
}

func baseOfURL(url string) Base {
	page := uri.Split(url)
	root := page.Scheme + ":" + page.Authority
	if page.Scheme == "gopher" || page.Scheme == "gophers" {
		return gopherBase(root, page)
	}
	address := func(path string, link uri.Reference) string { return root + path + link.Query + link.Fragment }
	return Base{scheme: page.Scheme, address: address}.at(page.Path)
}

func (b Base) at(path string) Base {
	b.path = uri.RemoveDots("/" + strings.TrimPrefix(path, "/"))
	b.folderEnds = nil
	for i := range len(b.path) {
		if b.path[i] == '/' {
			b.folderEnds = append(b.folderEnds, i+1)
		}
	}
	return b
}

// Resolve makes a link absolute. The document's query, which may be a secret, is never inherited.
func (b Base) Resolve(link string) string {
	target := uri.Split(link)
	if target.Scheme != "" || target.Authority != "" {
		return uri.Reference{Scheme: b.scheme}.Resolve(link)
	}
	return b.address(b.follow(target.Path), target)
}

// Rebase returns the base that HTML's base element names.
func (b Base) Rebase(link string) Base {
	target := uri.Split(link)
	if target.Scheme != "" || target.Authority != "" {
		return baseOfURL(b.Resolve(link))
	}
	return b.at(b.follow(target.Path))
}

// follow returns the absolute path that a link's path leads to.
func (b Base) follow(path string) string {
	if path == "" || path[0] == '/' {
		return cmp.Or(uri.RemoveDots(path), b.path)
	}
	folder := max(len(b.folderEnds)-1-levelsUp(path), 0)
	below := uri.RemoveDots("/" + path)[len("/"):]
	return b.path[:b.folderEnds[folder]] + below
}

// levelsUp returns how far above its start a relative path climbs.
func levelsUp(path string) (levels int) {
	height := 0
	for segment := range strings.SplitSeq(path, "/") {
		switch segment {
		case ".":
		case "..":
			height++
			levels = max(levels, height)
		default:
			height--
		}
	}
	return levels
}

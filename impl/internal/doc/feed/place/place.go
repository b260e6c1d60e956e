// Package place compares the URLs of a log, and tells what they are likely to lead to.
package place

import (
	"path"
	"strings"
	"unicode"

	"github.com/gophermcp/gopher-mcp/impl/internal/uri"
)

// Place is a URL without the differences that do not lead to another page.
type Place struct {
	// Path is unescaped. It has no slash at either end, no Gopher item type, and no name of a directory's index.
	Path            string
	Query, Fragment string

	scheme, host string
	itemType     byte // Gopher's
}

// Of takes an absolute URL.
func Of(url string) Place {
	parts := uri.Split(url)
	p := Place{
		scheme:   parts.Scheme,
		host:     strings.TrimSuffix(strings.ToLower(parts.Authority), defaultPort(parts.Scheme)),
		Path:     strings.TrimPrefix(uri.Unescape(parts.Path), "/"),
		Query:    parts.Query,
		Fragment: parts.Fragment,
	}
	if strings.HasPrefix(p.scheme, "gopher") && p.Path != "" {
		p.itemType = p.Path[0]
		p.Path = p.Path[1:]
	}
	switch directory, name := path.Split(p.Path); name {
	case "index.gmi", "index.gemini", "index.html", "index.gph", "gophermap":
		p.Path = directory
	}
	p.Path = strings.Trim(p.Path, "/")
	return p
}

func defaultPort(scheme string) string {
	switch scheme {
	case "gemini":
		return ":1965"
	case "gopher", "gophers":
		return ":70"
	case "spartan":
		return ":300"
	case "nex":
		return ":1900"
	case "finger":
		return ":79"
	}
	return ""
}

// Canonical returns a name that is the same for all the ways in which logs spell one URL. It is not a URL itself.
func Canonical(url string) string {
	p := Of(url)
	return p.scheme + p.host + "/" + p.Path + p.Query + p.Fragment
}

// IsSmolnet reports whether a scheme is one of the small internet's.
func IsSmolnet(scheme string) bool { return defaultPort(scheme) != "" }

// IsHome reports whether p is the front page of a server, or of one user's site on it.
func (p Place) IsHome() bool {
	directory, name := path.Split(p.Path)
	return name == "" || name[0] == '~' || directory == "users/" || directory == "~/"
}

// IsPartOf reports whether p is text on the server of the page at home, and does not lead back up from there.
func (p Place) IsPartOf(home Place) bool {
	return p.SharesServer(home) && p.IsText() && p.Query == "" && !p.Contains(home) && !p.IsStanding()
}

// Name is the last part of the path.
func (p Place) Name() string { return p.Path[strings.LastIndexByte(p.Path, '/')+1:] }

// Extension is in lower case. What follows the dot in v1.2 is not one.
func (p Place) Extension() string {
	extension := path.Ext(p.Name())
	if len(extension) < len(".a") || len(extension) > len(".gemini") || !unicode.IsLetter(rune(extension[1])) {
		return ""
	}
	return strings.ToLower(extension)
}

// Stem is the name without its extension, in lower case.
func (p Place) Stem() string { return strings.TrimSuffix(strings.ToLower(p.Name()), p.Extension()) }

// SharesServer compares the scheme, the host and the port.
func (p Place) SharesServer(other Place) bool {
	return p.scheme == other.scheme && p.host == other.host
}

// Contains reports whether other is p, or lies below it.
func (p Place) Contains(other Place) bool {
	rest, ok := strings.CutPrefix(other.Path, p.Path)
	return p.SharesServer(other) && ok && (p.Path == "" || rest == "" || rest[0] == '/')
}

// IsBelow reports whether p lies in the directory of other, or further down.
func (p Place) IsBelow(other Place) bool { return other.Contains(p) && p.Path != other.Path }

// IsXML goes by the extension.
func (p Place) IsXML() bool {
	extension := p.Extension()
	return extension == ".xml" || extension == ".atom" || extension == ".rss" || extension == ".rdf"
}

// IsText reports whether the URL suggests something to read, rather than a picture, a download or a search.
func (p Place) IsText() bool {
	if strings.Contains(p.Path, "URL:") { // Gopher's way to link elsewhere
		return false
	}
	if p.itemType != 0 {
		return p.itemType == '0' || p.itemType == '1' || p.itemType == 'h' || p.IsXML()
	}
	switch p.Extension() {
	case "", ".gmi", ".gmni", ".gemini", ".txt", ".text", ".md", ".org", ".rst", ".html", ".htm", ".xhtml",
		".cgi", ".dcgi", ".bliz", ".php", ".py":
		return true
	}
	return p.IsXML()
}

// IsStanding reports whether p is one of the pages that any site has, such as "about".
func (p Place) IsStanding() bool {
	switch p.Stem() {
	case "about", "contact", "home", "license", "links", "search", "tags", "guestbook", "robots", "caps", "index":
		return true
	}
	return false
}

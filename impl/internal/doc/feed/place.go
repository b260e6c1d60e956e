package feed

import (
	"path"
	"strings"
	"unicode"

	"github.com/gophermcp/gopher-mcp/impl/internal/uri"
)

// place is a URL without the differences that do not lead to another page.
type place struct {
	scheme, host string
	// path is unescaped. It has no slash at either end, no Gopher item type, and no name of a directory's index.
	path            string
	query, fragment string
	itemType        byte // Gopher's
}

func placeOf(url string) place {
	parts := uri.Split(url)
	p := place{
		scheme:   parts.Scheme,
		host:     strings.TrimSuffix(strings.ToLower(parts.Authority), defaultPort(parts.Scheme)),
		path:     strings.TrimPrefix(uri.Unescape(parts.Path), "/"),
		query:    parts.Query,
		fragment: parts.Fragment,
	}
	if strings.HasPrefix(p.scheme, "gopher") && p.path != "" {
		p.itemType = p.path[0]
		p.path = p.path[1:]
	}
	switch directory, name := path.Split(p.path); name {
	case "index.gmi", "index.gemini", "index.html", "index.gph", "gophermap":
		p.path = directory
	}
	p.path = strings.Trim(p.path, "/")
	return p
}

// defaultPort is empty for a scheme that is not one of the small internet's.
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
	p := placeOf(url)
	return p.scheme + p.host + "/" + p.path + p.query + p.fragment
}

// IsHome reports whether url is the front page of a server, or of one user's site on it.
func IsHome(url string) bool {
	directory, name := path.Split(placeOf(url).path)
	return name == "" || name[0] == '~' || directory == "users/" || directory == "~/"
}

// IsBelow reports whether url lies in the directory of the page at top, or further down.
func IsBelow(url, top string) bool { return placeOf(url).isBelow(placeOf(top)) }

// IsPartOf reports whether url is text on the server of the page at home, and does not lead back up from there.
func IsPartOf(url, home string) bool {
	to := placeOf(url)
	here := placeOf(home)
	return to.sharesServer(here) && to.isText() && to.query == "" && !to.contains(here) && !isStandingPage(to)
}

func (p place) name() string { return p.path[strings.LastIndexByte(p.path, '/')+1:] }

// extension is in lower case. What follows the dot in v1.2 is not one.
func (p place) extension() string {
	extension := path.Ext(p.name())
	if len(extension) < len(".a") || len(extension) > len(".gemini") || !unicode.IsLetter(rune(extension[1])) {
		return ""
	}
	return strings.ToLower(extension)
}

// stem is the name without its extension, in lower case.
func (p place) stem() string { return strings.TrimSuffix(strings.ToLower(p.name()), p.extension()) }

func (p place) sharesServer(other place) bool {
	return p.scheme == other.scheme && p.host == other.host
}

// contains reports whether other is p, or lies below it.
func (p place) contains(other place) bool {
	rest, ok := strings.CutPrefix(other.path, p.path)
	return p.sharesServer(other) && ok && (p.path == "" || rest == "" || rest[0] == '/')
}

func (p place) isBelow(other place) bool { return other.contains(p) && p.path != other.path }

func (p place) isXML() bool {
	extension := p.extension()
	return extension == ".xml" || extension == ".atom" || extension == ".rss" || extension == ".rdf"
}

// isText reports whether the URL suggests something to read, rather than a picture, a download or a search.
func (p place) isText() bool {
	if strings.Contains(p.path, "URL:") { // Gopher's way to link elsewhere
		return false
	}
	if p.itemType != 0 {
		return p.itemType == '0' || p.itemType == '1' || p.itemType == 'h' || p.isXML()
	}
	switch p.extension() {
	case "", ".gmi", ".gemini", ".txt", ".md", ".org", ".html", ".htm", ".xhtml", ".cgi", ".php", ".py":
		return true
	}
	return p.isXML()
}

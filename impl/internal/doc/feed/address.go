package feed

import (
	"path"
	"strings"
	"unicode"

	"github.com/gophermcp/gopher-mcp/impl/internal/uri"
)

// Address is a URL as a log means it: /log, /log/ and /log/index.gmi are three requests, but one page.
type Address struct {
	// Reference has its Path unescaped, with no slash at either end, no Gopher item type, and no name of an index.
	uri.Reference
	itemType byte
}

// AddressOf takes an absolute URL.
func AddressOf(url string) Address {
	a := Address{Reference: uri.Split(url)}
	a.Path = strings.TrimPrefix(uri.Unescape(a.Path), "/")
	if strings.HasPrefix(a.Scheme, "gopher") && a.Path != "" {
		a.itemType = a.Path[0]
		a.Path = a.Path[1:]
	}
	switch directory, name := path.Split(a.Path); name {
	case "index.gmi", "index.gemini", "index.html", "index.gph", "gophermap":
		a.Path = directory
	}
	a.Path = strings.Trim(a.Path, "/")
	return a
}

// NameOf is the same for all URLs of one Address. The keys of stored posts are made from it.
func NameOf(url string) string {
	a := AddressOf(url)
	return strings.Replace(a.Server(), ":", "", 1) + "/" + a.Path + a.Query + a.Fragment
}

// IsHome reports whether a is the front page of a server, or of one user's site on it.
func (a Address) IsHome() bool {
	directory, name := path.Split(a.Path)
	return name == "" || name[0] == '~' || directory == "users/" || directory == "~/"
}

// SharesServer compares the scheme, the host and the port.
func (a Address) SharesServer(other Address) bool {
	return a.Scheme == other.Scheme && (a.Authority == other.Authority || a.Server() == other.Server())
}

// Contains reports whether other is a, or lies below it.
func (a Address) Contains(other Address) bool {
	rest, ok := strings.CutPrefix(other.Path, a.Path)
	return ok && (a.Path == "" || rest == "" || rest[0] == '/') && a.SharesServer(other)
}

// IsBelow reports whether a lies in the directory of other, or further down.
func (a Address) IsBelow(other Address) bool { return other.Contains(a) && a.Path != other.Path }

// IsText reports whether the URL suggests something to read, rather than a picture, a download or a search.
func (a Address) IsText() bool {
	if _, isSmolnet := uri.SchemeNamed(a.Scheme); !isSmolnet || strings.Contains(a.Path, "URL:") {
		return false
	}
	if a.itemType != 0 {
		return a.itemType == '0' || a.itemType == '1' || a.itemType == 'h' || a.isXML()
	}
	switch a.extension() {
	case "", ".gmi", ".gmni", ".gemini", ".txt", ".text", ".md", ".org", ".rst", ".html", ".htm", ".xhtml",
		".cgi", ".dcgi", ".bliz", ".php", ".py":
		return true
	}
	return a.isXML()
}

// IsPlainPage reports whether a is text, and has no query, which might do something.
func (a Address) IsPlainPage() bool { return a.Query == "" && a.IsText() }

// MayBeArchive is IsPlainPage, but allows a query that only picks a page.
func (a Address) MayBeArchive() bool {
	switch strings.TrimRightFunc(a.Query, unicode.IsDigit) {
	case "", "?", "?p=", "?page=", "?offset=", "?start=", "?skip=", "?year=":
		return a.IsText()
	}
	return false
}

// IsStanding reports whether a is one of the pages that any site has, such as "about".
func (a Address) IsStanding() bool {
	switch a.stem() {
	case "about", "contact", "home", "license", "links", "search", "tags", "guestbook", "robots", "caps", "index":
		return true
	}
	return false
}

func (a Address) isXML() bool {
	extension := a.extension()
	return extension == ".xml" || extension == ".atom" || extension == ".rss" || extension == ".rdf"
}

// name is the last part of the path.
func (a Address) name() string { return a.Path[strings.LastIndexByte(a.Path, '/')+1:] }

// extension is in lower case. What follows the dot in v1.2 is not one.
func (a Address) extension() string {
	extension := path.Ext(a.Path)
	if len(extension) < len(".a") || len(extension) > len(".gemini") || !unicode.IsLetter(rune(extension[1])) {
		return ""
	}
	return strings.ToLower(extension)
}

// stem is the name without its extension, in lower case.
func (a Address) stem() string { return strings.TrimSuffix(strings.ToLower(a.name()), a.extension()) }

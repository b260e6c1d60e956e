// Package uri parses and resolves URLs without changing their escapes.
// net/url rewrites or refuses forms that are common on the small internet.
package uri

import (
	"bytes"
	"strings"
)

// Reference is a URL or a relative link, split as RFC 3986 does.
// Each part keeps its delimiter, so an empty query is "?" and no query is "".
type Reference struct {
	Scheme    string // in lower case, without the colon
	Authority string // with its leading //
	Path      string
	Query     string
	Fragment  string
}

// Split never fails: what cannot be a scheme is a path.
func Split(text string) (r Reference) {
	text, r.Fragment = cutBefore(text, '#')
	text, r.Query = cutBefore(text, '?')
	if scheme, rest, ok := strings.Cut(text, ":"); ok && isScheme(scheme) {
		r.Scheme = strings.ToLower(scheme)
		text = rest
	}
	r.Path = text
	if rest, ok := strings.CutPrefix(text, "//"); ok {
		authority, path := cutBefore(rest, '/')
		r.Authority = text[:len("//")+len(authority)]
		r.Path = path
	}
	return r
}

func (r Reference) String() string {
	rest := r.Authority + r.Path + r.Query + r.Fragment
	if r.Scheme == "" {
		return rest
	}
	return r.Scheme + ":" + rest
}

// Resolve makes a link on the page at r absolute. The page's query, which may be
// a secret, is never inherited. A link that has a scheme is returned as it is.
func (r Reference) Resolve(link string) string {
	target := Split(link)
	if target.Scheme != "" {
		return link
	}
	target.Scheme = r.Scheme
	if target.Authority == "" {
		target.Authority = r.Authority
		switch {
		case target.Path == "":
			target.Path = r.Path
		case target.Path[0] != '/':
			target.Path = Directory(r.Path) + target.Path
		}
	}
	target.Path = RemoveDots(target.Path)
	return target.String()
}

// Directory returns path up to and including its last slash.
func Directory(path string) string {
	if slash := strings.LastIndexByte(path, '/'); slash >= 0 {
		return path[:slash+1]
	}
	return "/"
}

// RemoveDots resolves the . and .. segments of an absolute path, stopping at the root.
// Empty segments stay.
func RemoveDots(path string) string {
	if !strings.Contains(path, "/.") {
		return path
	}
	kept := make([]byte, 0, len(path))
	for segment := range strings.SplitSeq(path[1:], "/") {
		switch segment {
		case ".":
		case "..":
			kept = kept[:max(bytes.LastIndexByte(kept, '/'), 0)]
		default:
			kept = append(kept, '/')
			kept = append(kept, segment...)
		}
	}
	if strings.HasSuffix(path, "/.") || strings.HasSuffix(path, "/..") {
		kept = append(kept, '/')
	}
	return string(kept)
}

// AsServed returns an absolute path as a server that decodes it first would understand it: /app/..%2Fadmin is /admin.
func AsServed(path string) string { return RemoveDots(Unescape(path)) }

// Public returns text without the parts of a URL that may be secret: the query and a password.
func Public(text string) string {
	r := Split(Unwrap(text))
	if at := strings.LastIndexByte(r.Authority, '@'); at >= 0 {
		r.Authority = "//" + r.Authority[at+1:]
	}
	r.Query = ""
	r.Fragment = ""
	return r.String()
}

func cutBefore(text string, delimiter byte) (before, rest string) {
	if at := strings.IndexByte(text, delimiter); at >= 0 {
		return text[:at], text[at:]
	}
	return text, ""
}

func isScheme(text string) bool {
	return text != "" && isLetter(text[0]) && consistsOf(text, "+-.")
}

func isLetter(c byte) bool { return 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' }

func isAlphanumeric(c byte) bool { return isLetter(c) || '0' <= c && c <= '9' }

// consistsOf reports whether text has only ASCII letters, digits and the given punctuation.
func consistsOf(text, punctuation string) bool {
	for i := range len(text) {
		if !isAlphanumeric(text[i]) && strings.IndexByte(punctuation, text[i]) < 0 {
			return false
		}
	}
	return true
}

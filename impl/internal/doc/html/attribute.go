package html

import (
	"html"
	"strconv"
	"strings"

	"github.com/gophermcp/gopher-mcp/impl/internal/text"
)

// maxAttribute is longer than any URL that can be requested. A longer value counts as absent.
const maxAttribute = 64 << 10

// cutAttribute reads the first of a tag's attributes. A stray slash is one without a name.
func cutAttribute(source string) (name, value, rest string) {
	source = trimSpaces(source)
	if source == "" || source[0] == '>' {
		return "", "", source
	}
	if source[0] == '/' {
		return "", "", source[1:]
	}
	name, rest = cutAtAny(source[1:], spaces+"/>=")
	name = source[:1+len(name)]
	rest, hasValue := strings.CutPrefix(trimSpaces(rest), "=")
	if !hasValue {
		return name, "", rest
	}
	rest = trimSpaces(rest)
	if rest != "" && (rest[0] == '"' || rest[0] == '\'') {
		value, rest, _ = strings.Cut(rest[1:], rest[:1])
	} else {
		value, rest = cutAtAny(rest, spaces+">")
	}
	return name, value, rest
}

func trimSpaces(source string) string {
	for source != "" && isSpace(source[0]) {
		source = source[1:]
	}
	return source
}

func isSpace(c byte) bool { return c == ' ' || c == '\n' || c == '\t' || c == '\r' || c == '\f' }

// lookUpAttribute returns the value of the first attribute of that name, with its entities decoded.
func (t token) lookUpAttribute(wanted string) (value string, found bool) {
	for rest := t.attributes; rest != ""; {
		var name string
		name, value, rest = cutAttribute(rest)
		if strings.EqualFold(name, wanted) && len(value) <= maxAttribute {
			return unescapeAttribute(value), true
		}
	}
	return "", false
}

func (t token) attribute(name string) string {
	value, _ := t.lookUpAttribute(name)
	return value
}

// url returns an attribute as one clean line.
func (t token) url(name string) string {
	return strings.TrimSpace(text.SanitizeField(t.attribute(name)))
}

func (t token) number(name string) (value int, found bool) {
	digits := strings.TrimSpace(t.attribute(name))
	if digits == "" {
		return 0, false
	}
	parsed, err := strconv.ParseInt(digits, 10, 32)
	return int(parsed), err == nil
}

// unescapeAttribute decodes only the entities that end in a semicolon, so that ?a=1&copy=2 stays a URL.
func unescapeAttribute(value string) string {
	if !strings.Contains(value, "&") {
		return value
	}
	var plain strings.Builder
	for part := range strings.SplitAfterSeq(value, ";") {
		start := strings.LastIndexByte(part, '&')
		if start < 0 || !strings.HasSuffix(part, ";") || strings.Contains(part[start:], "=") {
			plain.WriteString(part)
		} else {
			plain.WriteString(part[:start])
			plain.WriteString(html.UnescapeString(part[start:]))
		}
	}
	return plain.String()
}

// refreshTarget returns the URL of <meta http-equiv="refresh" content="0; url='target'">, or "".
func (t token) refreshTarget() string {
	if !strings.EqualFold(t.url("http-equiv"), "refresh") {
		return ""
	}
	target := strings.TrimLeft(t.url("content"), "0123456789.")
	target = strings.TrimLeft(target, ";, ")
	if name, value, ok := strings.Cut(target, "="); ok && strings.EqualFold(strings.TrimSpace(name), "url") {
		target = value
	}
	return strings.Trim(target, `'" `)
}

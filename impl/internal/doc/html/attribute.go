package html

import (
	"strconv"
	"strings"

	"github.com/gophermcp/gopher-mcp/impl/internal/text"
)

type attribute struct{ name, value []byte }

func (t *token) lookUpAttribute(name string) (value string, found bool) {
	for _, a := range t.attributes {
		if string(a.name) == name {
			return string(a.value), true
		}
	}
	return "", false
}

func (t *token) attribute(name string) string {
	value, _ := t.lookUpAttribute(name)
	return value
}

// url returns an attribute as one clean line.
func (t *token) url(name string) string {
	return strings.TrimSpace(text.SanitizeField(t.attribute(name)))
}

func (t *token) number(name string) (value int, found bool) {
	digits := strings.TrimSpace(t.attribute(name))
	if digits == "" {
		return 0, false
	}
	parsed, err := strconv.ParseInt(digits, 10, 32)
	return int(parsed), err == nil
}

// refreshTarget returns the URL of <meta http-equiv="refresh" content="0; url='target'">, or "".
func (t *token) refreshTarget() string {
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

// anchor returns the name by which a link can lead to the element, or "".
func (t *token) anchor() string {
	id := t.attribute("id")
	if id == "" && t.name == "a" {
		return t.attribute("name")
	}
	return id
}

// startsLine reports whether a piece of a drawing's text is set on a line of its own.
func (t *token) startsLine() bool { return t.attribute("y") != "" || t.attribute("dy") != "" }

// has reports whether the value of an attribute holds part.
func (t *token) has(name, part string) bool { return strings.Contains(t.attribute(name), part) }

func (t *token) attributeOr(name, otherwise string) string {
	if value, found := t.lookUpAttribute(name); found {
		return value
	}
	return otherwise
}

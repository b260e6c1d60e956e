package uri

import "strings"

// The marks that people and models put around a URL. Longer openers come first.
var wrappers = [...]struct{ open, close string }{
	{"<URL:", ">"}, // RFC 1738
	{"<", ">"},
	{"`", "`"},
	{`"`, `"`},
	{"'", "'"},
	{"“", "”"},
	{"‘", "’"},
	{"«", "»"},
	{"(", ")"},
	{"**", "**"},
}

// Unwrap returns a URL or host as it was typed, without the spaces, quotes or brackets around it.
// No URL starts with one of these marks, so none is changed.
func Unwrap(typed string) string {
	for {
		typed = strings.TrimSpace(typed)
		inner, ok := cutWrapper(typed)
		if !ok {
			return typed
		}
		typed = inner
	}
}

func cutWrapper(typed string) (inner string, ok bool) {
	for _, wrapper := range wrappers {
		if rest, opened := strings.CutPrefix(typed, wrapper.open); opened {
			return strings.CutSuffix(rest, wrapper.close)
		}
	}
	if strings.HasPrefix(typed, "[") && strings.HasSuffix(typed, ")") { // Markdown's [label](url)
		_, target, isLink := strings.Cut(typed, "](")
		return strings.TrimSuffix(target, ")"), isLink
	}
	return "", false
}

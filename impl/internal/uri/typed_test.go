package uri

import (
	"strings"
	"testing"
)

func TestEscapeStrayLeavesOnlyWhatRFC3986Allows(t *testing.T) {
	for path, want := range map[string]string{
		"/a^.gmi":               "/a%5E.gmi",
		"/\"<>\\`{|}[] é":       "/%22%3C%3E%5C%60%7B%7C%7D%5B%5D%20%C3%A9",
		"/100%.gmi?5%":          "/100%25.gmi?5%25",
		"/%2f%2F%zz%2":          "/%2f%2F%25zz%252",
		"/~a-._!$&'()*+,;=:@?/": "/~a-._!$&'()*+,;=:@?/",
	} {
		got := EscapeStray(path)
		if got != want || EscapeStray(got) != got || Unescape(got) != Unescape(path) {
			t.Errorf("%q gives %q, want %q", path, got, want)
		}
	}
}

func TestUnwrap(t *testing.T) {
	const url = "gemini://h/it's_(a)"
	for _, form := range []string{
		"U", " U\r\n", "`U`", "```\nU\n```", "<U>", "< U >", "<URL:U>", `"U"`, "'U'", "“U”", "`<U>`", "**U**", "[a](U)",
	} {
		typed := strings.Replace(form, "U", url, 1)
		if strings.HasPrefix(form, "<URL:") {
			typed = "<URL:" + url + ">"
		}
		if got := Unwrap(typed); got != url {
			t.Errorf("%q gives %q", typed, got)
		}
	}
	for _, typed := range []string{"", "`", "<gemini://h/", "gemini://h/a>", "[::1]"} {
		if got := Unwrap(typed); got != typed {
			t.Errorf("%q gives %q", typed, got)
		}
	}
}

func TestNative(t *testing.T) {
	const floodgap = "http://gopher.floodgap.com/gopher/gw"
	for gateway, want := range map[string]string{
		"https://portal.mozz.us/gemini/h.example/a":         "gemini://h.example/a",
		"https://Portal.Mozz.us/gemini/h.example:1966/a?q":  "gemini://h.example:1966/a?q",
		"https://portal.mozz.us/gopher/h.example/0/a?raw=1": "gopher://h.example/0/a",
		"https://portal.mozz.us/spartan/h.example/a b":      "spartan://h.example/a%20b",
		"https://gopherproxy.meulie.net/h.example:7070/1/a": "gopher://h.example:7070/1/a",
		floodgap + "?a=gopher%3A%2F%2Fh.example%2F1%2Fa":    "gopher://h.example/1/a",
		floodgap + ".lite?gopher://h.example:70/1/a":        "gopher://h.example:70/1/a",
		floodgap + "?h.example/0/a":                         "gopher://h.example/0/a",
		floodgap + "?=h.example+70+312f612062":              "gopher://h.example:70/1/a%20b",
		floodgap:                                            "",
		floodgap + "?a=https%3A%2F%2Fh.example":             "",
		"https://portal.mozz.us/about":                      "",
		"https://portal.mozz.us/gemini/":                    "",
		"https://h.example/gemini/h.example/a":              "",
	} {
		if got := Split(gateway).Native(); got != want {
			t.Errorf("%q gives %q, want %q", gateway, got, want)
		}
	}
}

func TestAGatewaysQueryIsNotRepeated(t *testing.T) {
	refusal := WrongScheme(Split("https://portal.mozz.us/gemini/h.example/login?hunter2"), "gemini://")
	for _, words := range []string{refusal.Message, refusal.NextStep} {
		if !strings.Contains(words, " gemini://h.example/login") || strings.Contains(words, "hunter2") {
			t.Errorf("it says %q", words)
		}
	}
}

package uri

import (
	"strings"
	"testing"
)

func TestResolve(t *testing.T) {
	base := Split("gemini://h/b/c/d?secret#part")
	for link, want := range map[string]string{
		"g":                   "gemini://h/b/c/g",
		"./g/":                "gemini://h/b/c/g/",
		"/g":                  "gemini://h/g",
		"//o":                 "gemini://o",
		"":                    "gemini://h/b/c/d",
		"#top":                "gemini://h/b/c/d#top",
		"?":                   "gemini://h/b/c/d?",
		"g?y/../x":            "gemini://h/b/c/g?y/../x",
		".":                   "gemini://h/b/c/",
		"..":                  "gemini://h/b/",
		"../../../g":          "gemini://h/g",
		"g.":                  "gemini://h/b/c/g.",
		"..g":                 "gemini://h/b/c/..g",
		"a//b":                "gemini://h/b/c/a//b",
		"//o/p/../q":          "gemini://o/q",
		"//[::1":              "gemini://[::1",
		"1_a:b.gmi":           "gemini://h/b/c/1_a:b.gmi",
		"100%.gmi":            "gemini://h/b/c/100%.gmi",
		"é%2Fb":               "gemini://h/b/c/é%2Fb",
		"GOPHER://g/0/a/../b": "GOPHER://g/0/a/../b",
		"mailto:a@b":          "mailto:a@b",
	} {
		if got := base.Resolve(link); got != want {
			t.Errorf("%q resolves to %q, want %q", link, got, want)
		}
	}
}

func TestNormalizeHost(t *testing.T) {
	for host, want := range map[string]string{
		" Example.ORG. ":  "example.org",
		"É.example":       "xn--9ca.example",
		"my_host.example": "my_host.example",
		"r3---x.example":  "r3---x.example",
		"[0:0::1]":        "::1",
		"１２７。０。０。１":       "127.0.0.1",
		"":                "",
		".":               "",
		"a..b":            "",
		"a b":             "",
		"a/b":             "",
		"*.example":       "",
		"fe80::1%eth0":    "",
		"a:70":            "",
		"a\r\nb":          "",
	} {
		if got, err := NormalizeHost(host); got != want || (err != nil) != (want == "") {
			t.Errorf("%q gives %q, %v; want %q", host, got, err, want)
		}
	}
}

func FuzzURL(f *testing.F) {
	for _, seed := range []string{
		"gemini://u:p@[::1]:1965/a/%2e%2E/b?q#f", "GEMINI://é.example.:/..", "gemini:x", "gemini://h:99999", "//%", "?",
	} {
		f.Add(seed)
	}
	scheme := Scheme{Name: "gemini", DefaultPort: 1965, MaxBytes: 1 << 20}
	f.Fuzz(func(t *testing.T, text string) {
		rejoined := strings.ToValidUTF8(Split(text).String(), "")
		if Unescape(EscapeQuery(text)) != text || !strings.EqualFold(rejoined, strings.ToValidUTF8(text, "")) {
			t.Error("the text does not survive")
		}
		if sent := EscapeStray(text); EscapeStray(sent) != sent || Unescape(sent) != Unescape(text) {
			t.Errorf("%q is not the same URL", sent)
		}
		if strings.Contains(Public(text), "?") {
			t.Error("a query is public")
		}
		resolved := Split("gemini://h/a?secret").Resolve(text)
		if strings.Contains(resolved, "?") && !strings.Contains(text, "?") {
			t.Errorf("the query is inherited in %q", resolved)
		}
		u, err := scheme.Parse(text)
		if err != nil {
			return
		}
		again, err := scheme.Parse(u.Root + u.CleanPath() + "#")
		segments := Unescape(strings.ReplaceAll(strings.ToLower(u.CleanPath()), "%2f", "x"))
		if err != nil || again.Endpoint != u.Endpoint || strings.Contains(segments+"/", "/../") {
			t.Errorf("%s%s is not canonical: %v", u.Root, u.CleanPath(), err)
		}
	})
}

package gemini

import (
	"strings"
	"testing"

	"github.com/gophermcp/gopher-mcp/impl/internal/uri"
)

func TestRequestLine(t *testing.T) {
	for url, want := range map[string]string{
		"gemini://[::1]:1965":          "gemini://[::1]/",
		"GEMINI://É.example./é%2Fb#x":  "gemini://xn--9ca.example./%C3%A9%2Fb",
		"gemini://h:1966/a/%2e%2E//b?": "gemini://h:1966//b?",
	} {
		if r, err := (Protocol{}).Open(url, nil); err != nil || r.Wire != want+"\r\n" {
			t.Errorf("%q sends %+v, %v; want %q", url, r, err, want)
		}
	}
}

func FuzzRequest(f *testing.F) {
	f.Add("gemini://h/a?old#f", "a b+c\r\n")
	f.Add("gemini://h%0D%0A/a\r\n", "")
	f.Fuzz(func(t *testing.T, url, input string) {
		r, err := Protocol{}.Open(url, &input)
		if err != nil {
			return
		}
		line := strings.TrimSuffix(r.Wire, "\r\n")
		page, query, _ := strings.Cut(line, "?")
		if len(line) > 1024 || line != uri.EscapeStray(line) || page != r.URL || uri.Unescape(query) != input {
			t.Errorf("%q is not one request for %q", r.Wire, r.URL)
		}
	})
}

func FuzzHeader(f *testing.F) {
	for _, seed := range []string{"20 text/gemini", "20", "51", "20\tx", "+2 x", "70 x", "44 1e999", "3", "30"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, line string) {
		h, err := parseHeader(line)
		if err == nil && (h.status < 10 || h.status > 69 || h.status/20 == 2 && h.fault("").Message[0] == ' ' || pause(h.meta) < 0) {
			t.Errorf("%q is accepted as %+v", line, h)
		}
	})
}

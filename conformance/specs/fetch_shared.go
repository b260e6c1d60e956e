package specs

import (
	"fmt"
	"strings"
	"time"

	"github.com/gophermcp/gopher-mcp/conformance/fake"
)

// URLs, failures and decoding, where the two fetch tools agree.
func init() {
	onBoth(core, "url/scheme-case", "RFC 3986", "The scheme may be in any case.", func(t *T, s *site) {
		scheme, rest, _ := strings.Cut(s.textURL("/Page"), ":")
		s.fetchURL(t.Session, strings.ToUpper(scheme)+":"+rest).Has(s.text("/Page")).Has(Fields{"request_info.url": s.textURL("/Page")})
	})

	onBoth(core, "url/other-scheme", dataModels, "A URL of another scheme is INVALID_REQUEST, and is echoed.", func(t *T, s *site) {
		for _, scheme := range []string{"gopher://", "gemini://", "https://", ""} {
			if url := scheme + s.Address() + "/"; scheme != string(s.name)+"://" {
				s.fetchURL(t.Session, url).Fails("INVALID_REQUEST").Has(Fields{"error.message": words, "request_info.url": url})
			}
		}
		t.Untouched(s.Server)
		s.works(t)
	})

	onBoth(core, "url/no-host", dataModels, "A URL without a host is INVALID_REQUEST.", func(t *T, s *site) {
		s.fetchURL(t.Session, fmt.Sprintf("%s://:%d/", s.name, s.Port)).Fails("INVALID_REQUEST")
		t.Untouched(s.Server)
		s.works(t)
	})

	onBoth(core, "url/bad-port", dataModels, "A port outside 1 to 65535 is INVALID_REQUEST.", func(t *T, s *site) {
		for _, port := range []string{fmt.Sprint(s.Port + 65536), fmt.Sprint(s.Port, "x"), "0"} {
			s.fetchURL(t.Session, fmt.Sprintf("%s://%s:%s/", s.name, s.Host, port)).Fails("INVALID_REQUEST")
		}
		t.Untouched(s.Server)
		s.works(t)
	})

	onBoth(core, "url/host-name", pythonServer, "A host name is lowercased and resolved, and each of its addresses is tried.", func(t *T, s *site) {
		s.fetchURL(t.Session, s.URLAt("LocalHost", s.textType+"/a")).Has(s.text("/a")).Has(Fields{"request_info.host": "localhost"})
	})

	onBoth(core, "url/ipv6", "RFC 3986", "A bracketed IPv6 address is a host.", func(t *T, s *site) {
		s = s.start(t, fake.Config{Host: "::1"})
		s.reads(t.Session, "/a").Has(Fields{"request_info.host": "::1", "request_info.url": s.textURL("/a")})
	})

	onBoth(core, "error/refused", pythonServer, "A refused connection is FETCH_ERROR, with no status and no server text.", func(t *T, s *site) {
		s.works(t)
		s.Close()
		s.fetch(t.Session, "/a").Fails("FETCH_ERROR").Has(Fields{
			"error.message": words, "error.status": absent, "error.meta": absent, "cached": absent,
			"request_info.url": s.textURL("/a"), "request_info.timestamp": justNow,
		})
	})

	onBoth(core, "error/no-such-host", pythonServer, "A name that does not resolve is DNS_ERROR.", func(t *T, s *site) {
		s.fetchURL(t.Session, s.URLAt(unresolvable, "/")).Fails("DNS_ERROR")
		s.works(t)
	})

	onBoth(core, "error/reset", pythonServer, "A reply that a reset cuts short is an error, not a shorter text.", func(t *T, s *site) {
		s.On("/a", fake.Send(s.header+"The first half"), fake.Delay(50*time.Millisecond), fake.Reset())
		s.fetch(t.Session, "/a").Fails("FETCH_ERROR", "TLS_ERROR")
		t.Asked(s.Server, "/a")
	})

	onBoth(core, "text/in-pieces", dataModels, "A reply may arrive a byte at a time, even inside a character.", func(t *T, s *site) {
		s.On("/a", fake.Drip(s.header+"é🐹\n", time.Millisecond))
		s.fetch(t.Session, "/a").Has(s.text("é🐹\n"))
	})

	onBoth(core, "text/latin-1", pythonServer, "Undeclared text that is not UTF-8 is read as Latin-1, and says so.", func(t *T, s *site) {
		s.serveText("/a", "caf\xe9")
		s.fetch(t.Session, "/a").Has(s.text("café")).Has(Fields{s.charsetField: "latin-1"})
	})

	onBoth(core, "text/one-bad-byte", pythonServer, "One bad byte does not turn a UTF-8 text into Latin-1.", func(t *T, s *site) {
		s.serveText("/a", "Привет \xff мир")
		s.fetch(t.Session, "/a").Has(Fields{s.textField: matching(`^Привет . мир$`), s.charsetField: "utf-8"})
	})

	onBoth(core, "text/controls-removed", pythonServer, "Control, format and private-use characters are removed; tab and LF stay.", func(t *T, s *site) {
		s.serveText("/a", "\ufeffa\u00adb\u202ec\u200bd\ue000e\u2028f\U000e0041g\x07\x0c\x7f\u0085\th\n")
		s.fetch(t.Session, "/a").Has(s.text("abcdefg\th\n")).Has(Fields{"total_chars": 10})
	})

	onBoth(core, "text/spaces-kept", pythonServer, "No-break and ideographic spaces and the zero-width joiners stay.", func(t *T, s *site) {
		const text = "a\u00a0b\u3000c👩\u200d💻d\u200ce"
		s.serveText("/a", text)
		s.fetch(t.Session, "/a").Has(s.text(text))
	})

	onBoth(core, "text/escape-sequence", pythonServer, "No ESC of a terminal sequence reaches the caller.", func(t *T, s *site) {
		s.serveText("/a", "a \x1b[31mred\x1b[0m word")
		s.fetch(t.Session, "/a").Has(Fields{s.textField: OneOf{"a red word", "a [31mred[0m word"}})
	})
}

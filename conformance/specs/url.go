package specs

import (
	"fmt"
	"strings"

	"github.com/gophermcp/gopher-mcp/conformance/fake"
)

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
}

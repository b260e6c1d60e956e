package specs

import (
	"fmt"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/gophermcp/gopher-mcp/conformance/fake"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/harness"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/match"
)

var _ = Describe("URLs", core, Source(dataModels), func() {
	onBoth(func(s *site) {
		It("The scheme may be in any case.", ID("url/scheme-case"), Source("RFC 3986"), func() {
			scheme, rest, _ := strings.Cut(s.textURL("/Page"), ":")
			result := s.fetchURL(client, strings.ToUpper(scheme)+":"+rest)
			Expect(result).To(Have(s.text("/Page"), Fields{"request_info.url": s.textURL("/Page")}))
		})

		DescribeTable("A URL of another scheme is INVALID_REQUEST, and is echoed.",
			ID("url/other-scheme"),
			func(scheme string) {
				url := scheme + s.Address() + "/"
				result := s.fetchURL(client, url)
				Expect(result).To(FailWith("INVALID_REQUEST"))
				Expect(result).To(Have(Fields{"error.message": words, "request_info.url": url}))
				Expect(s).To(BeUntouched())
				s.works()
			},
			Entry("the other tool", map[protocol]string{gopher: "gemini://", gemini: "gopher://"}[s.protocol]),
			Entry("https", "https://"),
			Entry("none", ""),
		)

		It("A URL without a host is INVALID_REQUEST.", ID("url/no-host"), func() {
			Expect(s.fetchURL(client, fmt.Sprintf("%s://:%d/", s.name, s.Port))).To(FailWith("INVALID_REQUEST"))
			Expect(s).To(BeUntouched())
			s.works()
		})

		DescribeTable("A port outside 1 to 65535 is INVALID_REQUEST.",
			ID("url/bad-port"),
			func(spell func(port int) string) {
				result := s.fetchURL(client, fmt.Sprintf("%s://%s:%s/", s.name, s.Host, spell(s.Port)))
				Expect(result).To(FailWith("INVALID_REQUEST"))
				Expect(s).To(BeUntouched())
				s.works()
			},
			Entry("wraps around", func(port int) string { return fmt.Sprint(port + 65536) }),
			Entry("with a letter", func(port int) string { return fmt.Sprint(port, "x") }),
			Entry("zero", func(int) string { return "0" }),
		)

		It("A host name is lowercased and resolved, and each of its addresses is tried.",
			ID("url/host-name"), Source(pythonServer), func() {
				result := s.fetchURL(client, s.URLAt("LocalHost", s.textType+"/a"))
				Expect(result).To(Have(s.text("/a"), Fields{"request_info.host": "localhost"}))
			})

		It("A bracketed IPv6 address is a host.", ID("url/ipv6"), Source("RFC 3986"), func() {
			ipv6 := s.start(fake.Config{Host: "::1"})
			Expect(ipv6.reads(client, "/a")).To(Have(Fields{
				"request_info.host": "::1",
				"request_info.url":  ipv6.textURL("/a"),
			}))
		})
	})
})

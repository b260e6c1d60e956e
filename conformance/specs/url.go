package specs

import (
	"fmt"
	"net"
	"slices"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/gophermcp/gopher-mcp/conformance/fake"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/harness"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/match"
)

var _ = Describe("URLs", core, Section("core/calls.md#urls"), func() {
	onBoth(func(s *site) {
		It("The scheme may be in any case.", ID("url/scheme-case"), func() {
			scheme, rest, _ := strings.Cut(s.textURL("/Page"), ":")
			result := s.fetchURL(client, strings.ToUpper(scheme)+":"+rest)
			Expect(result).To(Have(s.text("/Page")))
		})

		It("request_info has the scheme in lower case.",
			ID("url/scheme-echo"), Section("core/calls.md#request-info"), func() {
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

		It("A host name is lowercased and resolved.",
			ID("url/host-name"), func() {
				result := s.fetchURL(client, s.URLAt("LocalHost", s.textType+"/a"))
				Expect(result).To(Have(s.text("/a"), Fields{"request_info.host": "localhost"}))
			})

		DescribeTable("Each address of a name is tried until one answers.",
			ID("url/every-address"),
			func(address string) {
				if known, _ := net.LookupHost("localhost"); !slices.Contains(known, address) {
					Skip("needs a machine on which localhost is both 127.0.0.1 and ::1")
				}
				// The port is spare, so nothing listens on it at the other address.
				only := s.start(fake.Config{Host: address, Port: SparePort()})
				Expect(only.fetchURL(client, only.URLAt("localhost", s.textType+"/a"))).To(Have(s.text("/a")))
			},
			Entry("IPv4", "127.0.0.1"),
			Entry("IPv6", "::1"),
		)

		It("A bracketed IPv6 address is a host.", ID("url/ipv6"), func() {
			ipv6 := s.start(fake.Config{Host: "::1"})
			Expect(ipv6.reads(client, "/a")).To(Have(Fields{
				"request_info.host": "::1",
				"request_info.url":  ipv6.textURL("/a"),
			}))
		})
	})
})
